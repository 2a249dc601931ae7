package agenttype

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFields(t *testing.T) {
	for fields, want := range map[string]Type{
		"model: inherit":                     {},
		"tools:":                             {},
		"tools: '*'":                         {},
		"tools: []":                          {Tools: []string{}},
		"tools: Read, MultiEdit, Edit, Task": {Tools: []string{"read", "edit", "agent"}},
		"tools:\n  - TodoWrite\n  - task":    {Tools: []string{"todo", "task"}},
		"tools: [Bash(git add, git log), LS": {Tools: []string{"bash", "glob"}},
		"tools：Read，Grep":                    {Tools: []string{"read", "grep"}},
		"disallowedTools: Write Edit":        {Disallowed: []string{"write", "edit"}},
		"permissionMode: plan\nmodel: Haiku": {ReadOnly: true, Model: "Haiku"},
	} {
		want.Name, want.Description, want.Prompt = "审查", "Use when: reviewing", "Review it."
		for _, description := range []string{`"Use when: reviewing"`, "Use when: reviewing"} { // YAML, and not
			text := "---\ndescription: " + description + "\n" + fields + "\n---\n\nReview it.\n"
			got, err := load(fstest.MapFS{"审查.md": {Data: []byte(text)}}, "审查.md")
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%q: got %#v, %v", text, got, err)
			}
		}
	}
}

func TestAllows(t *testing.T) {
	limited, open := Type{Tools: []string{"read", "edit"}, Disallowed: []string{"edit"}}, Type{Disallowed: []string{"edit"}}
	if !limited.Allows("Read") || limited.Allows("edit") || limited.Allows("bash") || !open.Allows("bash") || open.Allows("edit") {
		t.Error("a type must allow what it lists, or everything, less what it disallows")
	}
}

func TestDiscover(t *testing.T) {
	dir := t.TempDir()
	for file, fields := range map[string]string{
		"game/.cc4u/agents/review.md":       "description: nearest",
		"game/.claude/agents/README.md":     "",
		"game/.claude/agents/art/shader.MD": "description: nested",
		"game/.claude/agents/map.md":        "description: d\ntools: {write: false}",
		"home/.claude/agents/other.md":      "name: Review\ndescription: overridden",
		"home/.claude/agents/Explore.md":    "description: impostor",
		"config/agents/mine.md":             "description: own",
	} {
		path := filepath.Join(dir, file)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("---\n"+fields+"\n---\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	types, warnings := Discover(filepath.Join(dir, "game"), filepath.Join(dir, "home"), filepath.Join(dir, "config"), "")

	var got []string
	for _, found := range types {
		switch {
		case !found.Builtin:
			got = append(got, found.Name+"="+found.Description)
		case found.ReadOnly:
			got = append(got, found.Name+"(read-only)")
		default:
			got = append(got, found.Name)
		}
	}
	if want := "explore(read-only) plan(read-only) code review=nearest shader=nested mine=own"; strings.Join(got, " ") != want {
		t.Errorf("got %v", got)
	}
	if len(warnings) != 2 || !strings.Contains(warnings[0], "map.md: tools must be a list") || !strings.Contains(warnings[1], "Explore.md: explore is built in") {
		t.Errorf("warnings: %q", warnings)
	}
}
