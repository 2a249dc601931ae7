package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The calls of this scenario are in Claude Code's terms. hook-inputs.jsonl is what Claude Code 2.1.358 gave
// the sample project's hooks for them, with ROOT for the project's folder, and * for IDs, times and the responses that have another form here.
func TestHooksGetWhatClaudeCodeGivesThem(t *testing.T) {
	w := newWorld(t)
	must(t, os.CopyFS(w.dir, os.DirFS("testdata/claude-project")))
	w.write("notes.txt", "hello\nworld\n")
	site := newSite(t)
	steps, err := os.ReadFile("testdata/hook-calls.jsonl")
	must(t, err)
	var replies []reply
	for line := range strings.Lines(string(steps)) {
		step := decode[struct {
			Say, Name string
			Input     json.RawMessage
		}](t, line)
		if replies = append(replies, with(say(step.Say))); step.Name != "" {
			replies[len(replies)-1] = with(call(step.Name, decode[input](t, strings.Replace(string(step.Input), "SERVER", site.url, 1))))
		}
	}
	w.script(replies...)
	w.env["HOOK_LOG"] = filepath.ToSlash(w.path("~/hooks.log"))
	w.run("-p", "Do the work.", "--trust", "--model", "claude-sonnet-4-6", "--permission-mode", "accept-edits", "--allow", "bash(echo *)", "--allow", "bash(exit *)")

	recorded, err := os.ReadFile("testdata/hook-inputs.jsonl")
	must(t, err)
	theirs, ours := slices.Collect(strings.Lines(string(recorded))), slices.Collect(strings.Lines(w.read("~/hooks.log")))
	if len(ours) != len(theirs) {
		t.Fatalf("%d inputs, want %d:\n%s", len(ours), len(theirs), ours)
	}
	differing := map[string]bool{}
	for i := range theirs {
		want, got := leaves(decode[any](t, theirs[i]), ""), leaves(decode[any](t, ours[i]), "")
		for key, value := range got {
			value = strings.NewReplacer(filepath.ToSlash(w.dir), "ROOT", site.url, "SERVER").Replace(filepath.ToSlash(value))
			if top, _, _ := strings.Cut(key, "."); want[key] != value && want[top] != "*" {
				differing["another "+key] = true
			}
		}
		for key := range want {
			if _, has := got[key]; !has && key != "tool_response" {
				differing["no "+key] = true
			}
		}
	}
	// docs/claude-code.md lists the same.
	equal(t, "the differences", strings.Join(slices.Sorted(maps.Keys(differing)), "\n"), strings.TrimSpace(`
another tool_input.output_mode
another tool_input.prompt
another tool_response.file.content
another tool_response.file.filePath
another tool_response.filePath
no background_tasks
no context_window.context_window_size
no effort.level
no permission_suggestions
no session_crons
no tool_input.description
no tool_response.contentNotInModelContext
no tool_response.file.numLines
no tool_response.file.startLine
no tool_response.file.totalLines
no tool_response.noOutputExpected
no tool_response.originalFile
no tool_response.structuredPatch
no tool_response.type
no tool_response.userModified`))
}

// leaves flattens JSON to its values by their dotted paths. A list is one value.
func leaves(value any, path string) map[string]string {
	object, ok := value.(input)
	if !ok {
		return map[string]string{path: fmt.Sprint(value)}
	}
	all := map[string]string{}
	for key, inner := range object {
		maps.Copy(all, leaves(inner, strings.TrimPrefix(path+"."+key, ".")))
	}
	return all
}
