package edit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// referenceType is 2 for an asset that Unity uses as it is, and 3 for one that it imports, as it does prefabs.
func (ed *editor) referenceType(path string) int {
	meta, _ := ed.snapshot.ReadFile(path + ".meta") // without one, the file's own form decides
	if _, err := ed.snapshot.Load(path); !project.IsPrefab(path) && project.Ext(path) != ".unity" && (err == nil || strings.Contains(string(meta), "NativeFormatImporter")) {
		return 2
	}
	return 3
}

const spriteID, cubemapID = 21300000, 8900000

// importedKinds has the fileID of the one object that Unity makes of such a file.
var importedKinds = map[string]struct {
	id         int64
	extensions string
}{
	"Texture":    {2800000, ".png .jpg .jpeg .tga .psd .tif .tiff .exr .hdr .bmp .gif"},
	"Sprite":     {spriteID, ""},
	"AudioClip":  {8300000, ".wav .mp3 .ogg .aif .aiff"},
	"Font":       {12800000, ".ttf .otf"},
	"MonoScript": {scene.ScriptID, ".cs"},
	"Shader":     {4800000, ".shader"},
	"TextAsset":  {4900000, ".txt .json .xml .bytes .csv .html"},
	"SceneAsset": {102900000, ".unity"},
}

func (ed *editor) importedID(path, inner, wanted string) (int64, error) {
	if digits, ok := strings.CutPrefix(inner, "#"); ok {
		if id, err := strconv.ParseInt(digits, 10, 64); err == nil {
			return id, nil
		}
		return 0, fmt.Errorf("%s is no fileID", digits)
	}
	for kind, imported := range importedKinds {
		if inner != "" || !slices.Contains(strings.Fields(imported.extensions), project.Ext(path)) {
			continue
		}
		meta, _ := ed.snapshot.ReadFile(path + ".meta") // without one, the importer's defaults hold
		isSprite := strings.Contains(string(meta), "textureType: 8")
		if kind == "Texture" && wanted == "Sprite" {
			if !isSprite || !strings.Contains(string(meta), "spriteMode: 1") {
				return 0, fmt.Errorf("%s is not imported as a single sprite; for one of a sheet, write \"%[1]s #internalID\" with the ID from its .meta file", path)
			}
			return spriteID, nil
		}
		if kind == "Texture" && strings.Contains(string(meta), "textureShape: 2") {
			kind, imported.id = "Cubemap", cubemapID
		} else if isSprite && wanted == "" {
			return 0, fmt.Errorf(`the field's type is unknown, and a wrong one would read as None; write "%s #%d" for the sprite, or "%[1]s #%[3]d" for the texture`, path, spriteID, imported.id)
		}
		if wanted != "" && wanted != "Object" && (wanted != "Texture" || kind != "Cubemap") && !strings.HasPrefix(wanted, kind) {
			return 0, fmt.Errorf("the field takes a %s, and %s is a %s", wanted, path, kind)
		}
		return imported.id, nil
	}
	return 0, fmt.Errorf("only the Editor can read the inside of %s; write \"%[1]s #fileID\" with the ID that show prints for another use of it", path)
}
