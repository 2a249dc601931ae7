package e2e

import (
	"runtime"
	"strings"
	"testing"

	"cc4u/internal/agent"
)

func TestAutoWithNoSandboxSaysSoOnceAndAsksForCommands(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("Seatbelt can't be taken away")
	}
	w := newWorld(t, with(write("a", "x"), bash("touch b")), with(bash("echo read-only")), done)
	if runtime.GOOS != "windows" {
		w.env["PATH"] = w.home
	}
	out := w.run("-p", "Go", "--permission-mode", "auto", "--output-format", "stream-json")
	warnings := events(t, out.stdout, agent.Warned)
	equal(t, "warnings", len(warnings), 1)
	contains(t, warnings[0].Text, "no sandbox here", "install", "bubblewrap")
	results := w.model.Last().Results()
	contains(t, results[1], "denied", "headless")
	contains(t, results[2], "read-only")
	contains(t, w.model.Last().Text(), "auto, with no sandbox")
	equal(t, "files", [2]bool{w.exists("a"), w.exists("b")}, [2]bool{true, false})
}

func TestAutoNeedsTrustInAProjectsSettings(t *testing.T) {
	w := newWorld(t, with(write("a", "x")), done)
	w.write(".cc4u/settings.json", `{"permissionMode": "auto", "sandboxNetwork": true}`)
	contains(t, w.run("-p", "Go").stderr, "ignoring permissionMode, sandboxNetwork")
	equal(t, "the file", w.exists("a"), false)
}

func TestAutoFileToolsNeverReadKeysEvenInTheWorkspace(t *testing.T) {
	w := newWorld(t, with(read("cc4u/state/keys.json"), read("cc4u/state/listeners/a.json"), call("grep", input{"pattern": "-secret"})), done)
	w.write("~/cc4u/state/keys.json", `{"format":1,"logins":[{"provider":"deepseek","baseURL":"x","key":"stored-secret"}]}`)
	w.write("~/cc4u/state/listeners/a.json", "token-secret")
	w.write("~/notes", "no-secret")
	w.run("-p", "Go", "--permission-mode", "auto", "-C", w.home)
	results := w.model.Last().Results()
	contains(t, results[0], "denied", "keys")
	contains(t, results[2], "no-secret")
	lacks(t, strings.Join(results, "\n"), "stored-secret", "token-secret")
}

func TestAutoFileToolsAskBeforeProtectedFilesThatDoNotExistYet(t *testing.T) {
	w := newWorld(t, with(
		write(".mcp.json", "{}"), write(".cc4u/settings.json", "{}"), write("Game/.git/hooks/pre-commit", "x"),
		write(".bare/commondir", "x"), write(".bare/hooks/pre-commit", "x"), call("move", input{"from": "draft", "to": ".cc4u"}),
	), done)
	w.write(".git", "gitdir: ./.bare\r\n")
	w.write(".bare/config", "")
	w.write("draft/settings.json", "{}")
	w.run("-p", "Go", "--permission-mode", "auto")
	results := w.model.Last().Results()
	equal(t, "results", len(results), 6)
	for _, result := range results {
		contains(t, result, "denied", "always needs approval")
	}
}
