package edit

import (
	"cc4u/internal/unity/preset"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

const canvasClass = "UnityEngine.Canvas"

// lacksUGUI is certain only where all packages are on disk. It spares the caller check's error for each component.
func (ed *editor) lacksUGUI() bool {
	script, _ := ed.snapshot.Types().ScriptRef(ed.snapshot.Types().Engine("UnityEngine.UI.Image"))
	_, found := ed.snapshot.PathOf(script.GUID)
	return !found && len(ed.snapshot.MissingPackages()) == 0
}

// placeFor is placeOf for a preset. A control with no Canvas above it goes under the first one below that place, or a new one.
func (ed *editor) placeFor(wanted preset.Object, op Op) (place, error) {
	if wanted.Role != preset.Control {
		return ed.placeOf(op, 0)
	}
	last, err := ed.placeOf(Op{Parent: op.Parent}, 0)
	if err != nil {
		return last, err
	}
	if ed.mayHoldControl(last.parent) {
		return ed.placeOf(op, 0)
	}
	canvas := ed.firstCanvas(ed.children(last.parent), last.parent != 0)
	if canvas == 0 {
		if canvas, err = ed.createFrom(preset.NewCanvas(ed.presetProject()), Op{Parent: op.Parent}); err != nil {
			return last, err
		}
	}
	return ed.placeOf(Op{Parent: new(byID(ed.asset.Element(canvas))), Index: op.Index}, 0)
}

// mayHoldControl is also true of a prefab that is itself a piece of UI, whose Canvas is wherever it gets placed.
func (ed *editor) mayHoldControl(parent int64) bool {
	if parent == 0 {
		return project.IsPrefab(ed.path)
	}
	o := ed.object(parent)
	for ed.sibling(o.ID, canvasClass) == nil {
		if o.Parent == nil {
			return project.IsPrefab(ed.path) && ed.isRect(o.ID)
		}
		o = o.Parent
	}
	return true
}

// firstCanvas returns the fileID of an active object, or 0. In a whole scene, one in world space is more likely a health bar than the UI.
func (ed *editor) firstCanvas(objects []*scene.Object, inWorldToo bool) int64 {
	const worldSpace = "2"
	for _, o := range objects {
		if !o.Active {
			continue
		}
		if canvas := ed.sibling(o.ID, canvasClass); canvas == nil {
			if id := ed.firstCanvas(o.Children, inWorldToo); id != 0 {
				return id
			}
		} else if inWorldToo || canvas.Properties().Get("m_RenderMode").String() != worldSpace {
			return o.ID
		}
	}
	return 0
}

// firstWith returns the first object that has a component of one of Unity's classes, or nil.
func (ed *editor) firstWith(fullName string) *scene.Object {
	for o := range ed.asset.Objects() {
		if ed.sibling(o.ID, fullName) != nil {
			return o
		}
	}
	return nil
}

// eventSystemFor returns the scene's EventSystem, if the preset is one too.
func (ed *editor) eventSystemFor(wanted preset.Object) *scene.Object {
	if wanted.Role != preset.EventSystem || !project.IsScene(ed.path) {
		return nil
	}
	return ed.firstWith("UnityEngine.EventSystems.EventSystem")
}

// ensureEventSystem leaves a prefab alone, since the scene that it goes into has one.
func (ed *editor) ensureEventSystem() error {
	wanted := preset.NewEventSystem(ed.presetProject())
	if !project.IsScene(ed.path) || ed.eventSystemFor(wanted) != nil {
		return nil
	}
	_, err := ed.createFrom(wanted, Op{})
	return err
}
