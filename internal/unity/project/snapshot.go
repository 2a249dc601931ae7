package project

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Snapshot is a project's files and GUIDs at one moment; contents are read when they are asked for.
// Paths are Unity's: relative to the project, with a package's files under Packages/<name>.
// It never changes, and is safe for concurrent use. Callers must not change what it returns.
type Snapshot struct {
	Project *Project

	layout  *layout // one for each scan
	own     *index
	cached  func() *index // the package cache is often larger than the project, and many requests don't need it
	changes map[string][]byte
	hides   func(abs string) bool // may be nil
	sorted  func() []Entry
}

// Scan lists the project as it is now. A file that can't be read stops nothing: see Problems.
func (p *Project) Scan(ctx context.Context) (*Snapshot, error) {
	layout := p.layout()
	files := walk(ctx, layout.own...)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s := Snapshot{Project: p, layout: &layout}
	s.cached = sync.OnceValue(func() *index { return newIndex(p.listCache(context.WithoutCancel(ctx), layout.cached), false) })
	return s.holding(files), nil
}

// None returns a snapshot of no files, for an asset that is in no project.
func None() *Snapshot {
	s := Snapshot{Project: &Project{}, layout: &layout{}, hides: func(string) bool { return true }}
	s.cached = sync.OnceValue(func() *index { return newIndex(listing{}, false) })
	return s.holding(listing{})
}

func (s Snapshot) holding(files listing) *Snapshot {
	s.own = newIndex(files, true)
	s.sorted = sync.OnceValue(func() []Entry {
		entries := slices.Concat(s.own.entries, s.cached().entries)
		slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
		return entries
	})
	return &s
}

// listCache walks each package once: Unity never changes one, but replaces its folder.
func (p *Project) listCache(ctx context.Context, mounts []mount) listing {
	var parts []listing
	for _, m := range mounts {
		part, ok := p.cachedPackages.Load(m)
		if !ok {
			part, _ = p.cachedPackages.LoadOrStore(m, walk(ctx, m))
		}
		parts = append(parts, part.(listing))
	}
	return merge(parts...)
}

// PathOf returns the asset that has a GUID. Of several it is the first by path, the project's own before a cached one.
func (s *Snapshot) PathOf(guid string) (string, bool) {
	guid = strings.ToLower(guid)
	e := s.own.byGUID[guid]
	if e == nil {
		e = s.cached().byGUID[guid]
	}
	if e == nil {
		return "", false
	}
	return e.Path, true
}

// GUIDOf returns an asset's GUID.
func (s *Snapshot) GUIDOf(path string) (string, bool) {
	e, _ := s.Entry(path)
	return e.GUID, e.GUID != ""
}

// Entry returns the asset or folder at exactly that path.
func (s *Snapshot) Entry(path string) (Entry, bool) {
	e := s.own.byPath[path]
	if e == nil && strings.HasPrefix(path, "Packages/") {
		e = s.cached().byPath[path]
	}
	if e == nil {
		return Entry{}, false
	}
	return *e, true
}

// Exists reports whether there is an asset, a folder or a .meta file at exactly that path.
func (s *Snapshot) Exists(path string) bool {
	if _, ok := s.Entry(path); ok || !IsMeta(path) {
		return ok
	}
	e, _ := s.Entry(AssetOf(path))
	_, orphaned := slices.BinarySearchFunc(s.own.orphans, path, func(o Orphan, path string) int { return strings.Compare(o.Meta, path) })
	return e.HasMeta || orphaned
}

// Entries returns everything below Assets, ProjectSettings and each package's folder, by path.
func (s *Snapshot) Entries() []Entry { return s.sorted() }

// OwnEntries is Entries in no order, and without the cost of listing the package cache.
func (s *Snapshot) OwnEntries() []Entry { return s.own.entries }

// CachedEntries returns the rest of Entries, in no order.
func (s *Snapshot) CachedEntries() []Entry { return s.cached().entries }

// TopFolders returns Assets, ProjectSettings and the folder of each package on disk. They are no entries.
func (s *Snapshot) TopFolders() (paths []string) {
	for _, m := range slices.Concat(s.layout.own, s.layout.cached) {
		paths = append(paths, m.path)
	}
	return paths
}

