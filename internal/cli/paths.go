package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// startOf returns the folder where relative paths start: dir or, if the first is only found there, the project, as other commands print them.
func startOf(dir, projectRoot string, typed ...string) string {
	if !slices.ContainsFunc(typed, func(path string) bool { return belongsTo(dir, path) }) && matches(projectRoot, typed[0]) != nil {
		return projectRoot
	}
	return dir
}

// belongsTo needs no match for a wildcard, or * in an empty folder would stand for the whole project.
func belongsTo(dir, typed string) bool {
	if !hasWildcard(typed) {
		return anchor(dir, typed) != typed && matches(dir, typed) != nil
	}
	top, _, _ := strings.Cut(filepath.ToSlash(typed), "/")
	return hasWildcard(top) || matches(dir, top) != nil
}

// anchor starts a relative path at a folder.
func anchor(start, path string) string {
	if strings.TrimSpace(path) == "" || os.IsPathSeparator(path[0]) || filepath.VolumeName(path) != "" {
		return path
	}
	return start + string(filepath.Separator) + path // Join would drop a final slash
}

// expand anchors the paths, and fills in their wildcards, which cmd and PowerShell leave to the program.
func expand(start string, typed []string) (paths []string, err error) {
	for _, path := range typed {
		if !hasWildcard(path) {
			paths = append(paths, anchor(start, path))
		} else if found := matches(start, path); found != nil {
			paths = append(paths, found...)
		} else {
			return nil, fmt.Errorf("%s does not exist, and matches nothing", path)
		}
	}
	return paths, nil
}

func hasWildcard(path string) bool { return strings.ContainsAny(path, "*?") }

// matches returns what a typed path stands for, in order. Only * and ? are special, since [Old] is a common name.
// As in a shell, they pass over hidden files.
func matches(start, typed string) (paths []string) {
	whole := anchor(start, typed)
	if _, err := os.Lstat(whole); err == nil {
		return []string{whole}
	}
	wildcard := strings.IndexAny(typed, "*?")
	if wildcard < 0 {
		return nil
	}
	cut := strings.LastIndex(filepath.ToSlash(typed[:wildcard]), "/") + 1
	folder, pattern := anchor(start, typed[:cut]+"."), filepath.ToSlash(filepath.Clean(typed[cut:]))
	pattern = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(pattern)
	wantsFolders := os.IsPathSeparator(typed[len(typed)-1])
	// Glob fails only for a bad pattern, and this one is escaped.
	names, _ := doublestar.Glob(os.DirFS(folder), pattern, doublestar.WithCaseInsensitive(), doublestar.WithNoHidden(), doublestar.WithNoFollow())
	for _, name := range slices.Sorted(slices.Values(names)) {
		path := filepath.Join(folder, name)
		if info, err := os.Lstat(path); err == nil && name != "." && (info.IsDir() || !wantsFolders) {
			paths = append(paths, path)
		}
	}
	return paths
}
