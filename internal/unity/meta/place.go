package meta

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/filename"
	"cc4u/internal/unity/project"
)

// site is the Unity project in which one change happens. It is scanned only if that can't be helped.
type site struct {
	project *project.Project // nil where there is none
	scan    func() (*project.Snapshot, error)
}

// siteOf prefers the project that holds abs. A local package can lie outside the workspace's project.
func siteOf(ctx context.Context, workspaceRoot, abs string) site {
	for _, dir := range []string{filepath.Dir(abs), workspaceRoot} {
		if found, err := project.Find(dir); err == nil {
			return site{found, sync.OnceValues(func() (*project.Snapshot, error) { return found.Scan(ctx) })}
		}
	}
	return site{}
}

func (s site) root() string {
	if s.project == nil {
		return ""
	}
	return s.project.Root
}

// name returns Unity's path for abs, or "" unless that is, or would be,
// something that Unity sees in the project's own folders.
func (s site) name(abs string) string {
	if s.project == nil {
		return ""
	}
	name, _ := s.project.Rel(abs)
	switch top, _, _ := strings.Cut(name, "/"); {
	case top == "Assets" || top == "ProjectSettings" || name == "Packages":
	case top == "Library" || !inPackage(abs):
		return ""
	default:
		snapshot, err := s.scan()
		if err != nil {
			return ""
		}
		if name, _ = snapshot.Rel(abs); !isWithin(name, snapshot.TopFolders()...) {
			return ""
		}
	}
	if slices.ContainsFunc(strings.Split(name, "/"), project.Ignored) {
		return ""
	}
	return name
}

// needsMeta reports whether Unity keeps a .meta file for what it knows by that name.
func needsMeta(name string) bool { return project.NeedsMeta(name) && !project.IsMeta(name) }

func inPackage(abs string) bool {
	for dir := abs; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "package.json")) {
			return true
		}
	}
	return false
}

// isWithin reports whether one of Unity's paths is one of the tops, or below it.
func isWithin(name string, tops ...string) bool {
	return slices.ContainsFunc(tops, func(top string) bool { return project.IsWithin(name, top) })
}

// spell returns abs in the letter case that it has on disk, as far as it exists below root.
// Windows and macOS take any, but Unity's paths are exact.
func spell(root, abs string) string {
	dir, name := filepath.Dir(abs), filepath.Base(abs)
	if abs == root || dir == abs {
		return abs
	}
	if exists(abs) {
		if names := namesLike(dir, name); len(names) == 1 {
			name = names[0]
		}
	}
	return filepath.Join(spell(root, dir), name)
}

// namesLike returns the names in dir that are name in any letter case or composition.
func namesLike(dir, name string) (names []string) {
	entries, _ := os.ReadDir(dir) // a folder that isn't there holds none
	for _, entry := range entries {
		if filename.EqualFold(entry.Name(), name) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// metaOf returns the .meta file that belongs to abs, which need not exist, or "".
func metaOf(abs string) string {
	dir, name := filepath.Dir(abs), filepath.Base(abs)
	metas := namesLike(dir, name+project.MetaExt)
	if slices.Contains(metas, name+project.MetaExt) {
		return abs + project.MetaExt
	}
	// Where letter case tells files apart, a.cs.meta is not A.cs's while there is an a.cs.
	assets := namesLike(dir, name)
	for _, meta := range metas {
		if owner := project.AssetOf(meta); owner == name || !slices.Contains(assets, owner) {
			return filepath.Join(dir, meta)
		}
	}
	return ""
}

func exists(abs string) bool {
	_, err := os.Lstat(abs)
	return err == nil
}

func isDir(abs string) bool {
	info, err := os.Stat(abs)
	return err == nil && info.IsDir()
}
