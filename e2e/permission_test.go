package e2e

import (
	"strings"
	"testing"
)

func TestWhatEachModeLetsThrough(t *testing.T) {
	for _, c := range []struct {
		flags          string
		edits, command bool
	}{
		{"--permission-mode plan --allow bash --allow edit", false, false},
		{"", false, false},
		{"--allow edit(Assets/**)", true, false},
		{"--allow bash(git*)", false, true},
		{"--permission-mode accept-edits", true, false},
		{"--permission-mode bypass", true, true},
		{"--permission-mode bypass --allow edit --deny edit(Assets/**) --deny bash(git*)", false, false},
	} {
		t.Run(c.flags, func(t *testing.T) {
			w := newWorld(t, with(read("a.txt"), bash("cat a.txt 2>/dev/null | head -1"), write("Assets/b.txt", "x"), bash("ls && git init -q repo")), done)
			w.write("a.txt", "readable")
			w.run(append([]string{"-p", "Go"}, strings.Fields(c.flags)...)...)

			results := w.model.Last().Results()
			contains(t, results[0], "readable")
			contains(t, results[1], "readable")
			equal(t, "the file was written", w.exists("Assets/b.txt"), c.edits)
			equal(t, "the command ran", w.exists("repo"), c.command)
			equal(t, "the write was denied", strings.HasPrefix(results[2], "Error: denied"), !c.edits)
			equal(t, "the command was denied", strings.HasPrefix(results[3], "Error: denied"), !c.command)
		})
	}
}

func TestHeadlessDenialSaysWhyAndWhatWouldAllowIt(t *testing.T) {
	w := newWorld(t, with(bash("git init -q")), done)
	w.run("-p", "Go")
	contains(t, w.model.Last().Results()[0], "headless", "--allow 'bash(git init")
}

func TestOwnSettingsAndGitAreProtectedInBypass(t *testing.T) {
	w := newWorld(t, with(write(".cc4u/settings.json", "{}"), write(".git/hooks/pre-commit", "x"), bash("echo x > .git/config")), done)
	w.write(".git/HEAD", "")
	for _, result := range w.work("--allow", "edit", "--allow", "bash") {
		contains(t, result, "Error: denied")
	}
	equal(t, "a file was written", w.exists(".cc4u/settings.json") || w.exists(".git/hooks") || w.exists(".git/config"), false)
}
