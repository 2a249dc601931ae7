package asmdef

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
)

// Owners holds definitions by their folder.
type Owners map[string]Definition

// ReadOwners reads the definitions among the entries. One that can't be read is an error, and is there all the same, with no name.
func ReadOwners(snapshot *project.Snapshot, entries []project.Entry) (Owners, error) {
	o := Owners{}
	var problems []error
	for _, file := range Files(entries, ".asmdef", ".asmref") {
		d, err := Read(snapshot, file)
		if err != nil {
			d, problems = Definition{}, append(problems, fmt.Errorf("%s: %w", file, err))
		}
		o[path.Dir(file)] = d
	}
	return o, errors.Join(problems...)
}

// Of returns the assembly of a script. A package's script with no definition above it has none.
func (o Owners) Of(script string) (Definition, bool) {
	for dir := path.Dir(script); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if d, ok := o[dir]; ok {
			return d, true
		}
	}
	return Definition{Name: Predefined(script)}, strings.HasPrefix(script, "Assets/")
}

// Files lists the entries that have one of the extensions and that Unity would compile, sorted.
func Files(entries []project.Entry, extensions ...string) (files []string) {
	for _, entry := range entries {
		// Unity doesn't look inside a plugin that is a folder, and keeps no .meta files there.
		if !entry.IsDir && slices.Contains(extensions, project.Ext(entry.Path)) && project.NeedsMeta(entry.Path) {
			files = append(files, entry.Path)
		}
	}
	slices.Sort(files)
	return files
}
