package compile

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"cc4u/internal/unity/asmdef"
	"cc4u/internal/unity/project"
)

// owners holds the definitions of the project's own, by folder.
type owners map[string]asmdef.Definition

func readOwners(snapshot *project.Snapshot) (owners, error) {
	o := owners{}
	for _, file := range ownFiles(snapshot, ".asmdef", ".asmref") {
		d, err := asmdef.Read(snapshot, file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		o[path.Dir(file)] = d
	}
	return o, nil
}

// of returns the assembly of a script. A package's script with no definition above it has none.
func (o owners) of(script string) (asmdef.Definition, bool) {
	for dir := path.Dir(script); dir != "."; dir = path.Dir(dir) {
		if d, ok := o[dir]; ok {
			return d, true
		}
	}
	return asmdef.Definition{Name: asmdef.Predefined(script)}, strings.HasPrefix(script, "Assets/")
}

// ownFiles lists the project's own files that have one of the extensions, sorted.
func ownFiles(snapshot *project.Snapshot, extensions ...string) (files []string) {
	for _, entry := range snapshot.OwnEntries() {
		// Unity doesn't look inside a plugin that is a folder, and keeps no .meta files there.
		if !entry.IsDir && slices.Contains(extensions, project.Ext(entry.Path)) && project.NeedsMeta(entry.Path) {
			files = append(files, entry.Path)
		}
	}
	slices.Sort(files)
	return files
}
