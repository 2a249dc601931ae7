package edit

import (
	"fmt"

	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// insertComponent writes a component, whose class's name is body's Key, last on an object, and returns its fileID.
func (ed *editor) insertComponent(object int64, class int, body *scene.Value) int64 {
	id := ed.newID()
	ed.anchor(object)
	o := ed.object(object)
	body.Get("m_GameObject").Ref = yaml.Ref{ID: object}
	if ed.err != nil {
		return id
	}
	last := ed.asset.Document(object)
	for _, sibling := range o.Components {
		if sibling.Instance == nil && ed.draft.Compare(sibling.Doc, last) > 0 {
			last = sibling.Doc
		}
	}
	next := ed.firstAfter(last, func(*yaml.Document) bool { return false })
	edits := []patch.Edit{patch.Insert(next, ed.draft.Write(class, id, body))}
	if o.Instance == nil {
		list := o.Doc.Body.Get("m_Component")
		edits = append(edits, ed.draft.InsertItems(list, list.Len(), fields("", local("component", id))))
	} else if list := scene.Modification(o.Instance.Doc, "m_AddedComponents"); list.Exists() {
		edits = append(edits, ed.draft.InsertItems(list, list.Len(), addedEntry(o.Element, id)))
	}
	ed.commit(edits...)
	ed.anchorAll(body)
	ed.addresses.arriving = append(ed.addresses.arriving, id)
	return id
}

// replaceTransform makes an object's Transform a RectTransform in the same place. It keeps the fileID, so references hold.
func (ed *editor) replaceTransform(o *scene.Object, rect *scene.Value) (int64, error) {
	old := o.Transform()
	if o.Instance != nil {
		return 0, fmt.Errorf("the Transform of %s belongs to %s; add a RectTransform there", o.Path(), o.Instance.Path)
	}
	if project.IsPrefab(ed.path) && o.Parent == nil && ed.before.Element(o.ID) != nil {
		ed.warn("the root now has a RectTransform, so the prefab's instances lose their x and y; set their anchoredPosition")
	}
	for _, field := range old.Properties().Children {
		if kept := rect.Get(field.Key); kept != nil {
			*kept = *field
		}
	}
	// A RectTransform works x and y out from its anchors, and saves them as 0.
	for _, axis := range []string{"x", "y"} {
		if position := rect.Get("m_LocalPosition").Get(axis); position != nil {
			rect.Get("m_AnchoredPosition").Get(axis).Text, position.Text = position.Text, "0"
		}
	}
	id := old.ID
	ed.commit(patch.Insert(old.Doc, ed.draft.Write(scene.ClassRectTransform, id, rect)), patch.Remove(old.Doc))
	return id, nil
}
