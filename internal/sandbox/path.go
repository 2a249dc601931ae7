package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxLinks is how many symbolic links Linux follows in one path.
const maxLinks = 40

// follow resolves an absolute path that need not exist, and also returns the links that it went through.
func follow(path string) (resolved string, links []string) {
	const separator = string(filepath.Separator)
	resolved = separator
	for names := strings.Split(path, separator); len(names) > 0; {
		next := filepath.Join(resolved, names[0])
		names = names[1:]
		target, err := os.Readlink(next)
		if err != nil || len(links) == maxLinks {
			resolved = next
			continue
		}
		links = append(links, next)
		if names = append(strings.Split(target, separator), names...); filepath.IsAbs(target) {
			resolved = separator
		}
	}
	return resolved, links
}

func resolve(path string) string {
	resolved, _ := follow(path)
	return resolved
}

func resolveAll(paths []string) []string {
	resolved := make([]string, len(paths))
	for i, path := range paths {
		resolved[i] = resolve(path)
	}
	return resolved
}

// within reports whether path is one of the folders, or in one.
func within(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		rel, err := filepath.Rel(folder, path)
		return err == nil && filepath.IsLocal(rel)
	})
}

// outermost drops the paths that are in another, and sorts the rest.
func outermost(paths []string) (kept []string) {
	for _, path := range slices.Sorted(slices.Values(paths)) {
		if !within(path, kept...) {
			kept = append(kept, path)
		}
	}
	return kept
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// isFolder is false for a link to one.
func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}
