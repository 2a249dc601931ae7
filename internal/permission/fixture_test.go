package permission

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cc4u/internal/permission/pathname"
	"cc4u/internal/tool"
)

// No test here runs a command: they are only judged.

// project makes a home folder with a workspace in it, and returns a configuration for them.
func project(t testing.TB, mode Mode) Config {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{
		"game/README.md", "game/.env", "game/.git/config", "game/.cc4u/settings.json", "game/Assets/Player.cs",
		"game/Assets/Plugins/Native.cs", "game-2/notes.txt", "shared/Util.cs", "output/1.log", ".ssh/key", ".config/cc4u/settings.json",
	} {
		create(t, filepath.Join(home, name))
	}
	return Config{
		Mode:         mode,
		Home:         home,
		Root:         filepath.Join(home, "game"),
		Dirs:         []string{filepath.Join(home, "shared")},
		ReadOnlyDirs: []string{filepath.Join(home, "output")},
		Protected:    []string{filepath.Join(home, ".config", "cc4u")},
	}
}

func create(t testing.TB, path string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
}

func mustNew(t testing.TB, config Config) *Policy {
	t.Helper()
	p, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// onWindows judges by Windows rules on any system. Its folders do not exist.
func onWindows(t testing.TB, config Config) *Policy {
	t.Helper()
	config.Root, config.Home = `Q:\Work\Game [old]`, `Q:\Users\Ada`
	p, err := newPolicy(config, pathname.System{Windows: true, FoldCase: true})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func run(command string) tool.Action { return tool.Action{Effect: tool.Execute, Command: command} }

// expect judges each line of commands, in which ⏎ stands for a line break.
func expect(t *testing.T, p *Policy, want Verdict, commands string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(commands)) {
		command := strings.ReplaceAll(strings.TrimSpace(line), "⏎", "\n")
		if got := p.Decide("bash", run(command)); got.Verdict != want {
			t.Errorf("%s mode: %q: %v (%s), want %v", p.mode, command, got.Verdict, got.Reason, want)
		}
	}
}
