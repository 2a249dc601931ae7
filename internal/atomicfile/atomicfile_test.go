package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantFile(t *testing.T, path, content string, perm fs.FileMode) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	if string(data) != content {
		t.Errorf("content = %q, want %q", data, content)
	}
	info, err := os.Stat(path)
	must(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != perm {
		t.Errorf("mode = %v, want %v", info.Mode().Perm(), perm)
	}
}

func TestAnExistingFileKeepsItsMode(t *testing.T) {
	path := filepath.Join(t.TempDir(), "build.sh")
	must(t, Write(path, []byte("one"), 0o600))
	wantFile(t, path, "one", 0o600)

	must(t, os.Chmod(path, 0o777))
	must(t, Write(path, []byte("two"), 0o600))
	wantFile(t, path, "two", 0o777)
}

func TestALinkStaysALink(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	must(t, Write(target, []byte("one"), 0o600))
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	must(t, Write(link, []byte("two"), 0o644))
	wantFile(t, target, "two", 0o600)
}

func TestAFailureLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "folder")
	must(t, os.Mkdir(path, 0o755))

	err := Write(path, []byte("x"), 0o644)
	if err == nil || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("error = %v, want one that names only the target", err)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}
