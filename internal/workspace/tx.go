package workspace

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"cc4u/internal/atomicfile"
	"cc4u/internal/workspace/journal"
)

// Tx is a change in progress. It confines each step as it comes, since an earlier one may have moved a link.
type Tx struct {
	w        *Workspace
	steps    *journal.Tx
	recorder Recorder
	oneWrite bool
}

func (tx *Tx) apply(c Change) error {
	switch {
	case c.From != "":
		return tx.Move(c.From, c.Path)
	case c.Remove:
		return tx.Remove(c.Path)
	}
	entry, err := tx.prepare(c.Path, journal.FileOf(c.Data))
	switch {
	case err != nil:
		return err
	case tx.oneWrite:
		draft := atomicfile.Beside(c.Path)
		write := func() error { return atomicfile.WriteThrough(draft, c.Path, c.Data, 0o666) }
		return tx.failure("write", c.Path, tx.w.journal.Drafting(draft, write))
	}
	return tx.failure("write", c.Path, tx.steps.Put(c.Path, entry, bytes.NewReader(c.Data)))
}

// Put makes a file, a link or a folder. It replaces nothing but a file.
func (tx *Tx) Put(path string, entry journal.Entry, content io.Reader) error {
	entry, err := tx.prepare(path, entry)
	if err != nil {
		return err
	}
	return tx.failure("write", path, tx.steps.Put(path, entry, content))
}

// prepare does all that comes before a write, and gives entry the mode of the file that it replaces.
func (tx *Tx) prepare(path string, entry journal.Entry) (journal.Entry, error) {
	w := tx.w
	if err := w.checkUnmoved(path, w.ResolveWrite); err != nil {
		return entry, err
	}
	if info, err := os.Stat(path); err == nil {
		if err := w.checkRegular(path, info); err != nil {
			return entry, err
		}
		// A rename would succeed, and go behind the back of Perforce or Unity Version Control.
		if info.Mode()&0o200 == 0 {
			return entry, fmt.Errorf("%s is read-only; it must first be checked out of version control (such as p4 edit)", w.Rel(path))
		}
		entry.Mode = cmp.Or(entry.Mode, info.Mode())
	}
	if err := tx.makeFolderOf(path); err != nil {
		return entry, err
	}
	return entry, tx.recorder.Putting(path, entry)
}

func (tx *Tx) makeFolderOf(path string) error {
	dir := filepath.Dir(path)
	switch entry, err := journal.Peek(dir); {
	case err != nil:
		return tx.failure("make the folder of", path, err)
	case entry.Kind == journal.Absent:
		return tx.Put(dir, journal.Entry{Kind: journal.Folder}, nil)
	case entry.Kind != journal.Folder:
		return fmt.Errorf("%s is not a folder, so it can't hold %s; choose another path", tx.w.Rel(dir), filepath.Base(path))
	}
	return nil
}

// Move moves a file, a link or a folder to where nothing is.
func (tx *Tx) Move(from, to string) error {
	w := tx.w
	if err := cmp.Or(tx.checkEntry("move", from), w.checkUnmoved(to, w.ResolveEntry)); err != nil {
		return err
	}
	if rel, inside := below(from, to); inside && rel != "." {
		return fmt.Errorf("%s can't move into itself; choose a place outside it", w.Rel(from))
	}
	if err := tx.makeFolderOf(to); err != nil {
		return err
	}
	if err := tx.recorder.Moving(from, to); err != nil {
		return err
	}
	err := tx.steps.Move(from, to)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; choose another name, or delete it first", w.Rel(to))
	}
	return tx.failure("move", from, err)
}

// Remove takes away a file, a link or a whole folder.
func (tx *Tx) Remove(path string) error {
	if err := tx.checkEntry("remove", path); err != nil {
		return err
	}
	if err := tx.recorder.Removing(path); err != nil {
		return err
	}
	return tx.failure("remove", path, tx.steps.Remove(path))
}

// RemoveIfEmpty takes away a folder, unless something is in it.
func (tx *Tx) RemoveIfEmpty(dir string) error {
	if !tx.steps.IsEmpty(dir) {
		return nil
	}
	return tx.Remove(dir)
}

func (tx *Tx) checkEntry(verb, path string) error {
	w := tx.w
	if err := w.checkUnmoved(path, w.ResolveEntry); err != nil {
		return err
	}
	if slices.ContainsFunc(w.dirs, func(dir string) bool { return anyContains([]string{path}, dir) }) {
		return fmt.Errorf("can't %s %s, since the workspace has a top folder there; name something in it", verb, w.Rel(path))
	}
	_, err := os.Lstat(path)
	return tx.failure(verb, path, err)
}

// failure names the path that the caller knows, instead of a hidden one.
func (tx *Tx) failure(verb, path string, err error) error {
	if err == nil {
		return nil
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return tx.w.failure(verb, path, err)
}
