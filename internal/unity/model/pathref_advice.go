package model

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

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
