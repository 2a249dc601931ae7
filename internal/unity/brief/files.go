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
	maxAssets  = 60 // of a larger project, the few that fit would say little
)

// mainKinds are the assets that a request most often names, in the order in which they are listed.
var mainKinds = []string{".unity", ".prefab", ".cs", ".asset", ".mat", ".controller"}

// artKinds follow those, where there is room.
var artKinds = []string{".anim", ".png", ".jpg", ".wav", ".mp3", ".ogg", ".fbx"}

// topFiles returns the project's files, the shallowest first, as far as the bounds allow.
func topFiles(p *project.Project) (paths []string, complete bool) {
	queue := []string{"Assets", "Packages"}
	seen := 0
	for folders := 0; len(queue) > 0; folders++ {
		if folders == maxFolders || seen >= maxEntries {
			return paths, false
		}
		dir := queue[0]
		entries := list(filepath.Join(p.Root, dir), maxEntries-seen)
		queue, seen = queue[1:], seen+len(entries)
		for _, entry := range entries {
			switch name := entry.Name(); {
			case project.Ignored(name), project.IsMeta(name):
			case entry.IsDir():
				queue = append(queue, dir+"/"+name)
			default:
				paths = append(paths, dir+"/"+name)
			}
		}
	}
	return paths, seen < maxEntries
}

// assemblies names the assembly definitions after their files.
func assemblies(paths []string) (names []string) {
	for _, path := range paths {
		if project.Ext(path) == ".asmdef" {
			names = append(names, project.Stem(path))
		}
	}
	return names
}

// mainAssets saves a model a search, and a small one from guessing a path.
func mainAssets(p *project.Project, paths []string) (assets []string) {
	if assets = ofKinds(p, paths, mainKinds); len(assets) > maxAssets {
		return nil
	}
	return append(assets, ofKinds(p, paths, artKinds)...)
}

func ofKinds(p *project.Project, paths, extensions []string) (assets []string) {
	for _, kind := range extensions {
		for _, path := range paths {
			if project.Ext(path) == kind && (p.Hides == nil || !p.Hides(filepath.Join(p.Root, path))) {
				assets = append(assets, path)
			}
		}
	}
	return assets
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
