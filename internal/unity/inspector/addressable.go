package inspector

import (
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

func isAssetReference(p Property) bool {
	return p.Type.Extends("UnityEngine.AddressableAssets.AssetReference")
}

func isSubObject(key string) bool { return strings.HasPrefix(key, "m_SubObject") }

// assetReferenceWords leaves a reference to part of an asset in its saved form.
func assetReferenceWords(p Property) string {
	guid := p.Get("m_AssetGUID")
	namesPart := func(field *scene.Value) bool { return isSubObject(field.Key) && field.Text != "" }
	switch {
	case guid == nil || slices.ContainsFunc(p.Children, namesPart):
		return ""
	case guid.Text == "":
		return "None"
	}
	path, _ := p.snapshot.PathOf(guid.Text)
	return path
}

func readAssetReference(p Property, in Input) (_ Input, note string, _ error) {
	if in.Kind == Object {
		guid, _ := in.Get("m_AssetGUID")
		if _, known := p.snapshot.PathOf(guid.Text); !known && guid.Text != "" && guid.Text != p.Get("m_AssetGUID").String() {
			note = p.Path + ": no asset of the project has the GUID " + guid.String()
		}
		return in, note, nil
	}
	guid, known := p.snapshot.GUIDOf(strings.ReplaceAll(in.Text, `\`, "/"))
	switch {
	case in.Kind == Null, in.Kind == String && (in.Text == "" || in.Text == "None"):
	case !known:
		return in, "", p.Refusal("takes an asset's path or null, not %s%s", in, p.snapshot.Offer(in.Text))
	case p.Type.Extends("UnityEngine.AddressableAssets.AssetReferenceGameObject") && project.KindOf(in.Text).MainID != 0 && !project.IsPrefab(in.Text):
		return in, "", p.Refusal("takes a prefab or a model, and %s is a %s", in.Text, project.KindOf(in.Text).Class)
	}
	saved := Members(Input{Key: "m_AssetGUID", Kind: String, Text: guid})
	for _, key := range Keys(p.Value) {
		if isSubObject(key) {
			saved.Children = append(saved.Children, Input{Key: key, Kind: String})
		}
	}
	return saved, "", nil
}
