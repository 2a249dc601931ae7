package project

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"
)

// With returns the same project with these files replaced or added, or removed where the value is nil.
// A path may also be the one on disk, relative to the project, as version control names a package's files.
// A folder goes with its last file. The set of packages stays as it is.
func (s *Snapshot) With(changes map[string][]byte) *Snapshot {
	next := *s
	next.changes = make(map[string][]byte, len(s.changes)+len(changes))
	maps.Copy(next.changes, s.changes)
	indexed := map[string][]byte{}
	for name, data := range changes {
		name = s.UnityPath(name)
		next.changes[name] = data
		if _, rest, ok := mountOf(s.layout.own, name); ok && rest != "" && !slices.ContainsFunc(strings.Split(rest, "/"), Ignored) {
			indexed[name] = data
		}
	}
	if s.onlyRewrites(indexed) {
		return &next
	}
	changed := func(name string) bool { _, ok := indexed[name]; return ok }
	files := listing{
		assets:   slices.DeleteFunc(slices.Clone(s.own.assets), func(a asset) bool { return changed(a.path) }),
		metas:    slices.DeleteFunc(slices.Clone(s.own.metas), func(m meta) bool { return changed(m.path) }),
		problems: s.own.problems,
	}
	touched := map[string]bool{} // folders
	for name, data := range indexed {
		s.markFolders(name, touched)
		switch {
		case data == nil:
		case IsMeta(name):
			files.metas = append(files.metas, readMeta(name, data))
		default:
			files.assets = append(files.assets, asset{path: name})
		}
	}
	files.assets = s.settleFolders(files, touched)
	return next.holding(files)
}

// onlyRewrites reports whether changes leave the list of files, and their GUIDs, as they are.
func (s *Snapshot) onlyRewrites(changes map[string][]byte) bool {
	for name, data := range changes {
		if e := s.own.byPath[name]; data == nil || e == nil || e.IsDir || IsMeta(name) {
			return false
		}
	}
	return true
}

// Differences returns the files that may differ between two snapshots, sorted. That is known only if both come from one scan.
func (s *Snapshot) Differences(other *Snapshot) (paths []string, known bool) {
	if s.layout != other.layout {
		return nil, false
	}
	for path, data := range s.changes {
		if theirs, ok := other.changes[path]; !ok || (data == nil) != (theirs == nil) || !bytes.Equal(data, theirs) {
			paths = append(paths, path)
		}
	}
	for path := range other.changes {
		if _, ok := s.changes[path]; !ok {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths, true
}

// UnityPath returns Unity's name for a path that With takes.
func (s *Snapshot) UnityPath(name string) string {
	if path, ok := s.Rel(s.Project.abs(name)); ok {
		return path
	}
	return name
}

// markFolders marks the folders between a file and its mount.
func (s *Snapshot) markFolders(name string, marks map[string]bool) {
	m, _, _ := mountOf(s.layout.own, name)
	for dir := path.Dir(name); len(dir) > len(m.path) && !marks[dir]; dir = path.Dir(dir) {
		marks[dir] = true
	}
}

// settleFolders returns the assets with just those of the touched folders that now hold something or have a .meta file.
func (s *Snapshot) settleFolders(files listing, touched map[string]bool) []asset {
	assets := slices.DeleteFunc(files.assets, func(a asset) bool { return a.isDir && touched[a.path] })
	kept := map[string]bool{}
	for _, a := range assets {
		s.markFolders(a.path, kept)
	}
	for _, m := range files.metas {
		s.markFolders(m.path, kept)
		if m.ofFolder {
			kept[m.assetPath()] = true
		}
	}
	for dir := range touched {
		if kept[dir] {
			assets = append(assets, asset{dir, true})
		}
	}
	return assets
}

// Only returns the project with no files of its own but these.
func (s *Snapshot) Only(contents map[string][]byte) *Snapshot {
	return s.holding(listing{problems: s.own.problems}).With(contents)
}
