package inspector

import (
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/project"
)

func isAssetReference(p Property) bool {
	return p.Type.Extends("UnityEngine.AddressableAssets.AssetReference")
}

// The fields of an AssetReference, and the type that it records for a sprite.
const (
	assetGUIDKey     = "m_AssetGUID"
	subObjectNameKey = "m_SubObjectName"
	subObjectTypeKey = "m_SubObjectType"
	subObjectGUIDKey = "m_SubObjectGUID"
	spriteTypeName   = "UnityEngine.Sprite, UnityEngine.CoreModule, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null"
)

// assetReferenceWords leaves a reference to any other part of an asset than a sheet's sprite in its saved form.
func assetReferenceWords(p Property) string {
	guid, part, partType := p.Get(assetGUIDKey), p.Get(subObjectNameKey).String(), p.Get(subObjectTypeKey).String()
	if guid == nil || p.Get(subObjectGUIDKey).String() != "" {
		return ""
	}
	switch path, _ := p.snapshot.PathOf(guid.Text); {
	case part == "" && partType == "" && guid.Text == "":
		return "None"
	case part == "" && partType == "":
		return path
	case partType == spriteTypeName && path != "" && slices.Contains(TextureAt(p.snapshot, path).SpriteNames(), part):
		return path + " > " + part
	}
	return ""
}

func readAssetReference(p Property, in Input) (_ Input, note string, err error) {
	if in.Kind == Object {
		guid, _ := in.Get(assetGUIDKey)
		if _, known := p.snapshot.PathOf(guid.Text); !known && guid.Text != "" && guid.Text != p.Get(assetGUIDKey).String() {
			note = p.Path + ": no asset of the project has the GUID " + guid.String()
		}
		return in, note, nil
	}
	path, part, hasPart := strings.Cut(in.Text, " > ")
	guid, known := p.snapshot.GUIDOf(strings.ReplaceAll(path, `\`, "/"))
	texts := map[string]string{assetGUIDKey: guid}
	switch {
	case in.Kind == Null, in.Kind == String && (in.Text == "" || in.Text == "None"):
	case !known:
		return in, "", p.Refusal("takes an asset's path or null, not %s%s", in, p.snapshot.Offer(path))
	case p.Type.Extends("UnityEngine.AddressableAssets.AssetReferenceGameObject") && project.KindOf(path).MainID != 0 && !project.IsPrefab(path):
		return in, "", p.Refusal("takes a prefab or a model, and %s is a %s", path, project.KindOf(path).Class)
	case hasPart:
		texts[subObjectTypeKey] = spriteTypeName
		texts[subObjectNameKey], err = spriteOfSheet(p, path, part)
	}
	saved := Members()
	for _, key := range []string{assetGUIDKey, subObjectNameKey, subObjectTypeKey, subObjectGUIDKey} {
		if key == assetGUIDKey || texts[key] != "" || p.Get(key) != nil {
			saved.Children = append(saved.Children, Input{Key: key, Kind: String, Text: texts[key]})
		}
	}
	return saved, "", err
}

func spriteOfSheet(p Property, path, typed string) (string, error) {
	if strings.HasPrefix(p.Type.Name, "AssetReferenceTexture") {
		return "", p.Refusal("takes a whole texture, not a sprite")
	}
	sheet := TextureAt(p.snapshot, path)
	sprite, err := sheet.SpriteNamed(typed)
	if sprite.ID == 0 && err == nil {
		err = p.Refusal("takes an asset or a sprite of a sheet, and %s has no sprite %.40q%s", path, typed, nearest.Suggest(typed, sheet.SpriteNames()))
	}
	return sprite.Name, err
}
