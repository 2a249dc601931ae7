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
	class, object := e.Type, int64(0)
	if e.Doc != nil {
		class = e.Doc.Type()
	}
	if e.Owner.Stripped != nil {
		object = e.Owner.ID
	}
	body := ed.strippedBody(class, e.Instance.Doc.ID, sourceRef(e))
	if e.Class == scene.ClassMonoBehaviour {
		body.Children = append(body.Children, strippedScript(e.Doc, object)...)
	}
	ed.commit(patch.Insert(ed.anchorPlace(e), ed.draft.WriteStripped(e.Class, id, body)))
}

func (ed *editor) strippedBody(class string, instance int64, source yaml.Ref) *scene.Value {
	if ed.hasOldPrefabs() {
		return fields(class, reference("m_PrefabParentObject", source), local("m_PrefabInternal", instance))
	}
	return fields(class, reference("m_CorrespondingSourceObject", source), local("m_PrefabInstance", instance), local("m_PrefabAsset", 0))
}

// strippedScript returns the further fields of a MonoBehaviour's stripped document.
func strippedScript(doc *yaml.Document, object int64) []*scene.Value {
	return []*scene.Value{
		local("m_GameObject", object), text("m_Enabled", "1"), text("m_EditorHideFlags", "0"), reference("m_Script", doc.Body.Get("m_Script").Ref()),
		text("m_Name", ""), text("m_EditorClassIdentifier", doc.Body.Get("m_EditorClassIdentifier").Text()),
	}
}

// strip returns a stripped document that takes the place and the fileID of another, whose object is now part of an instance.
func (ed *editor) strip(doc *yaml.Document, instance int64, source yaml.Ref) string {
	body := ed.strippedBody(doc.Type(), instance, source)
	if doc.Class == scene.ClassMonoBehaviour {
		body.Children = append(body.Children, strippedScript(doc, 0)...)
	}
	return ed.draft.WriteStripped(doc.Class, doc.ID, body)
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
