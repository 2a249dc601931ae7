package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// OpenFile opens a regular file that ResolveRead returned. A missing one gives an fs.ErrNotExist.
func (w *Workspace) OpenFile(abs string) (*os.File, error) {
	// Opening a pipe would wait for a writer, so look first.
	info, err := w.Stat(abs)
	if err != nil {
		return nil, err
	}
	if err := w.checkRegular(abs, info); err != nil {
		return nil, err
	}
	f, err := os.Open(abs)
	if err != nil {
		return nil, w.failure("open", abs, err)
	}
	return f, nil
}

// Stat describes a file or folder that ResolveRead returned. A missing one gives an fs.ErrNotExist.
func (w *Workspace) Stat(abs string) (fs.FileInfo, error) {
	if err := w.checkUnmoved(abs, w.ResolveRead); err != nil {
		return nil, err
	}
	info, err := os.Stat(abs)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &MissingError{w.Rel(abs), "find the right path with glob"}
	}
	if err != nil {
		return nil, w.failure("open", abs, err)
	}
	return info, nil
}

// checkUnmoved catches a link that appeared after the path was resolved and approved.
func (w *Workspace) checkUnmoved(abs string, resolve func(string) (string, error)) error {
	now, err := resolve(abs)
	if err != nil {
		return err
	}
	if rel, _ := below(abs, now); rel != "." {
		return fmt.Errorf("%s now leads to %s; send the call again", w.Rel(abs), w.Rel(now))
	}
	return nil
}

func (w *Workspace) checkRegular(abs string, info fs.FileInfo) error {
	switch {
	case info.IsDir():
		return fmt.Errorf("%s is a folder; name a file, or list its files with glob", w.Rel(abs))
	case info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0:
		return fmt.Errorf("%s is a pipe, socket or device; name a regular file", w.Rel(abs))
	}
	return nil
}

func (w *Workspace) failure(verb, abs string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("can't %s %s: %w; check the path, and tell the user if it is right", verb, w.Rel(abs), err)
}
