package e2e

import (
	"runtime"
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
	contains(t, warnings[0].Text, "no sandbox here")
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
