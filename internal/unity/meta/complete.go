package meta

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/workspace"
)

// Complete returns the changes, and a new .meta file for each asset and folder that they would leave
// without one. A file that was there before gets none: its GUID may be lost, and a new one would hide that.
func Complete(workspaceRoot string, changes []workspace.Change) []workspace.Change {
	var arrivals []arrival
	for _, change := range changes {
		arrivals = append(arrivals, arrivalsOf(workspaceRoot, change)...)
	}
	arriving := map[string]bool{}
	for _, a := range arrivals {
		arriving[strings.ToLower(a.abs)] = true
	}
	changes = slices.Clone(changes)
	for _, a := range arrivals {
		if key := strings.ToLower(a.abs + project.MetaExt); needsMeta(a.name) && !arriving[key] && metaOf(a.abs) == "" {
			arriving[key] = true
			changes = append(changes, workspace.Change{Path: a.abs + project.MetaExt, Data: New(a.isDir)})
		}
	}
	return changes
}

// arrival is a file or folder that a change adds where Unity sees it.
type arrival struct {
	abs, name string
	isDir     bool
}

func arrivalsOf(workspaceRoot string, change workspace.Change) (arrivals []arrival) {
	if change.Remove || change.From == "" && exists(change.Path) {
		return nil
	}
	s := siteOf(context.Background(), workspaceRoot, spell(workspaceRoot, change.Path))
	for dir := filepath.Dir(change.Path); !exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		arrivals = append(arrivals, arrival{dir, s.name(spell(workspaceRoot, dir)), true})
	}
	name := s.name(spell(workspaceRoot, change.Path))
	if change.From == "" || name == "" {
		return append(arrivals, arrival{change.Path, name, false})
	}
	_ = filepath.WalkDir(change.From, func(path string, entry fs.DirEntry, _ error) error { // Apply reports what isn't there
		switch rest := path[len(change.From):]; {
		case entry == nil:
		case rest == "" || !project.Ignored(entry.Name()):
			arrivals = append(arrivals, arrival{change.Path + rest, name + filepath.ToSlash(rest), isDir(path)})
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
	return arrivals
}
