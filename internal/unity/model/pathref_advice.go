package model

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/project"
)

// Place is the file and line, as compilers write them.
func (r PathRef) Place() string {
	if r.Line == 0 {
		return r.File
	}
	return fmt.Sprint(r.File, ":", r.Line)
}

// Remedy says how to make a reference lead to an asset that it misses.
func (r PathRef) Remedy(asset string) string {
	write := func(text string) string {
		if r.Prefix {
			return fmt.Sprintf(`if it means %s, it must then give "%s"`, path.Base(asset), text)
		}
		return fmt.Sprintf(`write "%s"`, text)
	}
	switch r.Lookup {
	case ByResourcePath, ByResourceFolder, ByStyleResource:
		name, isResource := ResourceName(asset)
		switch {
		case r.Lookup == ByStyleResource && isProjectPath(r.Text):
			return write(asset)
		case !isResource:
			return asset + " is in no Resources folder"
		case r.Lookup == ByResourceFolder:
			return fmt.Sprintf(`it doesn't include "%s"`, name)
		}
		return write(name)
	case BySceneName:
		if strings.Contains(r.Text, "/") {
			return write(asset)
		}
		return write(project.Stem(asset))
	case ByShaderName: // a graph's
		return write(path.Join(path.Dir(r.Text), project.Stem(asset)))
	case ByLibraryName:
		return write(path.Base(asset))
	case ByInclude, ByURL:
		return write(r.pathTo(asset))
	case ByAssetPath:
		return write(asset)
	}
	return "it no longer finds " + asset
}

// pathTo keeps the form of the reference's text: from the project, or from its file.
func (r PathRef) pathTo(asset string) string {
	relative, err := filepath.Rel(path.Dir(r.File), asset)
	switch {
	case strings.HasPrefix(r.Text, "/"):
		return "/" + asset
	case err != nil || isProjectPath(r.Text):
		return asset
	}
	return filepath.ToSlash(relative)
}

// Meant returns the asset that a reference which leads nowhere most likely means: the only one of that file name, or of a name like it.
func (s *Snapshot) Meant(r PathRef) string {
	name, own := path.Base(strings.ReplaceAll(r.Text, `\`, "/")), s.resolver.own
	var fits []string
	switch {
	case r.Prefix:
	case r.Lookup == ByInclude || r.Lookup == ByURL || r.Lookup == ByAssetPath:
		fits = own.withStem(name, func(file string) bool { return project.Ext(file) == project.Ext(name) })
	case r.Lookup == ByResourcePath:
		isResource := func(file string) bool { _, ok := ResourceName(file); return ok && !s.IsFolder(file) }
		fits = ofClass(r.Class, own.withStem(name, isResource))
	case r.Lookup == BySceneName:
		byStem := table{}
		for _, scene := range own.scenes() {
			byStem.add(project.Stem(scene), scene)
		}
		if near := nearest.Names(strings.TrimSuffix(name, ".unity"), slices.Sorted(maps.Keys(byStem))); len(near) == 1 {
			fits = byStem[near[0]]
		}
	}
	if len(fits) != 1 {
		return ""
	}
	if e, _ := s.Entry(fits[0]); !s.MayOffer(e) {
		return ""
	}
	return fits[0]
}
