package edit

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// The main object of an imported file has its class's number times this as its fileID.
const idsPerClass = 100_000

const (
	classCubemap    = inspector.CubemapID / idsPerClass
	classSprite     = inspector.SingleSpriteID / idsPerClass
	classSceneAsset = 1032 // a scene's fileID is that of its base class
)

// referenceType is 2 for an asset that Unity uses as it is, and 3 for one that it imports, as it does prefabs.
func (ed *editor) referenceType(path string) int {
	meta, _ := ed.snapshot.ReadFile(path + ".meta") // without one, the file's own form decides
	if project.IsPrefab(path) || project.IsScene(path) {
		return 3
	}
	if _, err := ed.snapshot.Load(path); err == nil || strings.Contains(string(meta), "NativeFormatImporter") {
		return 2
	}
	return 3
}

// importedClass returns the class of a built-in resource or of what an importer makes, or nil if that is unknown.
func (ed *editor) importedClass(ref yaml.Ref) *schema.Type {
	if builtin, ok := schema.BuiltinAt(ref); ok {
		return ed.class(builtin.ClassID)
	}
	path, known := ed.snapshot.PathOf(ref.GUID)
	switch kind := project.KindOf(path); {
	case !known || kind.ExposesDocuments():
		return nil
	case kind == project.Scene:
		return ed.class(classSceneAsset)
	case kind == project.Texture && ref.ID != kind.MainID:
		if _, isSprite := inspector.TextureAt(ed.snapshot, path).SpriteAt(ref.ID); isSprite || ref.ID == inspector.SingleSpriteID {
			return ed.class(classSprite)
		}
		if ref.ID == classCubemap*idsPerClass {
			return ed.class(classCubemap)
		}
	case kind == project.ShaderGraph && ref.ID == kind.MainID:
		return ed.class(int(project.Shader.MainID / idsPerClass))
	case ref.ID == kind.MainID:
		return ed.class(int(ref.ID / idsPerClass))
	}
	return nil
}

// importedID returns the fileID of the part of an imported file that a field takes, or of the one that inner names.
func (ed *editor) importedID(path, inner string, wanted *schema.Type) (int64, error) {
	digits, isID := strings.CutPrefix(inner, "#")
	id, err := strconv.ParseInt(digits, 10, 64)
	switch kind := project.KindOf(path); {
	case isID && err == nil:
		return id, nil
	case kind == project.Texture:
		return ed.textureID(path, digits, wanted)
	case isID:
		return 0, fmt.Errorf("%s is no fileID", digits)
	case inner == "" && kind.MainID != 0:
		return kind.MainID, nil
	case wanted != nil && (wanted.ClassID == animation.ClassClip || wanted.ClassID == animation.ClassMotion):
		if id, err := ed.modelClipID(path, inner); id != 0 || err != nil {
			return id, err
		}
	}
	return 0, fmt.Errorf("only the Editor can read the inside of %s; write \"%[1]s #fileID\" with the ID that show prints for another use of it", path)
}

func (ed *editor) textureID(path, name string, wanted *schema.Type) (int64, error) {
	texture := inspector.TextureAt(ed.snapshot, path)
	sprites := nearest.Suggest(name, texture.SpriteNames())
	wantsSprite := wanted != nil && wanted.ClassID == classSprite
	switch {
	case texture.SingleSprite && (name == "" && wantsSprite || name == project.Stem(path)):
		return inspector.SingleSpriteID, nil
	case name != "" && len(texture.Sheet) > 0:
		sprite, err := texture.SpriteNamed(name)
		if sprite.ID == 0 {
			err = cmp.Or(err, fmt.Errorf("%s has no sprite %q%s", path, name, sprites))
		}
		return sprite.ID, err
	case wantsSprite && len(texture.Sheet) > 0:
		return 0, fmt.Errorf(`%s is a sheet; name one of its sprites, as in "%[1]s > %s"%s`, path, texture.Sheet[0].Name, sprites)
	case wantsSprite || name != "":
		return 0, fmt.Errorf("%s is not imported as a single sprite, nor as a sheet with that sprite; to make it one, start with "+
			`{"op": "set", "file": %[1]q, "property": "textureType", "value": "Sprite"}`, path)
	case texture.Cubemap:
		return classCubemap * idsPerClass, nil
	case wanted == nil && (texture.SingleSprite || len(texture.Sheet) > 0):
		sprite := fmt.Sprint("#", inspector.SingleSpriteID)
		if !texture.SingleSprite {
			sprite = "> " + texture.Sheet[0].Name
		}
		return 0, fmt.Errorf(`the field's type is unknown, and a wrong one would read as None; write "%s %s" for the sprite, or "%[1]s #%[3]d" for the texture`,
			path, sprite, project.Texture.MainID)
	}
	return project.Texture.MainID, nil
}
