package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cc4u/internal/nearest"
	"cc4u/internal/search"
)

// A mistyped path must not cost a walk of a whole disk. What was found by then is offered.
const (
	maxLookTime  = 2 * time.Second
	maxLookFiles = 200_000
)

// MissingError is the error for a path where nothing is.
type MissingError struct {
	Path   string // for display
	Advice string
}

func (e *MissingError) Error() string { return e.Path + " does not exist; " + e.Advice }
func (e *MissingError) Unwrap() error { return fs.ErrNotExist }

// OfferNearest adds the paths like the typed one to an error which says that it is missing, or outside
// the workspace, as an invented /path/to/Tank.cs is. Hides, which may be nil, tells the files not to name.
func (w *Workspace) OfferNearest(ctx context.Context, err error, typed string, hides func(abs string) bool) error {
	missing, isMissing := errors.AsType[*MissingError](err)
	if !isMissing && !errors.Is(err, ErrOutside) {
		return err
	}
	paths := w.Nearest(ctx, typed, hides)
	if !isMissing { // it may be a real file, for which a merely similar name is no stand-in
		name := path.Base(strings.ReplaceAll(typed, `\`, "/"))
		paths = slices.DeleteFunc(paths, func(other string) bool {
			return !strings.EqualFold(path.Base(other), name) || other == w.Rel(w.absolute(typed))
		})
	}
	switch {
	case len(paths) == 0:
		return err
	case isMissing:
		return fmt.Errorf("%s does not exist%s", missing.Path, nearest.Offer(paths))
	}
	return fmt.Errorf("%w%s", err, nearest.Offer(paths))
}

// Nearest returns the paths like a typed one, for display.
func (w *Workspace) Nearest(ctx context.Context, typed string, hides func(abs string) bool) []string {
	return nearest.Paths(typed, w.candidates(ctx, typed, hides))
}

// candidates returns the files that a search would find, those beside the typed path, and the folders of both.
func (w *Workspace) candidates(ctx context.Context, typed string, hides func(abs string) bool) (paths []string) {
	ctx, cancel := context.WithTimeout(ctx, maxLookTime)
	defer cancel()
	files, _ := search.Files(ctx, w.Root(), w.Root())
	wantsMeta := strings.EqualFold(path.Ext(typed), ".meta")
	files = slices.DeleteFunc(append(w.filesBeside(typed), files...), func(file string) bool { return !wantsMeta && strings.HasSuffix(file, ".meta") })

	folders := map[string]bool{w.Root(): true}
	for _, file := range files[:min(len(files), maxLookFiles)] {
		if hides != nil && hides(file) {
			continue
		}
		paths = append(paths, w.Rel(file))
		for dir := filepath.Dir(file); !folders[dir] && strings.HasPrefix(dir, w.Root()+separator); dir = filepath.Dir(dir) {
			folders[dir], paths = true, append(paths, w.Rel(dir))
		}
	}
	return paths
}

// filesBeside reaches into an ignored or added folder, if the path names one.
func (w *Workspace) filesBeside(typed string) (files []string) {
	dir, err := w.ResolveRead(filepath.Dir(typed))
	if err != nil {
		return nil
	}
	entries, _ := os.ReadDir(dir) // it may be missing too
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}
