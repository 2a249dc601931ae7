package edit

import (
	"cmp"
	"errors"

	"cc4u/internal/unity/scene"
)

func (ed *editor) create(op Op) error {
	to, err := ed.placeOf(op, 0)
	if err != nil {
		return err
	}
	kind, layer := "Transform", "0"
	if to.parent != 0 { // as in the Editor, a child takes after its parent
		parent := ed.object(to.parent)
		kind = parent.Transform().Type
		layer = cmp.Or(parent.Properties().Get("m_Layer").String(), layer)
	}
	class := scene.ClassTransform
	if kind = cmp.Or(op.Component, kind); !goesBy(ed.class(class), kind) {
		class = scene.ClassRectTransform
	}
	if op.Name == "" || !goesBy(ed.class(class), kind) {
		return errors.New(`give the "name", and as "component" at most Transform or RectTransform; add_component adds others`)
	}
	id, transformID := ed.newID(), ed.newID()
	body, transform := ed.newObject(scene.ClassGameObject), ed.newObject(class)
	body.Get("m_Name").Text, body.Get("m_Layer").Text = op.Name, layer
	body.Get("m_Component").Children = []*scene.Value{fields("", local("component", transformID))}
	transform.Get("m_GameObject").Ref.ID = id
	transform.Get("m_Father").Ref.ID = ed.fatherAt(to)
	ed.commit(ed.insertGroup(id, false, ed.draft.Write(scene.ClassGameObject, id, body)+ed.draft.Write(class, transformID, transform)))
	if ed.err == nil {
		ed.link(id, to)
		ed.noteMade(id)
	}
	return nil
}