// IsWithin reports whether a path is top itself, or lies below it.
func IsWithin(path, top string) bool {
	rest, ok := strings.CutPrefix(path, top)
	return ok && (rest == "" || rest[0] == '/')
}

// Below returns a snapshot whose own files are just one asset or folder, even one of the package cache.
func (s *Snapshot) Below(top string) *Snapshot {
	outside := func(path string) bool { return !IsWithin(path, top) }
	e, _ := s.Entry(top)
	files := merge(s.own.listing)
	if strings.HasPrefix(top, "Packages") {
		files = merge(files, s.cached().listing)
	}
	files.assets = slices.DeleteFunc(files.assets, func(a asset) bool { return outside(a.path) })
	files.metas = slices.DeleteFunc(files.metas, func(m meta) bool { return outside(m.assetPath()) && m.path != e.Meta })
	return s.holding(files)
}

// Orphans returns the project's own .meta files that have no asset, by path. PathOf doesn't know their GUIDs.
func (s *Snapshot) Orphans() []Orphan { return s.own.orphans }

// Duplicate is a GUID that several assets have.
type Duplicate struct {
	GUID  string
	Paths []string // sorted
}

// DuplicateGUIDs returns the GUIDs that one of the project's own assets shares with any other, by first path.
func (s *Snapshot) DuplicateGUIDs() []Duplicate {
	var found []Duplicate
	for guid, first := range s.own.byGUID {
		paths, cached := s.own.duplicates[guid], s.cached().byGUID[guid]
		switch {
		case cached != nil && paths == nil:
			paths = []string{first.Path, cached.Path}
		case cached != nil:
			paths = append(slices.Clip(paths), cached.Path)
		case paths == nil:
			continue
		}
		found = append(found, Duplicate{guid, slices.Sorted(slices.Values(paths))})
	}
	slices.SortFunc(found, func(a, b Duplicate) int { return slices.Compare(a.Paths, b.Paths) })
	return found
}

// MissingPackages names the dependencies that could hold assets but are not on disk, as in a fresh clone.
func (s *Snapshot) MissingPackages() []string { return s.layout.missing }

// HasEncodedGUIDs reports whether .meta files have Tuanjie's base64 GUIDs, which match no reference.
func (s *Snapshot) HasEncodedGUIDs() bool { return s.own.encoded }

// Problems returns what the scan couldn't read, a damaged manifest included. Each error starts with the path.
func (s *Snapshot) Problems() []error {
	problems := slices.Concat(s.layout.problems, s.own.problems)
	slices.SortFunc(problems, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return problems
}

// ReadFile reads a regular file of the project, of at most yaml.MaxSize.
func (s *Snapshot) ReadFile(path string) ([]byte, error) {
	data, changed := s.changes[path]
	var err error
	switch {
	case s.hides != nil && s.hides(s.Abs(path)):
		err = fs.ErrPermission
	case changed && data == nil, !filepath.IsLocal(path):
		err = fs.ErrNotExist
	case !changed:
		data, err = readFile(s.Abs(path))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	}
	return data, nil
}

// Hiding returns the same project, in which ReadFile and Parse refuse the files that hides is true of. That may be nil.
func (s *Snapshot) Hiding(hides func(abs string) bool) *Snapshot {
	next := *s
	next.hides = hides
	return &next
}

// Abs returns where a path is on disk.
func (s *Snapshot) Abs(path string) string {
	for _, mounts := range [][]mount{s.layout.own, s.layout.cached} {
		if m, rest, ok := mountOf(mounts, path); ok {
			return m.dir + filepath.FromSlash(rest)
		}
	}
	return s.Project.abs(path)
}

// Rel is the reverse of Abs. Unlike Project.Rel, it knows the folders of packages.
func (s *Snapshot) Rel(abs string) (string, bool) {
	for _, m := range slices.Concat(s.layout.own, s.layout.cached) {
		if rel, ok := relative(m.dir, abs); ok {
			return strings.TrimSuffix(m.path+"/"+rel, "/."), true
		}
	}
	return s.Project.Rel(abs)
}

// mountOf also returns the rest of the path, which is empty or starts with a slash.
func mountOf(mounts []mount, path string) (m mount, rest string, ok bool) {
	for _, m := range mounts {
		if rest, ok := strings.CutPrefix(path, m.path); ok && (rest == "" || rest[0] == '/') {
			return m, rest, true
		}
	}
	return mount{}, "", false
}
