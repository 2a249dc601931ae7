// Package journal makes a series of file changes all or nothing, even if the process is killed.
//
// Each step is written down before it is taken, and destroys nothing: what it replaces or removes waits
// under a hidden name in the same folder until the end. So undoing takes only renames, and no free space.
package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// Journal is where one project's change in progress is written down.
// The zero Journal undoes a change that fails, but not one that is killed.
type Journal struct {
	Path   string            // exists only during a change, or after a crash
	Notify func(text string) // tells the user what recovery did, and what is left over

	fault func() error // lets a test fail or crash before each thing that is done on disk
}

// Run keeps all that change does if it returns nil, and otherwise none of it.
func (j Journal) Run(change func(*Tx) error) error {
	tx := &Tx{fault: j.fault}
	if j.Path != "" {
		lock, err := j.begin(tx)
		if err != nil {
			return err
		}
		defer lock.Close()
		defer tx.file.Close()
	}
	err := change(tx)
	if err == nil {
		err = tx.log(step{Committed: true})
	}
	if err == nil {
		tx.sweep(j.Notify)
		return nil
	}
	kept, undoErr := tx.undo()
	if undoErr != nil {
		return fmt.Errorf("%w; undoing the rest failed too (%w), and is tried again when cc4u next starts", err, undoErr)
	}
	for _, text := range kept {
		err = fmt.Errorf("%w; %s", err, text)
	}
	return err
}

// Drafting runs write, which makes the file draft and renames or removes it. If the process is killed in between,
// recovery removes it. Nothing is synced, and a journal that can't be started, as in a read-only home, is done without.
func (j Journal) Drafting(draft string, write func() error) error {
	tx := &Tx{}
	if j.Path != "" {
		if lock, err := j.begin(tx); err == nil {
			defer lock.Close()
			defer tx.discard()
			if err := json.NewEncoder(tx.file).Encode(step{Format: format, Old: draft, Committed: true}); err != nil {
				return fmt.Errorf("the journal can't be written (%w)", err)
			}
		}
	}
	return write()
}

func (j Journal) begin(tx *Tx) (*flock.Flock, error) {
	lock := j.lock()
	err := os.MkdirAll(filepath.Dir(j.Path), 0o700)
	if err == nil {
		err = lock.Lock()
	}
	if err == nil {
		err = j.settle() // another cc4u may have been killed since this one started
	}
	if err == nil {
		tx.file, err = os.OpenFile(j.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("nothing was changed, because the journal can't be started: %w", err), lock.Close())
	}
	return lock, nil
}

// lock is released by the system however its process ends, so a journal without it has been abandoned.
func (j Journal) lock() *flock.Flock { return flock.New(j.Path + ".lock") }

// Recover undoes the change that a killed process left unfinished, if there is one.
func (j Journal) Recover() {
	if !exists(j.Path) {
		return
	}
	lock := j.lock()
	defer lock.Close()
	abandoned, err := lock.TryLock()
	if abandoned {
		err = j.settle()
	}
	if err != nil {
		j.Notify(err.Error())
	}
}

// settle needs the lock.
func (j Journal) settle() error {
	file, err := os.OpenFile(j.Path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		defer file.Close()
		err = j.finish(&Tx{file: file, fault: j.fault})
	}
	if err != nil {
		return fmt.Errorf("an unfinished change can't be undone: %w; mend that, or delete %s to keep the files as they are", err, j.Path)
	}
	return nil
}

func (j Journal) finish(tx *Tx) error {
	if err := tx.load(); err != nil {
		return err
	}
	if len(tx.steps) == 0 || tx.steps[len(tx.steps)-1].Committed {
		tx.sweep(j.Notify)
		return nil
	}
	first := tx.steps[0].subject()
	kept, err := tx.undo()
	if err == nil {
		notice := fmt.Sprintf("undid a change that an earlier cc4u left unfinished, which began with %s", first)
		j.Notify(strings.Join(append([]string{notice}, kept...), "; "))
	}
	return err
}
