package edit

import (
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// insertComponent writes a component, whose class's name is body's Key, last on an object, and returns its fileID.
func (ed *editor) insertComponent(object int64, class int, body *scene.Value) int64 {
	id := ed.newID()
	ed.anchor(object)
	o := ed.object(object)
	body.Get("m_GameObject").Ref = yaml.Ref{ID: object}
	end := ed.document(object).Span.End
	for _, sibling := range o.Components {
		if sibling.Instance == nil {
			end = max(end, sibling.Doc.Span.End)
		}
	}
	splices := []splice{ed.insertAt(end, ed.documentText(class, id, "", body))}
	if o.Instance == nil {
		list := o.Doc.Body.Get("m_Component")
		splices = append(splices, ed.insertItems(list, list.Len(), fields("", local("component", id))))
	} else if list := scene.Modification(o.Instance.Doc, "m_AddedComponents"); list.Exists() {
		splices = append(splices, ed.insertItems(list, list.Len(), addedEntry(o.Element, id)))
	}
	ed.commit(splices...)
	ed.anchorAll(body)
	return id
}
