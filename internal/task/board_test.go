package task_test

import (
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"cc4u/internal/task"
)

func newBoard(t *testing.T) *task.Board {
	return task.NewBoard(filepath.Join(t.TempDir(), ".cc4u", "tasks"))
}

func create(t *testing.T, b *task.Board, session string, status task.Status) {
	t.Helper()
	if _, err := b.Create(t.Context(), session, task.Change{Subject: "Work", Status: status}); err != nil {
		t.Error(err)
	}
}

func TestGoroutinesShareABoard(t *testing.T) {
	b := newBoard(t)
	var running sync.WaitGroup
	for range 8 {
		running.Go(func() {
			for range 15 {
				create(t, b, "mine", task.Pending)
			}
		})
	}
	running.Wait()
	listing, err := b.List(t.Context(), "")
	if err != nil || len(listing.Tasks) != 120 {
		t.Fatalf("%d tasks (%v), want 120", len(listing.Tasks), err)
	}
	if text := listing.String(); !strings.Contains(text, "#100 [pending] Work\n(20 not shown") {
		t.Errorf("the listing is not cut at 100:\n%s", text)
	}
}

func TestUnfinishedIsBoundedAndPutsTheSessionFirst(t *testing.T) {
	b := newBoard(t)
	create(t, b, "mine", task.Completed)
	if text, err := b.Unfinished("mine"); text != "" || err != nil {
		t.Errorf("with nothing open: %q, %v", text, err)
	}
	for range 51 {
		create(t, b, "theirs", task.Pending)
	}
	create(t, b, "mine", task.InProgress)
	text, err := b.Unfinished("mine")
	if err != nil || !strings.HasPrefix(text, "#53 [in_progress] Work\nOf other sessions:\n#2 ") || !strings.Contains(text, "#50 [pending] Work\n(2 not shown") {
		t.Errorf("%v:\n%s", err, text)
	}
}
