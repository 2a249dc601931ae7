package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"cc4u/internal/atomicfile"
)

// Change is one step of Apply: a move if From is set, a removal if Remove is, and otherwise a write of Data.
type Change struct {
	Path   string // absolute
	Data   []byte
	From   string // a file, link or folder to move to Path, where nothing may be
	Remove bool   // a file, a link or a whole folder
}

// Review sets the hook that sees each Apply before anything is touched, and returns the changes
// to make instead, or refuses. It must not call Apply.
func (w *Workspace) Review(review func(changes []Change) ([]Change, error)) { w.review = review }

// WriteFile makes or replaces a file that ResolveWrite returned, and any folders above it.
func (w *Workspace) WriteFile(abs string, data []byte) error {
	return w.Apply(Change{Path: abs, Data: data})
}

// Apply makes the changes in order, with any folders that they need.
// Every change to a file in the workspace goes through here.
func (w *Workspace) Apply(changes ...Change) (err error) {
	if w.review != nil {
		if changes, err = w.review(changes); err != nil {
			return err
		}
	}
	for _, c := range changes {
		if err := w.apply(c); err != nil {
			return err
		}
	}
	return nil
}

func (w *Workspace) apply(c Change) error {
	if c.From == "" && !c.Remove {
		return w.write(c.Path, c.Data)
	}
	if err := w.checkUnmoved(c.Path, w.ResolveEntry); err != nil {
		return err
	}
	there, err := os.Lstat(c.Path)
	if c.Remove {
		if err != nil {
			return w.failure("remove", c.Path, err)
		}
		return os.RemoveAll(c.Path)
	}
	if err := w.checkUnmoved(c.From, w.ResolveEntry); err != nil {
		return err
	}
	from, err := os.Lstat(c.From)
	if err != nil {
		return w.failure("move", c.From, err)
	}
	if there != nil && (!strings.EqualFold(c.From, c.Path) || !os.SameFile(from, there)) {
		return fmt.Errorf("%s already exists; choose another name, or delete it first", w.Rel(c.Path))
	}
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o777); err != nil {
		return w.failure("make the folder of", c.Path, err)
	}
	return os.Rename(c.From, c.Path)
}

func (w *Workspace) write(abs string, data []byte) error {
	if err := w.checkUnmoved(abs, w.ResolveWrite); err != nil {
		return err
	}
	if info, err := os.Stat(abs); err == nil {
		if err := w.checkRegular(abs, info); err != nil {
			return err
		}
		// A rename would succeed, and go behind the back of Perforce or Unity Version Control.
		if info.Mode()&0o200 == 0 {
			return fmt.Errorf("%s is read-only; check it out of version control (such as p4 edit), or ask the user to", w.Rel(abs))
		}
	}
	if err := os.MkdirAll(filepath.Dir(abs), 0o777); err != nil {
		return w.failure("make the folder of", abs, err)
	}
	if err := atomicfile.Write(abs, data, 0o666); err != nil {
		return w.failure("write", abs, err)
	}
	return nil
}
