package checkpoint_test

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"cc4u/internal/checkpoint"
	"cc4u/internal/workspace"
	"cc4u/internal/workspace/journal"
)

// So few names make changes collide, so many are refused, which must leave no trace either.
func TestRandomTurnsRewindExactly(t *testing.T) {
	names := rapid.SampledFrom([]string{"a", "b", "c", "a/x", "a/y", "b/x", "a/x/deep", "c/new/deep"})
	rapid.Check(t, func(rt *rapid.T) {
		must := func(err error) {
			if err != nil {
				rt.Fatal(err)
			}
		}
		w, err := workspace.Open(t.TempDir())
		must(err)
		path := func(rt *rapid.T) string { return filepath.Join(w.Root(), names.Draw(rt, "path")) }
		changes := rapid.SliceOfN(rapid.OneOf(
			rapid.Custom(func(rt *rapid.T) workspace.Change {
				return workspace.Change{Path: path(rt), Data: []byte{rapid.ByteMax(3).Draw(rt, "data")}}
			}),
			rapid.Custom(func(rt *rapid.T) workspace.Change { return workspace.Change{Path: path(rt), From: path(rt)} }),
			rapid.Custom(func(rt *rapid.T) workspace.Change { return workspace.Change{Path: path(rt), Remove: true} }),
		), 1, 2)
		must(os.MkdirAll(filepath.Join(w.Root(), "a", "y"), 0o750))
		must(os.WriteFile(filepath.Join(w.Root(), "a", "x"), []byte("first"), 0o700))

		const turns = 3
		store := checkpoint.NewStore(t.TempDir())
		recorder := store.Record(w, 0)
		before := map[int]map[string]journal.Entry{}
		for turn := 1; turn <= turns; turn++ {
			recorder.Begin(turn)
			before[turn] = tree(rt, w.Root())
			for range 8 {
				was := tree(rt, w.Root())
				if err := w.Apply(changes.Draw(rt, "changes")...); err != nil && !maps.Equal(tree(rt, w.Root()), was) {
					rt.Fatalf("%v, but the files changed", err)
				}
			}
		}
		for _, turn := range []int{rapid.IntRange(1, turns).Draw(rt, "turn"), 1} {
			plan, err := store.Plan(w.Root(), turn, turns)
			must(err)
			must(plan.Restore(w))
			must(store.Discard(turn, turns))
			if got := tree(rt, w.Root()); !maps.Equal(got, before[turn]) || len(plan.Conflicts)+len(plan.Lost) > 0 {
				rt.Fatalf("before turn %d: got %v, want %v; conflicts %q, lost %q", turn, got, before[turn], plan.Conflicts, plan.Lost)
			}
		}
	})
}

func tree(t *rapid.T, dir string) map[string]journal.Entry {
	entries := map[string]journal.Entry{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil {
			entries[name], err = journal.Inspect(filepath.Join(dir, name), io.Discard)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return entries
}
