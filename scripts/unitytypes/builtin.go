package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// resource is an object that comes with the Editor, as AssetRipper's DocumentationDumps lists it.
type resource struct {
	Type                 string `json:"$type"`
	TypeID               int
	Name                 string
	Namespace, ClassName string // of a MonoScript
}

type resourceFiles struct{ DefaultResources, ExtraResources map[int64]resource }

var resourceClasses = map[string]int{"Material": 21, "Texture2D": 28, "Mesh": 43, "Shader": 48, "Cubemap": 89, "MonoBehaviour": 114, "Sprite": 213}

// clearerNames replace a name that says nothing, and one that changed from Arial to LegacyRuntime.
var clearerNames = map[int64]string{10001: "Spot Cookie", 10102: "default font"}

// readResources merges the oldest release with the newest.
func readResources(from clones) (all resourceFiles, err error) {
	dumps := []string{"EngineAssets/2019.4.0f1.json", "EngineAssets/6000.4.0a5.json"}
	files, err := from.read(source{"DocumentationDumps", "HEAD", dumps})
	for _, dump := range dumps {
		if err == nil {
			err = json.Unmarshal(files[dump], &all)
		}
	}
	return all, err
}

func builtinTable(from clones) (string, error) {
	all, err := readResources(from)
	var table strings.Builder
	table.WriteString("# The facts are from AssetRipper's DocumentationDumps (see NOTICE). A line is FILEID: CLASSID NAME.\n")
	writeResources(&table, "0000000000000000e000000000000000", all.DefaultResources)
	writeResources(&table, "0000000000000000f000000000000000", all.ExtraResources)
	return table.String(), err
}

func writeResources(table *strings.Builder, guid string, resources map[int64]resource) {
	uses := map[string]int{}
	for _, r := range resources {
		uses[r.Name]++
	}
	fmt.Fprintln(table, guid)
	for _, id := range slices.Sorted(maps.Keys(resources)) {
		r := resources[id]
		name := cmp.Or(clearerNames[id], r.Name)
		switch {
		case r.Type == "MonoScript", strings.HasPrefix(name, "Hidden/"), strings.HasPrefix(name, "Internal-"), strings.HasPrefix(name, "Unity"):
			continue
		case r.Type == "Shader":
			name += " shader"
		case r.Type == "Texture2D" && uses[name] > 1: // the plain name is the sprite's or the material's
			name += " texture"
		}
		fmt.Fprintf(table, "\t%d: %d %s\n", id, cmp.Or(resourceClasses[r.Type], r.TypeID), name)
	}
}
