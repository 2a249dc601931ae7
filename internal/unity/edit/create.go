package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cc4u/internal/unity/preset"
	"cc4u/internal/unity/scene"
)

// uiLayer is the same in every project.
const uiLayer = "5"

func (ed *editor) create(op Op) error {
	if op.Name == "" && op.Preset == "" {
		return errors.New(`give the "name", or a "preset" such as "3D/Cube" or "UI/Button"`)
	}
	var wanted preset.Object
	if op.Preset != "" {
		var err error
		if wanted, err = preset.Find(op.Preset, ed.presetProject()); err != nil {
			return err
		}
	}
	if wanted.Role != preset.Plain && ed.lacksUGUI() {
		return fmt.Errorf("the project lacks the package %s, which has the UI's components; add it to Packages/manifest.json", uguiPackage)
	}
	id, err := ed.createFrom(wanted, op)
	if err != nil {
		return err
	}
	ed.noteMade(id)
	return ed.setStartingValues(id, wanted.Label, op.Value)
}

// createFrom places a preset as the operation says, with what the Editor puts around it.
func (ed *editor) createFrom(wanted preset.Object, op Op) (int64, error) {
	if existing := ed.eventSystemFor(wanted); existing != nil {
		ed.warn("the scene has an EventSystem on %s, and may have only one, so that was taken", existing.Path())
		return existing.ID, nil
	}
	to, err := ed.placeFor(wanted, op)
	if err != nil {
		return 0, err
	}
	if wanted.IsRect, err = ed.getsRect(wanted, op.Component, to); err != nil {
		return 0, err
	}
	if wanted.Role == preset.Canvas && ed.isRect(to.parent) {
		wanted.Transform = preset.FillParent
	}
	wanted.Name = cmp.Or(op.Name, ed.freeName(wanted.Name, to))
	id, err := ed.build(wanted, to)
	if err == nil && wanted.Role == preset.Canvas {
		err = ed.ensureEventSystem()
	}
	return id, err
}

// getsRect reads the kind of Transform that was asked for. As in the Editor, a child otherwise takes after its parent.
func (ed *editor) getsRect(wanted preset.Object, kind string, to place) (bool, error) {
	switch {
	case kind == "":
		return wanted.IsRect || ed.isRect(to.parent), nil
	case goesBy(ed.class(scene.ClassTransform), kind):
		return wanted.IsRect, nil
	case goesBy(ed.class(scene.ClassRectTransform), kind):
		return true, nil
	}
	return false, errors.New(`give as "component" at most Transform or RectTransform; add_component adds others, and a "preset" such as "Camera" comes with its own`)
}

func (ed *editor) isRect(object int64) bool {
	return object != 0 && ed.object(object).Transform().Class == scene.ClassRectTransform
}

// freeName numbers a name that a sibling has, as the Editor does: Cube (1).
func (ed *editor) freeName(name string, to place) string {
	free := name
	for n := 1; slices.ContainsFunc(ed.children(to.parent), func(o *scene.Object) bool { return o.Name == free }); n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	return free
}

// layerAt returns the layer of a new object: its parent's, unless it starts a UI.
func (ed *editor) layerAt(wanted preset.Object, to place) string {
	switch isUI := wanted.Role == preset.Canvas || wanted.Role == preset.Control; {
	case isUI && !ed.isRect(to.parent):
		return uiLayer
	case to.parent == 0:
		return "0"
	}
	return cmp.Or(ed.object(to.parent).Properties().Get("m_Layer").String(), "0")
}

// insertObject writes a GameObject with only its Transform, and returns its fileID.
func (ed *editor) insertObject(wanted preset.Object, to place) (int64, error) {
	class := scene.ClassTransform
	if wanted.IsRect {
		class = scene.ClassRectTransform
	}
	id, transformID := ed.newID(), ed.newID()
	body, transform := ed.newObject(scene.ClassGameObject), ed.newObject(class)
	body.Get("m_Name").Text, body.Get("m_Layer").Text = wanted.Name, ed.layerAt(wanted, to)
	body.Get("m_Component").Children = []*scene.Value{fields("", local("component", transformID))}
	transform.Get("m_GameObject").Ref.ID = id
	transform.Get("m_Father").Ref.ID = ed.fatherAt(to)
	ed.commit(ed.insertGroup(id, false, ed.draft.Write(scene.ClassGameObject, id, body)+ed.draft.Write(class, transformID, transform)))
	if ed.err == nil {
		ed.link(id, to)
	}
	return id, ed.err
}
