package diff

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/revision"
)

// Scope narrows Since.
type Scope struct {
	Until string                // a revision that stands in for the working tree; may be empty
	Paths []string              // files and folders, as typed; none means all
	Dir   string                // the absolute folder from which they are tried first; may be empty
	Hides func(abs string) bool // files not to read or name; may be nil
}

// Since compares the project as it was at a git revision with the snapshot. Changes come by file.
func Since(ctx context.Context, now *model.Snapshot, rev string, scope Scope) ([]Change, error) {
	now, contents, err := endsOf(ctx, now, rev, scope.Until)
	if err != nil {
		return nil, err
	}
	h := newHistory(now.Snapshot, contents, scope.Hides)
	scope.Paths = slices.Clone(scope.Paths)
	for i, name := range scope.Paths {
		if scope.Paths[i], err = locate(h, now, scope.Dir, name); errors.Is(err, project.ErrNoAsset) {
			return nil, fmt.Errorf("the project has no %s, now or at %s%s", name, rev, now.Offer(name))
		} else if err != nil {
			return nil, err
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

// endsOf returns the later end of a comparison, and what the earlier one has otherwise.
func endsOf(ctx context.Context, now *model.Snapshot, since, until string) (*model.Snapshot, map[string][]byte, error) {
	if until == "" {
		contents, err := revision.Changes(ctx, now.Project, since)
		return now, contents, err
	}
	later, err := revision.Changes(ctx, now.Project, until)
	if err != nil {
		return nil, nil, err
	}
	for path, data := range later {
		if data != nil && len(data) == 0 { // art, which is not read, must still differ from its earlier version
			later[path] = []byte{0}
		}
	}
	contents, err := revision.Between(ctx, now.Project, since, until)
	return now.With(later), contents, err
}

// locate asks the history first: a path need not exist any more.
func locate(h *history, now *model.Snapshot, dir, name string) (string, error) {
	spellings := now.Spellings(dir, name)
	if len(spellings) == 0 {
		return "", fmt.Errorf("%s is outside the Unity project at %s", name, now.Project.Root)
	}
	if i := slices.IndexFunc(spellings, h.knows); i >= 0 {
		return spellings[i], nil
	}
	return now.LocateScope(dir, name)
}

func (s Scope) covers(file string) bool {
	return len(s.Paths) == 0 || slices.ContainsFunc(s.Paths, func(wanted string) bool { return holds(wanted, file) })
}

// holds takes any letter case, as Windows and macOS would, and a .meta file for its asset.
func holds(folder, file string) bool {
	return folder == "." || project.IsWithin(strings.ToLower(file), strings.ToLower(project.AssetOf(folder)))
}
