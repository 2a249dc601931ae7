package brief

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
)

// The walk's bounds count work, not time, so that a project always gets the same brief.
const (
	maxFolders = 80
	maxEntries = 2000
)

// assemblies names the assembly definitions after their files, the shallowest first.
func assemblies(p *project.Project) (names []string, complete bool) {
	queue := []string{filepath.Join(p.Root, "Assets"), filepath.Join(p.Root, "Packages")}
	seen := 0
	for folders := 0; len(queue) > 0; folders++ {
		if folders == maxFolders || seen >= maxEntries {
			return names, false
		}
		dir := queue[0]
		entries := list(dir, maxEntries-seen)
		queue, seen = queue[1:], seen+len(entries)
		for _, entry := range entries {
			switch name := entry.Name(); {
			case project.Ignored(name):
			case entry.IsDir():
				queue = append(queue, filepath.Join(dir, name))
			case project.Ext(name) == ".asmdef":
				names = append(names, strings.TrimSuffix(name, filepath.Ext(name)))
			}
		}
	}
	return names, seen < maxEntries
}

// list is os.ReadDir with a limit, for a folder of a hundred thousand sprites.
func list(dir string, limit int) []os.DirEntry {
	folder, err := os.Open(dir + string(filepath.Separator)) // the separator refuses a pipe, which would block
	if err != nil {
		return nil
	}
	defer folder.Close()
	entries, _ := folder.ReadDir(limit)
	slices.SortFunc(entries, func(x, y os.DirEntry) int { return strings.Compare(x.Name(), y.Name()) })
	return entries
}
