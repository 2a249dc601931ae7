package scene

import "cc4u/internal/unity/yaml"

// SourceOf returns the prefab of an instance's document.
func SourceOf(doc *yaml.Document) yaml.Ref {
	return doc.Body.Get("m_SourcePrefab", "m_ParentPrefab").Ref()
}

// InstanceOf returns the instance that a stripped document belongs to.
func InstanceOf(doc *yaml.Document) yaml.Ref {
	return doc.Body.Get("m_PrefabInstance", "m_PrefabInternal").Ref()
}

// CorrespondentOf returns the object of the source prefab that a stripped document stands for.
func CorrespondentOf(doc *yaml.Document) yaml.Ref {
	return doc.Body.Get("m_CorrespondingSourceObject", "m_PrefabParentObject").Ref()
}

// Modification returns a part of what an instance's document changes, such as m_Modifications or m_TransformParent.
func Modification(doc *yaml.Document, part string) yaml.Node {
	return doc.Body.Get("m_Modification").Get(part)
}
