// Package workspace confines file access to the project and the folders that the user added.
package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/filename"
	"cc4u/internal/workspace/journal"
)

// ErrOutside is wrapped by the error for a path that leaves the workspace.
var ErrOutside = errors.New("outside the workspace")

// Workspace is the set of folders that tools may use. It is safe for concurrent use.
type Workspace struct {
	dirs      []string // the root first
	lockedDir string
	tmp       string // what /tmp stands for on Windows, if not for \tmp

	writing  sync.Mutex
	review   func([]Change) ([]Change, error)
	recorder Recorder
	journal  journal.Journal

	mu       sync.RWMutex
	readOnly []string
}

// Open returns the workspace of root and addedDirs, which must all exist. A relative added folder starts at root.
func Open(root string, addedDirs ...string) (*Workspace, error) {
	return OpenWithTmp("", root, addedDirs...)
}

// OpenWithTmp is Open for use beside Git Bash, which calls the folder tmp /tmp.
func OpenWithTmp(tmp, root string, addedDirs ...string) (*Workspace, error) {
	w := &Workspace{recorder: noRecorder{}, tmp: tmp}
	for _, dir := range append([]string{root}, addedDirs...) {
		if len(w.dirs) > 0 {
			dir = w.absolute(dir)
		}
		resolved, err := realPath(dir)
		if err != nil {
			return nil, fmt.Errorf("can't use the folder %s: %w", dir, err)
		}
		info, err := os.Stat(resolved)
		if err != nil {
			return nil, fmt.Errorf("can't use the folder %s: %w", dir, errors.Unwrap(err))
		}
		if !info.IsDir() {
			return nil, fmt.Errorf("%s is not a folder", dir)
		}
		w.dirs = append(w.dirs, resolved)
	}
	w.lockedDir = w.Root()
	return w, nil
}

// Root returns the project's folder: absolute, with links resolved.
func (w *Workspace) Root() string { return w.dirs[0] }

// Dirs returns every writable folder: the root, then the added ones.
func (w *Workspace) Dirs() []string { return slices.Clone(w.dirs) }

// AddReadOnly lets tools read below dir, which need not exist yet.
func (w *Workspace) AddReadOnly(dir string) {
	resolved, err := realPath(dir)
	if err != nil {
		return // a loop of links holds nothing to read
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Contains(w.readOnly, resolved) {
		w.readOnly = append(w.readOnly, resolved)
	}
}

// ResolveRead returns where path really is, if tools may read there.
// A relative path starts at the root. The file need not exist.
func (w *Workspace) ResolveRead(path string) (string, error) {
	abs, _, err := w.resolve(path)
	return abs, err
}

// ResolveWrite is ResolveRead for a file that is to be changed or made.
func (w *Workspace) ResolveWrite(path string) (string, error) {
	abs, writable, err := w.resolve(path)
	if err == nil && !writable {
		return "", fmt.Errorf("%s is %w and can only be read; write below %s", path, ErrOutside, w.Root())
	}
	return abs, err
}

// ResolveEntry is ResolveWrite for something that is to be moved or removed, or the place it moves to.
// The last part of path stays as it is spelt, and is not followed if it is a link.
func (w *Workspace) ResolveEntry(path string) (string, error) {
	named := w.absolute(path)
	dir, err := w.ResolveWrite(filepath.Dir(named))
	abs := filepath.Join(dir, filename.OnDisk(dir, filepath.Base(named)))
	if err == nil && anyContains(w.dirs, abs) && !strings.ContainsRune(path, 0) {
		return longName(abs), nil
	}
	if _, err := w.ResolveWrite(path); err != nil {
		return "", err
	}
	return "", fmt.Errorf("%s is a top folder of the workspace, or a link to it from outside; name something in it", path)
}

func (w *Workspace) resolve(path string) (abs string, writable bool, err error) {
	if strings.ContainsRune(path, 0) {
		return "", false, fmt.Errorf("the path %q holds a NUL character; send it again without", path)
	}
	w.mu.RLock()
	readable := slices.Concat(w.dirs, w.readOnly)
	w.mu.RUnlock()

	named := w.absolute(path)
	if onForeignShare(readable, named) {
		return "", false, w.outside(path)
	}
	if abs, err = realPath(named); err != nil {
		return "", false, fmt.Errorf("can't follow %s: %w", path, err)
	}
	switch {
	case anyContains(readable, abs):
		return abs, anyContains(w.dirs, abs), nil
	case filename.Compose(abs) != filename.Compose(named) && anyContains(readable, named):
		return "", false, w.outside(fmt.Sprintf("%s leads through a link to %s, which", path, abs))
	default:
		return "", false, w.outside(path)
	}
}

func (w *Workspace) outside(subject string) error {
	return fmt.Errorf("%s is %w; use a path below %s, or ask the user to add that folder", subject, ErrOutside, w.Root())
}

// Rel returns abs for display: with forward slashes, and relative if it is below the root.
func (w *Workspace) Rel(abs string) string {
	if rel, ok := below(w.Root(), abs); ok {
		abs = rel
	}
	return filepath.ToSlash(abs)
}

func anyContains(dirs []string, path string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool {
		_, ok := below(dir, path)
		return ok
	})
}

// below leaves it to IsLocal to refuse Windows' device names and alternate data streams too.
func below(dir, path string) (rel string, ok bool) {
	rel, err := filepath.Rel(dir, path)
	return rel, err == nil && filepath.IsLocal(rel)
}
