package journal

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var errFault = errors.New("no space left")

// fixture is a folder, and a change to it that takes every kind of step.
type fixture struct {
	*testing.T
	dir     string
	journal Journal
	notices []string
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{T: t, dir: t.TempDir()}
	f.journal = Journal{Path: filepath.Join(t.TempDir(), "journal"), Notify: func(text string) { f.notices = append(f.notices, text) }}
	for _, name := range []string{"a", "b", "case", "art/tank", "junk/deep/file"} {
		f.write(name, "old "+name)
	}
	return f
}

func (f *fixture) path(name string) string { return filepath.Join(f.dir, name) }

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) write(name, content string) {
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	f.must(os.WriteFile(f.path(name), []byte(content), 0o644))
}

func (f *fixture) put(tx *Tx, name, content string) error {
	return tx.Put(f.path(name), FileOf([]byte(content)), strings.NewReader(content))
}

func (f *fixture) change(tx *Tx) error {
	for _, step := range []func() error{
		func() error { return f.put(tx, "art/tank", "new tank") },
		func() error { return f.put(tx, "art/tank", "newer tank") },
		func() error { return tx.Put(f.path("made"), Entry{Kind: Folder}, nil) },
		func() error { return f.put(tx, "made/file", "new file") },
		func() error { return tx.Move(f.path("art"), f.path("made/art")) },
		func() error { return tx.Move(f.path("a"), f.path("swap")) },
		func() error { return tx.Move(f.path("b"), f.path("a")) },
		func() error { return tx.Move(f.path("swap"), f.path("b")) },
		func() error { return tx.Move(f.path("case"), f.path("CASE")) },
		func() error { return tx.Remove(f.path("junk")) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (f *fixture) tree() map[string]Entry {
	tree := map[string]Entry{}
	f.must(fs.WalkDir(os.DirFS(f.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		f.must(err)
		tree[name], err = Inspect(f.path(name), io.Discard)
		return err
	}))
	return tree
}

// crash runs work until its nth operation on disk, and reports whether it got so far.
func (f *fixture) crash(n int, work func(Journal)) (crashed bool) {
	j := f.journal
	j.fault = func() error {
		if n--; n < 0 {
			panic(errFault)
		}
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil && n >= 0 {
			panic(cause)
		}
		crashed = n < 0
	}()
	work(j)
	return false
}

func (f *fixture) run(j Journal) { f.must(j.Run(f.change)) }

func beforeAndAfter(t *testing.T) (before, after map[string]Entry) {
	f := newFixture(t)
	before = f.tree()
	f.run(f.journal)
	after = f.tree()
	if len(after) != 8 || !after["made/art/tank"].Same(FileOf([]byte("newer tank"))) || after["a"] != before["b"] || after["CASE"] != before["case"] {
		t.Fatalf("the change made %v", after)
	}
	return before, after
}

// Recovery is killed too: first at once, then one operation later, and so on until it finishes.
func TestEveryCrashIsWholeOrUndone(t *testing.T) {
	before, after := beforeAndAfter(t)
	for n, committed := 0, false; ; n++ {
		f := newFixture(t)
		if !f.crash(n, f.run) {
			t.Logf("%d crash points", n)
			return
		}
		for m, crashed := 0, true; crashed; m++ {
			crashed = f.crash(m, Journal.Recover)
		}
		got := f.tree()
		if committed = committed || maps.Equal(got, after); committed && !maps.Equal(got, after) || !committed && !maps.Equal(got, before) {
			t.Errorf("crash %d left %v", n, got)
		}
		if exists(f.journal.Path) || strings.Contains(strings.Join(f.notices, ""), "stays") {
			t.Errorf("crash %d was not settled: %q", n, f.notices)
		}
	}
}

func TestEveryFailureIsWholeOrUndone(t *testing.T) {
	before, after := beforeAndAfter(t)
	for n := 0; ; n++ {
		f, left := newFixture(t), n
		f.journal.fault = func() error {
			if left--; left == -1 {
				return errFault
			}
			return nil
		}
		err := f.journal.Run(f.change)
		if left >= 0 {
			return
		}
		got, want := f.tree(), before
		if err == nil { // a hard link or the sweep failed, and the change can do without
			want = after
			whole := len(got)
			maps.DeleteFunc(got, func(name string, _ Entry) bool { return strings.Contains(name, ".cc4u-") })
			if len(got) < whole && !strings.Contains(strings.Join(f.notices, ""), ".cc4u-") {
				t.Errorf("failure %d left something behind in silence", n)
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("failure %d gave %v and left %v", n, err, got)
		}
	}
}

// abandon leaves the journal as a crash just before the commit would.
func (f *fixture) abandon(change func(*Tx) error) {
	defer func() { _ = recover() }()
	f.must(f.journal.Run(func(tx *Tx) error {
		f.must(change(tx))
		panic(errFault)
	}))
}

func TestRecoveryKeepsLaterWork(t *testing.T) {
	f := newFixture(t)
	f.abandon(func(tx *Tx) error {
		return errors.Join(f.put(tx, "a", "ours"), f.put(tx, "new", "ours"), tx.Remove(f.path("b")), f.put(tx, "case", "ours"))
	})
	theirs := []string{"a", "new", "b"}
	for _, name := range theirs {
		f.write(name, "theirs")
	}
	f.journal.Recover()
	tree := f.tree()
	for _, name := range theirs {
		if !tree[name].Same(FileOf([]byte("theirs"))) || !strings.Contains(f.notices[0], f.path(name)+" has changed since") {
			t.Errorf("%s was overwritten, or not named in %q", name, f.notices)
		}
	}
	for _, content := range []string{"old a", "old b", "old case"} {
		if !slices.ContainsFunc(slices.Collect(maps.Values(tree)), FileOf([]byte(content)).Same) {
			t.Errorf("%q is lost", content)
		}
	}
}

func TestChangeInProgressIsNotRecovered(t *testing.T) {
	_, after := beforeAndAfter(t)
	f := newFixture(t)
	f.must(f.journal.Run(func(tx *Tx) error {
		defer f.journal.Recover()
		return f.change(tx)
	}))
	if !maps.Equal(f.tree(), after) || len(f.notices) > 0 {
		t.Errorf("left %v, and said %q", f.tree(), f.notices)
	}
}

func TestNextChangeUndoesAnAbandonedOneWithATornLine(t *testing.T) {
	_, after := beforeAndAfter(t)
	f := newFixture(t)
	f.abandon(f.change)
	data, err := os.ReadFile(f.journal.Path)
	f.must(err)
	f.must(os.WriteFile(f.journal.Path, append(data, `{"format":1,"commi`...), 0o600))
	f.run(f.journal)
	if !maps.Equal(f.tree(), after) || len(f.notices) != 1 {
		t.Errorf("left %v, and said %q", f.tree(), f.notices)
	}
}

func TestUnreadableJournalIsLeftAlone(t *testing.T) {
	for text, want := range map[string]string{"{\"format\":2}\n": "format 2", "garbage\n": "damaged"} {
		f := newFixture(t)
		f.must(os.WriteFile(f.journal.Path, []byte(text), 0o600))
		if err := f.journal.Run(f.change); err == nil || !strings.Contains(err.Error(), want) || !exists(f.journal.Path) {
			t.Errorf("with %q, Run = %v", text, err)
		}
	}
}
