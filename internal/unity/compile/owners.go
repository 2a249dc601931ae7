package compile

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/project"
)

// definition is an .asmdef or an .asmref file.
type definition struct {
	Name      string
	Reference string // an .asmref's: a name, or "GUID:..."

	IncludePlatforms, ExcludePlatforms, DefineConstraints, OptionalUnityReferences []string
}

// conditional reports whether the Editor may have had reason to leave the assembly out.
func (d definition) conditional() bool {
	return d.Reference != "" || len(d.DefineConstraints)+len(d.OptionalUnityReferences) > 0 ||
		slices.Contains(d.ExcludePlatforms, "Editor") ||
		len(d.IncludePlatforms) > 0 && !slices.Contains(d.IncludePlatforms, "Editor")
}

// owners holds the definitions of the project's own, by folder.
type owners map[string]definition

func readOwners(snapshot *project.Snapshot) (owners, error) {
	o := owners{}
	for _, file := range ownFiles(snapshot, ".asmdef", ".asmref") {
		d, err := readDefinition(snapshot, file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		o[path.Dir(file)] = d
	}
	return o, nil
}

// readDefinition gives an .asmref the name of the assembly that it adds to.
func readDefinition(snapshot *project.Snapshot, file string) (d definition, err error) {
	data, err := snapshot.ReadFile(file)
	if err != nil {
		return d, err
	}
	if err := json.Unmarshal([]byte(textfile.String(data)), &d); err != nil || project.Ext(file) == ".asmdef" {
		return d, err
	}
	d.Name = d.Reference
	if guid, ok := strings.CutPrefix(d.Reference, "GUID:"); ok {
		if target, _ := snapshot.PathOf(strings.ToLower(guid)); project.Ext(target) == ".asmdef" {
			named, err := readDefinition(snapshot, target)
			d.Name = named.Name
			return d, err
		}
	}
	return d, nil
}

// of returns the assembly of a script. A package's script with no definition above it has none.
func (o owners) of(script string) (definition, bool) {
	for dir := path.Dir(script); dir != "."; dir = path.Dir(dir) {
		if d, ok := o[dir]; ok {
			return d, true
		}
	}
	folders := strings.Split(strings.ToLower(path.Dir(script)), "/")
	name := "Assembly-CSharp"
	if slices.Contains(folders, "editor") {
		name += "-Editor"
	}
	if len(folders) > 1 && slices.Contains([]string{"plugins", "standard assets", "pro standard assets"}, folders[1]) {
		name += "-firstpass"
	}
	return definition{Name: name}, folders[0] == "assets"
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
