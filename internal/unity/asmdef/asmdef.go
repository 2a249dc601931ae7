// Package asmdef knows the rules by which Unity sorts scripts into assemblies.
package asmdef

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/project"
)

// Definition is an .asmdef or an .asmref file.
type Definition struct {
	Name      string
	Reference string // an .asmref's: a name, or "GUID:..."

	IncludePlatforms, ExcludePlatforms, DefineConstraints, OptionalUnityReferences []string
}

// Conditional reports whether the Editor may have had reason to leave the assembly out.
func (d Definition) Conditional() bool {
	return d.Reference != "" || len(d.DefineConstraints)+len(d.OptionalUnityReferences) > 0 ||
		slices.Contains(d.ExcludePlatforms, "Editor") ||
		len(d.IncludePlatforms) > 0 && !slices.Contains(d.IncludePlatforms, "Editor")
}

// Read gives an .asmref the name of the assembly that it adds to.
func Read(snapshot *project.Snapshot, file string) (d Definition, err error) {
	data, err := snapshot.ReadFile(file)
	if err != nil {
		return d, err
	}
	if err := json.Unmarshal([]byte(textfile.String(data)), &d); err != nil || project.Ext(file) == ".asmdef" {
		return d, err
	}
	d.Name = d.Reference
	if guid, ok := strings.CutPrefix(d.Reference, "GUID:"); ok {
		if target, _ := snapshot.PathOf(guid); project.Ext(target) == ".asmdef" {
			named, err := Read(snapshot, target)
			d.Name = named.Name
			return d, err
		}
	}
	return d, nil
}

// Predefined returns the assembly of a script in Assets that has no definition above it.
func Predefined(script string) string {
	folders := strings.Split(strings.ToLower(path.Dir(script)), "/")
	name := "Assembly-CSharp"
	if slices.Contains(folders, "editor") {
		name += "-Editor"
	}
	if len(folders) > 1 && slices.Contains([]string{"plugins", "standard assets", "pro standard assets"}, folders[1]) {
		name += "-firstpass"
	}
	return name
}
