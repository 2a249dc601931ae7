package txn

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// Plan is all that a transaction will write.
type Plan struct {
	Files         []File // only those that change
	Before, After *model.Snapshot
}

// File is one that a plan writes.
type File struct {
	Path          string
	From          string       // where it was, if it moves
	Old, Data     []byte       // Old is nil for a new file
	Before, After *scene.Asset // Before is nil for a new file, and both for one that was never opened as a draft
}

// Paths names every file that the plan touches.
func (p *Plan) Paths() []string {
	paths := make([]string, len(p.Files))
	for i, f := range p.Files {
		paths[i] = f.Path
	}
	return paths
}

// RequireUnchanged refuses if a file on disk is no longer as it was read, or one has appeared where the plan makes one.
// A lock keeps out other runs of cc4u, but not the Editor.
func (p *Plan) RequireUnchanged() error {
	for _, f := range p.Files {
		if !f.isAsRead(p.Before.Abs(cmp.Or(f.From, f.Path))) {
			return fmt.Errorf("%s changed while it was being edited, so nothing was written; try again", f.Path)
		}
	}
	return nil
}

func (f File) isAsRead(abs string) bool {
	if f.Old == nil {
		_, err := os.Lstat(abs)
		return errors.Is(err, fs.ErrNotExist)
	}
	file, err := os.Open(abs)
	if err != nil {
		return false
	}
	defer file.Close()
	rest := expected(project.Text(f.Old))
	_, err = io.Copy(&rest, file)
	return err == nil && rest == ""
}

// expected is a writer that takes only this text, so that a large file is compared without a second copy in memory.
type expected string

func (e *expected) Write(data []byte) (int, error) {
	if len(data) > len(*e) || string(*e)[:len(data)] != string(data) {
		return 0, errors.New("the text differs")
	}
	*e = (*e)[len(data):]
	return len(data), nil
}
