package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// classFor returns the importer that Unity picks for a file, if the tables have its defaults, and otherwise 0.
func classFor(path string) int {
	const texture, shader, audio, text, script, fbx = 1006, 1007, 1020, 1031, 1035, 1041
	if slices.Contains(strings.Fields(".fbx .obj .dae .blend .max .ma .mb .3ds"), project.Ext(path)) {
		return fbx
	}
	return map[string]int{"Texture2D": texture, "Shader": shader, "AudioClip": audio, "TextAsset": text, "MonoScript": script}[project.KindOf(path).Class]
}

// firstImport returns the settings that Unity would give an asset. They are whole or refused, since a partial block is reported to import wrongly.
func firstImport(snapshot *model.Snapshot, metaPath, header string) (*scene.Asset, error) {
	var settings *scene.Value
	class, complete := classFor(project.AssetOf(metaPath)), false
	t := snapshot.Types().Class(class)
	if class != 0 && snapshot.Types().Exact() {
		settings, complete = inspector.NewFields(t)
	}
	if !complete {
		return nil, fmt.Errorf("%s has no import settings yet, and their defaults in this version of Unity are not all known; let the Editor import it once", metaPath)
	}
	settings.Key = cmp.Or(t.DocumentKey(), t.Name)
	if settings.Key == Texture && snapshot.DefaultsTo2D() {
		settings.Get("textureType").Text = spriteType
		applyTextureType(settings)
	}
	for _, field := range settings.Children {
		if field.Kind == scene.Reference {
			WriteNone(field)
		}
	}
	empty, err := build(snapshot, metaPath, header)
	if err != nil {
		return nil, err
	}
	return build(snapshot, metaPath, header+patch.Open(empty, patch.Defaults{}).Write(class, settingsID, settings))
}

// IsNone reports whether a value is a reference to nothing, as a .meta file writes that.
func IsNone(v *scene.Value) bool {
	return len(v.Children) == 1 && v.Get("instanceID").String() == "0"
}

// WriteNone makes a value one that IsNone.
func WriteNone(v *scene.Value) {
	*v = scene.Value{Key: v.Key, Kind: scene.Struct, Children: []*scene.Value{{Key: "instanceID", Text: "0"}}}
}
