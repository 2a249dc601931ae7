package workspace

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"cc4u/internal/workspace/journal"
)

func TestLockExcludesAnotherWorkspaceOfTheProject(t *testing.T) {
	state := t.TempDir()
	for name, project := range map[string]string{"by its folder": t.TempDir(), "by a file": filepath.Join(state, "can't be opened")} {
		t.Run(name, func(t *testing.T) {
			open := func() *Workspace {
				w, err := Open(t.TempDir())
				if err != nil {
					t.Fatal(err)
				}
				w.LockProject(project)
				w.UseJournal(journal.Journal{Path: filepath.Join(state, "journals", "one.jsonl")})
				return w
			}
			first, second := open(), open()
			unlock, err := first.Lock(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			brief, cancel := context.WithTimeout(t.Context(), 5*lockRetry)
			defer cancel()
			if _, err := second.Lock(brief); !errors.Is(err, context.DeadlineExceeded) {
				t.Fatalf("a second holder got %v", err)
			}
			unlock()
			if unlock, err = second.Lock(t.Context()); err != nil {
				t.Fatal(err)
			}
			unlock()
		})
	}
}
