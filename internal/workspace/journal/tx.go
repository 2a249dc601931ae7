package journal

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/atomicfile"
)

// Tx is a change in progress. Its paths are absolute, and their folders must exist.
type Tx struct {
	file  *os.File // nil in a zero Journal
	steps []step
	fault func() error
}

// Put makes a file, link or folder. A file that it replaces is never missing or half written.
func (tx *Tx) Put(path string, entry Entry, content io.Reader) error {
	s := step{Path: path, New: entry, Draft: atomicfile.Beside(path)}
	if exists(path) {
		s.Old = atomicfile.Beside(path)
	}
	if err := tx.log(s); err != nil {
		return err
	}
	if err := tx.do(func() error { return entry.create(s.Draft, content) }); err != nil {
		return err
	}
	if s.Old != "" && tx.do(func() error { return os.Link(path, s.Old) }) != nil {
		// Where there are no hard links, as on exFAT, it has to be missing for a moment.
		if err := tx.rename(path, s.Old); err != nil {
			return err
		}
	}
	return tx.rename(s.Draft, path)
}

// Move fails with fs.ErrExist rather than overwrite.
func (tx *Tx) Move(from, to string) error {
	if from != to && strings.EqualFold(from, to) {
		// Only once it is out of the way does the file system show whether these are two names or one.
		aside := atomicfile.Beside(from)
		if err := tx.move(step{From: from, Path: aside}); err != nil {
			return err
		}
		from = aside
	}
	return tx.move(step{From: from, Path: to})
}

// Remove takes away a file, a link or a whole folder.
func (tx *Tx) Remove(path string) error {
	aside := atomicfile.Beside(path)
	return tx.move(step{From: path, Path: aside, Old: aside})
}

// IsEmpty reports whether a folder will be empty if the change ends now.
func (tx *Tx) IsEmpty(dir string) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return !slices.ContainsFunc(tx.steps, func(s step) bool { return filepath.Base(s.Old) == entry.Name() })
	})
}

func (tx *Tx) move(s step) error {
	if exists(s.Path) {
		return fs.ErrExist
	}
	if err := tx.log(s); err != nil {
		return err
	}
	return tx.rename(s.From, s.Path)
}

func (tx *Tx) rename(from, to string) error {
	return tx.do(func() error { return atomicfile.Rename(from, to) })
}

func (tx *Tx) do(operation func() error) error {
	if tx.fault != nil {
		if err := tx.fault(); err != nil {
			return err
		}
	}
	return operation()
}

// sweep ends a committed change, which stands even if some hidden leftover can't be deleted.
func (tx *Tx) sweep(notify func(text string)) {
	for i, s := range tx.steps {
		if s.Old == "" {
			continue
		}
		leftover := follow(s.Old, tx.steps[i+1:])
		if err := tx.do(func() error { return os.RemoveAll(leftover) }); err != nil && notify != nil {
			notify(fmt.Sprintf("the change was made, but its leftover %s can't be deleted (%v); delete it yourself", leftover, err))
		}
	}
	tx.discard()
}

// follow returns where the steps have taken path, by moving the folders above it.
func follow(path string, steps []step) string {
	for _, s := range steps {
		if rest, below := strings.CutPrefix(path, s.From+string(filepath.Separator)); below && s.From != "" {
			path = filepath.Join(s.Path, rest)
		}
	}
	return path
}
