//go:build unix

package project

import (
	"errors"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestNothingWaitsForAFIFO(t *testing.T) {
	dir := folderOf(t, map[string]string{"Assets/a": "", "Packages/readme": ""})
	for _, name := range []string{"Assets/a.meta", "Assets/b.prefab", "Packages/manifest.json"} {
		same(t, "mkfifo", unix.Mkfifo(filepath.Join(dir, name), 0o644), nil)
	}
	s := scan(t, dir)
	same(t, "entries", listed(s), []string{"Assets/a="})
	if _, err := s.ReadFile("Assets/b.prefab"); !errors.Is(err, errNotRegular) {
		t.Errorf("reading a FIFO: %v", err)
	}
}
