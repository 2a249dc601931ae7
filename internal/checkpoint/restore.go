package checkpoint

import (
	"fmt"
	"os"

	"cc4u/internal/workspace"
	"cc4u/internal/workspace/journal"
)

// Restore carries out all of the plan, conflicts and all, or none of it.
func (p *Plan) Restore(w *workspace.Workspace) error {
	if len(p.actions) == 0 {
		return nil
	}
	return w.Restore(func(tx *workspace.Tx) error {
		for _, a := range p.actions {
			if err := a.take(tx); err != nil {
				return err
			}
		}
		return nil
	})
}

func (a action) take(tx *workspace.Tx) error {
	if _, err := os.Lstat(a.ifGone); err == nil {
		return nil
	}
	switch {
	case a.from != "":
		return tx.Move(a.from, a.path)
	case a.ifEmpty:
		return tx.RemoveIfEmpty(a.path)
	case a.entry.Kind == journal.Absent:
		return tx.Remove(a.path)
	case a.entry.Kind != journal.File:
		return tx.Put(a.path, a.entry, nil)
	}
	content, err := os.Open(a.copy)
	if err != nil {
		return fmt.Errorf("the stored copy of %s can't be read: %w", a.path, err)
	}
	defer content.Close()
	return tx.Put(a.path, a.entry, content)
}
