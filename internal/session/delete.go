package session

import (
	"errors"
	"fmt"
	"os"
)

// Delete removes a session, damaged or not, unless it is in use.
func (r Ref) Delete() error {
	lock, err := r.acquire()
	if err != nil {
		return err
	}
	// Windows can't remove a file that is locked. Once the log is gone, nobody can open the session anyway.
	err = errors.Join(r.empty(), lock.Unlock())
	if err == nil {
		err = os.RemoveAll(r.dir)
	}
	if err != nil {
		return fmt.Errorf("deleting session %s: %w", r.ID, err)
	}
	return nil
}

// empty removes the log last, so that a session that can't be removed in full stays listed for another try.
func (r Ref) empty() error {
	entries, err := os.ReadDir(r.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.IsDir() {
			if err := os.RemoveAll(r.path(entry.Name())); err != nil {
				return err
			}
		}
	}
	return os.Remove(r.LogPath())
}
