package watch_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"cc4u/internal/watch"
)

// A file system with coarse times gives two writes in one tick the same time.
func TestAChangeThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	dir := t.TempDir()
	file, tick := filepath.Join(dir, "a"), time.Now().Add(2*time.Second).Truncate(time.Second)
	write := func(text string) {
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(file, tick, tick); err != nil {
			t.Fatal(err)
		}
	}
	write("one")
	tree, sources := watch.NewTree([]string{dir}, func(string) bool { return false }), watch.NewSources(t.Context(), dir)
	if changes := append(tree.Changes(), sources.Changes(t.Context())...); len(changes) != 0 {
		t.Errorf("nothing changed, but got %v", changes)
	}
	write("two")
	if changes := append(tree.Changes(), sources.Changes(t.Context())...); len(changes) != 2 {
		t.Errorf("each should see the change, but got %v", changes)
	}
}
