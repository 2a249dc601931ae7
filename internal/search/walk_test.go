package search

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tree makes the files with content, and then an empty file for each of the names.
func tree(t *testing.T, content map[string]string, names string) string {
	t.Helper()
	root := t.TempDir()
	write := func(name, data string) {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(data), 0o644))
	}
	for name, data := range content {
		write(name, data)
	}
	for name := range strings.FieldsSeq(names) {
		write(name, "")
	}
	return root
}

// wantFiles compares the files below dir, apart from .gitignore files.
func wantFiles(t *testing.T, root, dir, project, want string) {
	t.Helper()
	paths, err := Files(t.Context(), filepath.Join(root, dir), filepath.Join(root, project))
	must(t, err)
	var names []string
	for _, path := range paths {
		if filepath.Base(path) != ".gitignore" {
			names = append(names, filepath.ToSlash(path[len(root)+1:]))
		}
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("in %s:\n got %s\nwant %s", dir, got, want)
	}
}

func TestIgnorePatterns(t *testing.T) {
	for _, c := range []struct{ rules, names, want string }{
		{"\uFEFF*.log  \r\n\r\n# a.cs\r\n!keep.log", "a.cs a.log d/b.log d/keep.log", "a.cs d/keep.log"},
		{"/[Bb]uild/", "Build/a d/Build/a", "d/Build/a"},
		{"out/", "d/out/a out", "out"},
		{"d/*.cs", "d/a.cs d/e/a.cs e/d/a.cs", "d/e/a.cs e/d/a.cs"},
		{"d/**\n!d/keep", "d/a d/e/keep d/keep", "d/keep"},
		{"**/x\na/**/y", "a/y a/b/y d/x x y", "y"},
		{"d\n!d/keep", "d/keep e", "e"},
		{"\\#a\n\\!b\n{c,d}\n[", "!b #a c {c,d}", "c"},
	} {
		root := tree(t, map[string]string{".gitignore": c.rules}, c.names)
		wantFiles(t, root, ".", ".", c.want)
	}
}

func TestIgnoreFilesAboveAndBelow(t *testing.T) {
	root := tree(t, map[string]string{
		".gitignore":               "*.cs",
		"repo/.git/info/exclude":   "*.mine",
		"repo/.gitignore":          "*.log\n/game/Build/",
		"repo/game/sub/.gitignore": "!*.log",
	}, "repo/game/a.cs repo/game/a.log repo/game/a.mine repo/game/sub/a.log repo/game/Build/a.log repo/game/module/.git repo/game/module/a.log")
	const want = "repo/game/a.cs repo/game/module/a.log repo/game/sub/a.log"
	wantFiles(t, root, "repo", "repo", want)
	wantFiles(t, root, "repo/game", "repo/game", want)
	wantFiles(t, root, "repo/game/Build", "repo/game", "repo/game/Build/a.log")
}

func TestGeneratedFolders(t *testing.T) {
	root := tree(t, map[string]string{".gitignore": "*.dll"},
		"Library/a game/Assets/Library/a game/Library/Cache/a.dll game/Obj/a game/ProjectSettings/a game/Temp/a")
	wantFiles(t, root, ".", ".", "Library/a game/Assets/Library/a game/ProjectSettings/a")
	wantFiles(t, root, "game/Library/Cache", ".", "game/Library/Cache/a.dll")
}

func TestLinksAreNotFollowed(t *testing.T) {
	root := tree(t, nil, "game/a secret/key")
	if err := os.Symlink(filepath.Join(root, "secret"), filepath.Join(root, "game", "link")); err != nil {
		t.Skip(err)
	}
	wantFiles(t, root, "game", "game", "game/a")
}

func TestCancelledWalk(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	root := tree(t, nil, "a")
	if _, err := Files(ctx, root, root); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}
