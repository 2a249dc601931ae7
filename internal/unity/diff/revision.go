package diff

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/revision"
)

// Scope narrows Since.
type Scope struct {
	Paths []string              // files and folders of the project; none means all
	Hides func(abs string) bool // files not to read or name; may be nil
}

// Since compares the project as it was at a git revision with the snapshot. Changes come by file.
func Since(ctx context.Context, now *project.Snapshot, rev string, scope Scope) ([]Change, error) {
	contents, err := revision.Changes(ctx, now.Project, rev)
	if err != nil {
		return nil, err
	}
	h := newHistory(now, contents, scope.Hides)
	for _, wanted := range scope.Paths {
		if !h.knows(wanted) {
			return nil, fmt.Errorf("the project has no %s, now or at %s", wanted, rev)
		}
	}
	var changes []Change
	for _, file := range h.assets {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		origin, moved := h.origins[file]
		if !moved {
			origin = file
		}
		if !h.vacated[file] && (scope.covers(file) || scope.covers(origin)) {
			changes = append(changes, h.compare(origin, file)...)
		}
	}
	return changes, nil
}

// Locate makes one of Scope.Paths from a name relative to dir, or else to the project. It need not exist any more.
func Locate(snapshot *project.Snapshot, dir, name string) (string, error) {
	abs := filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if !filepath.IsAbs(abs) {
		first, _, _ := strings.Cut(filepath.ToSlash(abs), "/")
		if _, err := os.Stat(filepath.Join(dir, first)); err != nil && slices.Contains(topFolders, first) {
			dir = snapshot.Project.Root
		}
		abs = filepath.Join(dir, abs)
	}
	if path, inside := snapshot.Rel(abs); inside {
		return path, nil
	}
	return "", fmt.Errorf("%s is outside the Unity project at %s", name, snapshot.Project.Root)
}

var topFolders = []string{"Assets", "Packages", "ProjectSettings"}

func (s Scope) covers(file string) bool {
	return len(s.Paths) == 0 || slices.ContainsFunc(s.Paths, func(wanted string) bool { return holds(wanted, file) })
}

// holds takes any letter case, as Windows and macOS would, and a .meta file for its asset.
func holds(folder, file string) bool {
	return folder == "." || strings.HasPrefix(strings.ToLower(file)+"/", strings.ToLower(assetOf(folder))+"/")
}

func assetOf(file string) string {
	if project.IsMeta(file) {
		return file[:len(file)-len(metaSuffix)]
	}
	return file
}
