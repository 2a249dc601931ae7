package project

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/filename"
)

// ErrNoAsset is the error of Locate where nothing fits.
var ErrNoAsset = errors.New("the project has no asset")

// noAssetError looks for the nearest paths only when it is read, since many callers go on without the asset.
type noAssetError struct {
	snapshot *Snapshot
	name     string
}

func (e noAssetError) Unwrap() error { return ErrNoAsset }

func (e noAssetError) Error() string {
	return fmt.Sprintf("%v %s%s", ErrNoAsset, e.name, cmp.Or(e.snapshot.Offer(e.name), "; give its path, starting with Assets/"))
}

// Locate returns the asset, folder or .meta file that a typed name means. In any letter case and with either slash,
// the name is one of its Spellings, or else the end of exactly one path, with or without the extension.
// Without it, files with one of the preferred extensions come first, and a script counts only as one of those.
// The result can also be an asset of which only the .meta file is left.
func (s *Snapshot) Locate(dir, name string, preferred ...string) (string, error) {
	spellings := s.Spellings(dir, name)
	for _, spelling := range spellings {
		if found, ok := s.at(spelling); ok {
			return found, nil
		}
	}
	if IsMeta(name) {
		asset, err := s.Locate(dir, AssetOf(name))
		return asset + MetaExt, err
	}
	end, hasSlash := path.Clean(strings.ReplaceAll(name, `\`, "/")), strings.ContainsAny(name, `/\`)
	hasStem := func(e Entry) bool { return !e.IsDir && EndsWith(strings.TrimSuffix(e.Path, path.Ext(e.Path)), end) }
	for _, fits := range []func(Entry) bool{
		func(e Entry) bool {
			return slices.ContainsFunc(spellings, func(spelling string) bool { return filename.EqualFold(e.Path, spelling) })
		},
		func(e Entry) bool { return Ext(end) == "" && hasStem(e) && slices.Contains(preferred, Ext(e.Path)) },
		// A lone word, such as Button, more likely means an asset or class than one of the folders named after it.
		func(e Entry) bool { return EndsWith(e.Path, end) && (!e.IsDir || hasSlash) },
		func(e Entry) bool { return hasStem(e) && !IsScript(e.Path) },
	} {
		switch found := s.Where(fits); {
		case len(found) == 1:
			return found[0].Path, nil
		case len(found) > 1:
			return "", s.Ambiguous(name, found)
		}
	}
	return "", noAssetError{s, name}
}

// LocateScope is Locate for a place to look in. A lone word that names no asset may be a folder.
func (s *Snapshot) LocateScope(dir, name string, preferred ...string) (string, error) {
	found, err := s.Locate(dir, name, preferred...)
	if errors.Is(err, ErrNoAsset) {
		if folder, folderErr := s.Locate(dir, name+"/"); !errors.Is(folderErr, ErrNoAsset) {
			return folder, folderErr
		}
	}
	return found, err
}

// Spellings returns the paths that a typed name may stand for, whether or not they exist:
// from the absolute folder dir if there is one, and then from the project's.
func (s *Snapshot) Spellings(dir, name string) (spellings []string) {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	places := []string{filepath.Join(dir, name), filepath.Join(s.Project.Root, name)}
	if filepath.IsAbs(name) {
		places = []string{filepath.Clean(name)}
	} else if dir == "" {
		places = places[1:]
	}
	for _, place := range places {
		if rel, ok := s.Rel(place); ok {
			spellings = append(spellings, rel)
		}
	}
	return spellings
}

// at is Exists that also knows the folders above all assets, and an asset that is gone but for its .meta file.
func (s *Snapshot) at(name string) (string, bool) {
	if s.Exists(name) {
		return name, true
	}
	for _, top := range append(s.TopFolders(), "Packages", ".") {
		if strings.EqualFold(top, name) {
			return top, true
		}
	}
	for _, orphan := range s.Orphans() {
		if filename.EqualFold(orphan.Path(), name) {
			return orphan.Path(), true
		}
	}
	return "", false
}

// IsFolder reports whether there is a folder at exactly that path, one of those above all assets included.
func (s *Snapshot) IsFolder(path string) bool {
	e, _ := s.Entry(path)
	return e.IsDir || path == "." || path == "Packages" || slices.Contains(s.TopFolders(), path)
}

// Where returns the entries that fit, by path. It looks in the package cache only if none of the project's own does.
func (s *Snapshot) Where(fits func(Entry) bool) (found []Entry) {
	for _, entries := range []func() []Entry{s.OwnEntries, s.CachedEntries} {
		for _, e := range entries() {
			if fits(e) {
				found = append(found, e)
			}
		}
		if found != nil {
			break
		}
	}
	slices.SortFunc(found, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return found
}

// EndsWith reports whether end is the last parts of a path, in any letter case or composition.
func EndsWith(path, end string) bool {
	path, end = filename.Compose(path), filename.Compose(end)
	cut := len(path) - len(end)
	return hasSuffixFold(path, end) && (cut == 0 || path[cut-1] == '/')
}
