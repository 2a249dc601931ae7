package edit

import (
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// anchor gives an element of an instance the stripped document without which this file can't refer to it.
func (ed *editor) anchor(id int64) {
	e := ed.asset.Element(id)
	if e == nil || e.Instance == nil || ed.document(id) != nil {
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
	if strings.Contains(ed.asset.File.Text, "m_PrefabInternal:") {
		body = fields(class, reference("m_PrefabParentObject", sourceRef(e)), local("m_PrefabInternal", e.Instance.Doc.ID))
	}
	if e.Class == scene.ClassMonoBehaviour {
		var object int64
		if e.Owner.Stripped != nil {
			object = e.Owner.ID
		}
		body.Children = append(body.Children, scriptHeader(object, e.Script(), e.Doc.Body.Get("m_EditorClassIdentifier").Text())...)
	}
	ed.commit(ed.insertAt(ed.anchorOffset(e), ed.documentText(e.Class, id, " stripped", body)))
}

// anchorOffset is where an element's stripped document belongs: after its instance's, sorted by fileID.
func (ed *editor) anchorOffset(e *scene.Element) int {
	offset := e.Instance.Doc.Span.End
	for next := ed.asset.File.DocumentAt(offset); next != nil && next.Stripped && next.ID < e.ID; next = ed.asset.File.DocumentAt(offset) {
		offset = next.Span.End
	}
	return offset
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

// usedAnchors returns the stripped documents that something refers to.
func (ed *editor) usedAnchors() map[int64]bool {
	used, docs := map[int64]bool{}, ed.asset.File.Docs
	for _, doc := range docs {
		if doc.Stripped {
			used[doc.ID] = false
		}
	}
	for i := 0; i < len(docs) && len(used) > 0; i++ {
		for _, ref := range docs[i].Body.Refs() {
			if _, isAnchor := used[ref.ID]; isAnchor && ref.IsLocal() {
				used[ref.ID] = true
			}
		}
	}
	return used
}

// dropAnchors removes the stripped documents that an operation has left unused, as Unity's next save would.
// One that couldn't be written again stays: other files may use its ID, and a set may be reversed.
func (ed *editor) dropAnchors(before map[int64]bool) {
	var splices []splice
	for id, used := range ed.usedAnchors() {
		wasUsed, existed := before[id]
		e := ed.asset.Element(id)
		if used || (existed && !wasUsed) || e == nil || e.Stripped == nil {
			continue
		}
		if doc := ed.document(id); id == scene.DerivedID(e.Instance.Doc.ID, e.SourceID) && (!existed || (e.Doc != nil && doc.Span.Start == ed.anchorOffset(e))) {
			splices = append(splices, splice{Span: doc.Span})
		}
	}
	ed.commit(splices...)
}
