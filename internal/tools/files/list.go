package files

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/search"
)

// skippedNote goes with an empty result, which could otherwise pass for proof that nothing exists.
const skippedNote = "git-ignored and Unity-generated folders were skipped; to look in one, pass it as path"

// list returns the files to search at abs, a file or a folder. A nil glob selects all.
func (c Config) list(ctx context.Context, abs string, glob *search.Glob) ([]string, error) {
	info, err := c.Workspace.Stat(abs)
	if err != nil {
		return nil, err
	}
	dir, paths := filepath.Dir(abs), []string{abs}
	if info.IsDir() {
		dir = abs
		if paths, err = search.Files(ctx, dir, c.Workspace.Root()); err != nil {
			return nil, fmt.Errorf("can't list %s: %w", c.Workspace.Rel(abs), err)
		}
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is a pipe, socket or device; name a regular file or a folder", c.Workspace.Rel(abs))
	}
	// Models write a glob from the searched folder or from the project's root, so either will do.
	fromRoot := dir != c.Workspace.Root()
	selected := func(file string) bool {
		rel := strings.TrimPrefix(filepath.ToSlash(file[len(dir):]), "/")
		if fromRoot {
			return glob.Match(rel, c.Workspace.Rel(file))
		}
		return glob.Match(rel)
	}
	return slices.DeleteFunc(paths, func(file string) bool {
		return glob != nil && !selected(file) || c.Hides != nil && c.Hides(file)
	}), nil
}
