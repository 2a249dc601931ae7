package diff

import (
	"slices"

	"cc4u/internal/unity/scene"
)

// meaningful keeps those of an element's properties that mean something to a user.
func meaningful(e *scene.Element, v *scene.Value) *scene.Value {
	v.Children = slices.DeleteFunc(v.Children, func(field *scene.Value) bool { return isBookkeeping(e, field.Key) })
	if e.Class == scene.ClassMaterial {
		nameShaderProperties(v)
	}
	return v
}

// isBookkeeping reports whether a field is Unity's own record, or one that the hierarchy tells better.
// It looks at the class, since a script may well have an m_Children of its own.
func isBookkeeping(e *scene.Element, field string) bool {
	switch field {
	case "serializedVersion", "m_EditorClassIdentifier",
		"m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset", "m_PrefabParentObject", "m_PrefabInternal":
		return true
	case "m_GameObject":
		return e.Owner != nil
	case "m_Children", "m_Father", "m_RootOrder":
		return e.IsTransform()
	case "m_Component", "m_Name":
		return e.IsObject()
	}
	return false
}

// nameShaderProperties turns a material's lists of textures, floats and colours into fields such as _Color.
func nameShaderProperties(material *scene.Value) {
	for _, p := range material.ShaderProperties() {
		p.Value.Key = p.Name
		material.Children = append(material.Children, p.Value)
	}
	material.Children = slices.DeleteFunc(material.Children, func(field *scene.Value) bool { return field.Key == "m_SavedProperties" })
}
