package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open returns the workspace "game" with the added folder "shared", and the folder that holds them.
func open(t *testing.T) (w *Workspace, parent string) {
	t.Helper()
	parent = t.TempDir()
	for _, dir := range []string{"game/Assets/Deep", "game-secrets", "shared"} {
		must(t, os.MkdirAll(filepath.Join(parent, dir), 0o755))
	}
	w, err := Open(filepath.Join(parent, "game"), filepath.Join(parent, "shared"))
	must(t, err)
	return w, filepath.Dir(w.Root())
}

func link(t *testing.T, w *Workspace, name, target string) {
	t.Helper()
	if err := os.Symlink(filepath.FromSlash(target), filepath.Join(w.Root(), name)); err != nil {
		t.Skip(err)
	}
}

func TestOpenNeedsFolders(t *testing.T) {
	w, _ := open(t)
	file := filepath.Join(w.Root(), "file")
	must(t, w.WriteFile(file, nil))
	for _, dir := range []string{file, filepath.Join(w.Root(), "missing")} {
		if _, err := Open(w.Root(), dir); err == nil || !strings.Contains(err.Error(), dir) {
			t.Errorf("Open(%s) = %v, want an error that names it", dir, err)
		}
	}
}

func TestPathsInside(t *testing.T) {
	w, parent := open(t)
	for path, want := range map[string]string{
		"":                             ".",
		"Assets/New/玩家.cs":             "Assets/New/玩家.cs",
		"..dots":                       "..dots",
		"../game/a.cs":                 "a.cs",
		filepath.Join(w.Root(), "abs"): "abs",
		"../shared/a.cs":               filepath.ToSlash(parent) + "/shared/a.cs",
	} {
		if abs, err := w.ResolveWrite(path); err != nil || w.Rel(abs) != want {
			t.Errorf("%q is %q, %v; want %q", path, w.Rel(abs), err, want)
		}
	}
}

func TestPathsOutside(t *testing.T) {
	w, parent := open(t)
	t.Setenv("HOME", parent)
	t.Setenv("USERPROFILE", parent)
	for _, path := range []string{"..", "Assets/../../x", "../game-secrets/key", w.Root() + "-secrets", "~/x", "/x"} {
		if _, err := w.ResolveRead(path); !errors.Is(err, ErrOutside) {
			t.Errorf("%q: %v, want ErrOutside", path, err)
		}
	}
}

func TestLinks(t *testing.T) {
	w, parent := open(t)
	link(t, w, "deep", "Assets/Deep")
	link(t, w, "out", "../game-secrets")
	link(t, w, "dangling", filepath.Join(parent, "nothing"))
	link(t, w, "beside", "out/../x")
	link(t, w, "loop", "loop")

	if abs, err := w.ResolveWrite("deep/new.cs"); err != nil || w.Rel(abs) != "Assets/Deep/new.cs" {
		t.Errorf("a link inside gave %q, %v", abs, err)
	}
	for path, want := range map[string]error{"out/new/key": ErrOutside, "dangling": ErrOutside, "beside": ErrOutside, "loop/x": errLinkLoop} {
		if _, err := w.ResolveWrite(path); !errors.Is(err, want) {
			t.Errorf("%q: %v, want %v", path, err, want)
		}
	}
}

func TestALinkMadeAfterResolvingIsNotFollowed(t *testing.T) {
	w, _ := open(t)
	for name, target := range map[string]string{"out": "../game-secrets", "in": "Assets"} {
		abs, err := w.ResolveWrite(name + "/x")
		must(t, err)
		link(t, w, name, target)
		if err := w.WriteFile(abs, nil); err == nil {
			t.Errorf("wrote through the link to %s", target)
		}
		if _, err := w.OpenFile(abs); err == nil || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("looked through the link to %s: %v", target, err)
		}
	}
}

func TestReadOnlyFolder(t *testing.T) {
	w, parent := open(t)
	w.AddReadOnly(filepath.Join(parent, "output"))
	abs, err := w.ResolveRead("../output/1.txt")
	must(t, err)
	if err := w.WriteFile(abs, nil); !errors.Is(err, ErrOutside) {
		t.Errorf("WriteFile = %v, want ErrOutside", err)
	}
}

func TestReadOnlyFileIsNotReplaced(t *testing.T) {
	w, _ := open(t)
	abs := filepath.Join(w.Root(), "New", "Folder", "a.cs")
	must(t, w.WriteFile(abs, []byte("one")))
	must(t, os.Chmod(abs, 0o444))
	if err := w.WriteFile(abs, []byte("two")); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("WriteFile = %v", err)
	}
	if data, _ := os.ReadFile(abs); string(data) != "one" {
		t.Errorf("content = %q", data)
	}
}

func TestFromGitBash(t *testing.T) {
	for path, want := range map[string]string{"/c/Game/a.cs": "c:/Game/a.cs", "/tmp/a": "T:/a", "/tmp": "T:", "/tmpa": "/tmpa", "a/b/c": "a/b/c"} {
		if got := fromGitBash(path, "T:"); got != want {
			t.Errorf("fromGitBash(%q) = %q, want %q", path, got, want)
		}
	}
}
