package show

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
)

// Locate returns the project's path for a name as people type it: absolute, or relative to dir or to the project,
// with either kind of slash; or in any letter case the end of exactly one path.
func Locate(s *project.Snapshot, dir, name string) (string, error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	abs := filepath.FromSlash(name)
	if !filepath.IsAbs(abs) {
		abs = filepath.Join(dir, abs)
	}
	if rel, ok := s.Rel(abs); ok && s.Exists(rel) {
		return rel, nil
	}
	if s.Exists(name) {
		return name, nil
	}
	var matches []string
	for _, entry := range s.OwnEntries() {
		if strings.HasSuffix(strings.ToLower("/"+entry.Path), strings.ToLower("/"+name)) {
			matches = append(matches, entry.Path)
		}
	}
	switch slices.Sort(matches); len(matches) {
	case 0:
		return "", fmt.Errorf("the project has no asset %s; give its path, such as Assets/Scenes/Main.unity", name)
	case 1:
		return matches[0], nil
	}
	return "", fmt.Errorf("%d assets are called %s; use one of %s", len(matches), name, strings.Join(matches[:min(len(matches), 8)], ", "))
}
