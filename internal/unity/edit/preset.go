package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/preset"
	"cc4u/internal/unity/scene"
)

func (ed *editor) presetProject() preset.Project {
	packages := ed.snapshot.Project.PackageNames()
	has := func(name string) bool { return slices.Contains(packages, name) }
	return preset.Project{
		Pipeline:    ed.snapshot.RenderPipeline(),
		DefaultFont: ed.tmpSettings().Get("m_defaultFontAsset").Ref(),
		InputSystem: has("com.unity.inputsystem") && ed.prefersInputSystem(),
		MarksLegacy: ed.version >= 202102,
		HasShapes:   (has("com.unity.2d.sprite") || has("com.unity.feature.2d")) && ed.version >= 202003,
	}
}

// prefersInputSystem reads Active Input Handling. Where it is Both, either module works, and the Editor's choice changed in 2023.2.
func (ed *editor) prefersInputSystem() bool {
	const only, both = "1", "2"
	player := ed.snapshot.Settings("ProjectSettings")
	handling := cmp.Or(player.Get("activeInputHandler").Text(), player.Get("disableOldInputManagerSupport").Text()) // the name before 2020.2
	return handling == only || handling == both && ed.version >= 202302
}

// build makes an object with all below it, through the same steps as create, add_component and set, and returns its fileID.
// Its children come before its values, which may refer to them.
func (ed *editor) build(wanted preset.Object, to place) (int64, error) {
	ed.note(wanted.Caution)
	id, err := ed.insertObject(wanted, to)
	if err != nil {
		return 0, err
	}
	for i, child := range wanted.Children {
		if _, err := ed.build(child, place{id, i}); err != nil {
			return 0, err
		}
	}
	for _, c := range wanted.Components {
		if err := ed.buildComponent(id, c); err != nil {
			return 0, err
		}
	}
	if err := ed.setPresetValues(ed.object(id).Transform().ID, wanted.Transform); err != nil {
		return 0, err
	}
	return id, ed.setPresetValues(id, wanted.Values)
}

func (ed *editor) buildComponent(object int64, wanted preset.Component) error {
	id, err := ed.ensureComponent(object, wanted.Class)
	if err != nil {
		return err
	}
	for _, asset := range wanted.Assets {
		e, value := ed.asset.Element(id), reference("", asset.Ref)
		if field := e.Properties().Get(asset.Field); field != nil && field.Kind == scene.Array {
			value = listOf(value)
		}
		if err := ed.setSaved(e, asset.Field, value); err != nil {
			return err
		}
	}
	return ed.setPresetValues(id, wanted.Values)
}

// ensureComponent takes one of Unity's classes, whatever scripts the project has of that name. Another may have brought it along.
func (ed *editor) ensureComponent(object int64, fullName string) (int64, error) {
	class := ed.snapshot.Types().Engine(fullName)
	if class == nil {
		return 0, fmt.Errorf("this version of Unity has no %s", fullName)
	}
	if e := ed.sibling(object, fullName); e != nil {
		return e.ID, nil
	}
	c, err := ed.componentOfClass(class)
	if err != nil {
		return 0, err
	}
	id, err := ed.attach(object, c, nil)
	return id, cmp.Or(err, ed.err)
}

// setPresetValues passes over the fields that the element's version lacks.
func (ed *editor) setPresetValues(id int64, values string) error {
	if values == "" {
		return nil
	}
	in, err := inspector.ParseJSON([]byte(values))
	if err != nil {
		return err
	}
	e := ed.asset.Element(id)
	err = ed.change(e, false, func(properties *scene.Value) (string, error) {
		a := ed.assignmentTo(e, properties)
		for _, member := range in.Children {
			if !e.IsTransform() && a.whole.Get(member.Key) == nil && a.whole.Type.Field(member.Key) == nil {
				continue
			}
			if path, isChild := strings.CutPrefix(member.Text, preset.ChildPrefix); isChild {
				member.Text = byID(descendant(e.Owner, path).Element)
			}
			if _, err := a.assignPath(scene.ParsePath(member.Key), member); err != nil {
				return "", err
			}
		}
		return "", a.finish()
	})
	return cmp.Or(err, ed.err)
}

// byID is the address that no other object can come to have.
func byID(e *scene.Element) string { return fmt.Sprint("#", e.ID) }

// descendant follows a path of a preset that has just been built.
func descendant(o *scene.Object, path string) *scene.Object {
	for name := range strings.SplitSeq(path, "/") {
		o = o.Children[slices.IndexFunc(o.Children, func(child *scene.Object) bool { return child.Name == name })]
	}
	return o
}
