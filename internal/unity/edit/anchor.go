package edit

import (
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// anchor gives an element of an instance the stripped document without which this file can't refer to it.
func (ed *editor) anchor(id int64) {
	e := ed.asset.Element(id)
	if e == nil || e.Instance == nil || ed.asset.Document(id) != nil {
		return
	}
	if e.Class == 0 || (e.Class == scene.ClassMonoBehaviour && e.Doc == nil) {
		ed.err = errOpaque(e.Owner)
		return
	}
	class := e.Type
	if e.Doc != nil {
		class = e.Doc.Type()
	}
	body := fields(class, reference("m_CorrespondingSourceObject", sourceRef(e)), local("m_PrefabInstance", e.Instance.Doc.ID), local("m_PrefabAsset", 0))
	if ed.hasOldPrefabs() {
		body = fields(class, reference("m_PrefabParentObject", sourceRef(e)), local("m_PrefabInternal", e.Instance.Doc.ID))
	}
	if e.Class == scene.ClassMonoBehaviour {
		var object int64
		if e.Owner.Stripped != nil {
			object = e.Owner.ID
		}
		body.Children = append(body.Children, local("m_GameObject", object), text("m_Enabled", "1"), text("m_EditorHideFlags", "0"),
			reference("m_Script", e.Script()), text("m_Name", ""), text("m_EditorClassIdentifier", e.Doc.Body.Get("m_EditorClassIdentifier").Text()))
	}
	ed.commit(patch.Insert(ed.anchorPlace(e), ed.draft.WriteStripped(e.Class, id, body)))
}

// anchorPlace is the document in whose place an element's stripped one belongs: after its instance's, sorted by fileID.
func (ed *editor) anchorPlace(e *scene.Element) *yaml.Document {
	return ed.firstAfter(e.Instance.Doc, func(next *yaml.Document) bool { return next.Stripped && next.ID < e.ID })
}

// anchorAll anchors whatever a value refers to in this file.
func (ed *editor) anchorAll(v *scene.Value) {
	if v.Ref.IsLocal() {
		ed.anchor(v.Ref.ID)
	}
	for _, child := range v.Children {
		ed.anchorAll(child)
	}
}

// sourceRef is how an instance names one of its elements.
func sourceRef(e *scene.Element) yaml.Ref {
	ref := scene.SourceOf(e.Instance.Doc)
	ref.ID = e.SourceID
	return ref
}

// dropAnchors removes the stripped documents that an operation has left unused, as Unity's next save would.
// One that couldn't be written again stays: other files may use its ID, and a set may be reversed.
func (ed *editor) dropAnchors() {
	var edits []patch.Edit
	for _, unused := range ed.draft.Unused() {
		e := ed.asset.Element(unused.ID)
		if e == nil || e.Stripped == nil || unused.ID != scene.DerivedID(e.Instance.Doc.ID, e.SourceID) {
			continue
		}
		if unused.IsNew || (e.Doc != nil && unused.Document == ed.anchorPlace(e)) {
			edits = append(edits, patch.Remove(unused.Document))
		}
	}
	ed.commit(edits...)
	ed.draft.Settle()
}
