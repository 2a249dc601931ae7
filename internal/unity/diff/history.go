package diff

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

// moment is the project at one end of the comparison.
type moment struct {
	*model.Snapshot
	hides func(abs string) bool
}

// newMoment keeps a hidden prefab's values from showing through its instances.
func newMoment(files *project.Snapshot, hides func(string) bool) *moment {
	return &moment{model.New(files.Hiding(hides)), hides}
}

func (m *moment) isHidden(file string) bool { return m.hides != nil && m.hides(m.Abs(file)) }

func (m *moment) version(file string) (Version, error) {
	data, err := m.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return Version{file, data, m.Snapshot}, err
}

func (m *moment) isFolder(file string) bool {
	entry, _ := m.Entry(file)
	return entry.IsDir
}

// history is what differs between two moments.
type history struct {
	before, after *moment
	differs       map[string]bool   // files
	assets        []string          // that differ, or whose .meta file does; sorted
	busy          map[string]bool   // folders with one of those below
	origins       map[string]string // of moved assets, by their new paths
	vacated       map[string]bool   // their old paths
}

func newHistory(now *project.Snapshot, contents map[string][]byte, hides func(string) bool) *history {
	h := &history{
		before: newMoment(now.With(contents), hides), after: newMoment(now, hides),
		differs: map[string]bool{}, busy: map[string]bool{}, origins: map[string]string{}, vacated: map[string]bool{},
	}
	assets := map[string]bool{}
	for file := range contents {
		// Git names an embedded package by its folder, and Unity by its name.
		file = now.UnityPath(file)
		top, _, _ := strings.Cut(file, "/")
		if slices.Contains([]string{"Assets", "Packages", "ProjectSettings"}, top) && !h.after.isHidden(file) && !h.after.isHidden(project.AssetOf(file)) {
			h.differs[file], assets[project.AssetOf(file)] = true, true
		}
	}
	h.assets = slices.Sorted(maps.Keys(assets))
	for _, file := range h.assets {
		for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
			h.busy[dir] = true
		}
		guid, _ := now.GUIDOf(file)
		origin, known := h.before.PathOf(guid)
		if _, stays := now.GUIDOf(origin); known && assets[origin] && !stays && !h.before.Exists(file) {
			h.origins[file], h.vacated[origin] = origin, !now.Exists(origin) || h.after.isFolder(origin)
		}
	}
	return h
}

func (h *history) knows(wanted string) bool {
	_, err := os.Stat(h.after.Abs(wanted))
	return err == nil || slices.ContainsFunc(h.assets, func(file string) bool { return holds(wanted, file) })
}

// compare tells of an asset and its .meta file. What follows from another change goes unsaid.
func (h *history) compare(origin, file string) (changes []Change) {
	isFolder := h.before.isFolder(origin) || h.after.isFolder(file)
	withItsFolder := path.Base(origin) == path.Base(file) && h.origins[path.Dir(file)] == path.Dir(origin)
	if origin != file && !withItsFolder {
		changes = append(changes, Change{File: file}.as(Moved, origin, file))
	}
	var content []Change
	if !isFolder {
		content = h.files(origin, file)
	}
	meta := h.files(origin+project.MetaExt, file+project.MetaExt)
	if cameOrWent(meta) && (cameOrWent(content) && content[0].Kind == meta[0].Kind || h.busy[file] && h.before.Exists(origin) != h.after.Exists(file)) {
		meta = nil
	}
	return slices.Concat(changes, content, meta)
}

func cameOrWent(changes []Change) bool {
	return len(changes) == 1 && changes[0].isOfFile() && (changes[0].Kind == Added || changes[0].Kind == Removed)
}

func (h *history) files(origin, file string) []Change {
	if !h.differs[file] {
		return nil
	}
	before, beforeErr := h.before.version(origin)
	after, afterErr := h.after.version(file)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return []Change{{File: file, Kind: Unreadable, Note: err.Error()}}
	}
	if origin != file && len(before.Data) == 0 { // moved art, whose old content is not read
		return nil
	}
	return Files(before, after)
}
