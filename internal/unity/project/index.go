package project

import (
	"slices"
	"strings"

	"cc4u/internal/filename"
)

// Entry is a file or folder that Unity sees. A .meta file is none: it belongs to its asset's.
type Entry struct {
	Path    string
	IsDir   bool
	HasMeta bool   // see NeedsMeta for whether it should
	Own     bool   // it is not in the package cache
	Encoded bool   // its .meta file has one of Tuanjie's base64 GUIDs
	GUID    string // empty with no .meta file, or one that has no readable GUID
	Meta    string // the .meta file's path, whose letter case can differ from Path's
}

// Orphan is a .meta file with no asset.
type Orphan struct {
	Meta  string
	GUID  string
	IsDir bool // it is a folder's; version control keeps no empty folder, so that is no fault
}

// Path is where the asset would be.
func (o Orphan) Path() string { return AssetOf(o.Meta) }

// index pairs the assets of a listing with their .meta files.
type index struct {
	listing
	entries    []Entry
	orphans    []Orphan
	byPath     map[string]*Entry
	byGUID     map[string]*Entry
	duplicates map[string][]string
	encoded    bool
}

func newIndex(files listing, own bool) *index {
	x := &index{
		listing: files, entries: make([]Entry, len(files.assets)), duplicates: map[string][]string{},
		byPath: make(map[string]*Entry, len(files.assets)), byGUID: make(map[string]*Entry, len(files.metas)),
	}
	for i, a := range files.assets {
		x.entries[i] = Entry{Path: a.path, IsDir: a.isDir, Own: own}
		x.byPath[a.path] = &x.entries[i]
	}
	var unpaired []meta
	for _, m := range files.metas {
		if e := x.byPath[m.assetPath()]; e != nil && !e.HasMeta {
			x.pair(e, m)
		} else {
			unpaired = append(unpaired, m)
		}
	}
	x.pairIgnoringCase(unpaired)
	return x
}

func (m meta) assetPath() string { return AssetOf(m.path) }

// pair gives a GUID that several assets claim to the first by path.
func (x *index) pair(e *Entry, m meta) {
	e.HasMeta, e.Meta, e.GUID, e.Encoded = true, m.path, m.guid, m.encoded
	x.encoded = x.encoded || m.encoded
	if m.guid == "" {
		return
	}
	other := x.byGUID[m.guid]
	if other == nil || e.Path < other.Path {
		x.byGUID[m.guid] = e
	}
	if other != nil {
		if x.duplicates[m.guid] == nil {
			x.duplicates[m.guid] = []string{other.Path}
		}
		x.duplicates[m.guid] = append(x.duplicates[m.guid], e.Path)
	}
}

// pairIgnoringCase does as Unity does on Windows and macOS, where a rename that changes only case often misses the .meta file.
func (x *index) pairIgnoringCase(unpaired []meta) {
	if len(unpaired) == 0 {
		return
	}
	bare := map[string]*Entry{}
	for i := range x.entries {
		if e := &x.entries[i]; !e.HasMeta {
			bare[filename.Fold(e.Path)] = e
		}
	}
	slices.SortFunc(unpaired, func(a, b meta) int { return strings.Compare(a.path, b.path) })
	for _, m := range unpaired {
		if e := bare[filename.Fold(m.assetPath())]; e != nil && !e.HasMeta {
			x.pair(e, m)
		} else {
			x.orphans = append(x.orphans, Orphan{m.path, m.guid, m.ofFolder})
		}
	}
}

// Paths returns the path of each entry.
func Paths(entries []Entry) (names []string) {
	for _, e := range entries {
		names = append(names, e.Path)
	}
	return names
}
