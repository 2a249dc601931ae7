package watch

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"cc4u/internal/search"
)

// Beyond either limit Sources gives up for good, as it must in a home folder.
const (
	MaxSources  = 20_000
	maxListTime = 3 * time.Second
)

// Sources follows the files of a folder that Git doesn't ignore. It is for one goroutine at a time.
type Sources struct {
	root   string
	except []string
	stamps map[string]Stamp // nil once it has given up
}

// NewSources takes the first look. It leaves out the folders in except.
func NewSources(ctx context.Context, root string, except ...string) *Sources {
	s := &Sources{root: root, except: except, stamps: map[string]Stamp{}}
	if s.surrounds(root) {
		s.exceptIgnored(ctx)
	}
	s.Changes(ctx)
	return s
}

// Changes returns the files that changed since the last look, by path.
func (s *Sources) Changes(ctx context.Context) (changes []Change) {
	if s.stamps == nil {
		return nil
	}
	started := time.Now()
	ctx, cancel := context.WithTimeout(ctx, maxListTime)
	defer cancel()
	paths := s.list(ctx, s.root)
	if ctx.Err() != nil || len(paths) > MaxSources {
		s.stamps = nil
		return nil
	}
	stamps := make(map[string]Stamp, len(paths))
	for _, path := range paths {
		info, err := os.Lstat(path)
		if err != nil {
			continue
		}
		stamp := stampOf(info)
		old, known := s.stamps[path]
		switch changed := stamp.follow(old, started, func() string { return path }); {
		case !known:
			changes = append(changes, Change{Path: path, New: new(stamp)})
		case changed:
			changes = append(changes, Change{Path: path, Old: new(old), New: new(stamp)})
		}
		stamps[path] = stamp
		delete(s.stamps, path)
	}
	for path, old := range s.stamps {
		if _, err := os.Lstat(path); err != nil { // or else it is only ignored now
			changes = append(changes, Change{Path: path, Old: &old})
		}
	}
	s.stamps = stamps
	sortByPath(changes)
	return changes
}

// list goes by hand through the folders that hold an exception, so as never to walk that.
func (s *Sources) list(ctx context.Context, dir string) (paths []string) {
	switch {
	case slices.ContainsFunc(s.except, func(except string) bool { return within(except, dir) }):
		return nil
	case !s.surrounds(dir):
		paths, _ = search.Files(ctx, dir, s.root)
		return paths
	}
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		switch path := filepath.Join(dir, e.Name()); {
		case e.Name() == ".git" || slices.Contains(s.except, path):
		case e.IsDir():
			paths = append(paths, s.list(ctx, path)...)
		case e.Type().IsRegular():
			paths = append(paths, path)
		}
	}
	return paths
}

func (s *Sources) surrounds(dir string) bool {
	return slices.ContainsFunc(s.except, func(except string) bool { return within(dir, except) && !within(except, dir) })
}

// exceptIgnored learns from one full listing what Git ignores in the folders that list goes through by hand.
func (s *Sources) exceptIgnored(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, maxListTime)
	defer cancel()
	paths, _ := search.Files(ctx, s.root, s.root)
	listed := map[string]bool{}
	for _, path := range paths {
		for ; !listed[path] && len(path) > len(s.root); path = filepath.Dir(path) {
			listed[path] = true
		}
	}
	var ignored []string
	for dirs := []string{s.root}; len(dirs) > 0; dirs = dirs[1:] {
		entries, _ := os.ReadDir(dirs[0])
		for _, e := range entries {
			if path := filepath.Join(dirs[0], e.Name()); s.surrounds(path) {
				dirs = append(dirs, path)
			} else if !listed[path] {
				ignored = append(ignored, path)
			}
		}
	}
	s.except = slices.Concat(s.except, ignored)
}
