package journal

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// undo takes the steps back, last first. It returns a sentence on each that someone has since built on.
func (tx *Tx) undo() (kept []string, err error) {
	for _, s := range slices.Backward(tx.steps) {
		if err := tx.forgetAfter(s); err != nil {
			return nil, err
		}
		undo := tx.undoPut
		if s.From != "" {
			undo = tx.undoMove
		}
		text, err := undo(s)
		if err != nil {
			return nil, err
		}
		if text != "" {
			kept = append(kept, text)
		}
	}
	tx.discard()
	return kept, nil
}

func (tx *Tx) undoMove(s step) (kept string, err error) {
	switch {
	case !exists(s.Path):
		return "", nil
	case exists(s.From):
		return changedSince(s.From, s.Path), nil
	}
	if err := os.MkdirAll(filepath.Dir(s.From), 0o777); err != nil {
		return "", err
	}
	return "", tx.rename(s.Path, s.From)
}

func (tx *Tx) undoPut(s step) (kept string, err error) {
	if err := tx.removeIfThere(s.Draft); err != nil {
		return "", err
	}
	if s.Old != "" && !exists(s.Old) {
		return "", nil // not yet replaced, or already put back
	}
	now, err := Inspect(s.Path, io.Discard)
	if err != nil {
		return "", err
	}
	ours := now.Kind == Absent || now.Same(s.New) && (now.Kind != Folder || tx.IsEmpty(s.Path))
	switch {
	case s.Old == "" && ours:
		return "", tx.removeIfThere(s.Path)
	case s.Old == "":
		return changedSince(s.Path, ""), nil
	case ours:
		if err := tx.rename(s.Old, s.Path); err != nil {
			return "", err
		}
	default:
		if old, err := Inspect(s.Old, io.Discard); err != nil || !old.Same(now) {
			return changedSince(s.Path, s.Old), err
		}
	}
	return "", tx.removeIfThere(s.Old) // a rename between two links to one file leaves both
}

func (tx *Tx) removeIfThere(path string) error {
	if !exists(path) {
		return nil
	}
	return tx.do(func() error { return os.Remove(path) })
}

func changedSince(path, earlier string) string {
	if earlier == "" {
		return fmt.Sprintf("%s has changed since, and stays", path)
	}
	return fmt.Sprintf("%s has changed since, and stays, with its earlier content in %s", path, earlier)
}
