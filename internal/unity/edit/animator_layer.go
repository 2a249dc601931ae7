package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

const layerList = "m_AnimatorLayers"

// namesController is true of a misspelt controller too, whose layer must not become one of the project's.
func (b *batch) namesController(typed string) bool {
	if typed == "" {
		return false
	}
	file, _ := b.locate(typed)
	return project.KindOf(cmp.Or(file, typed)) == project.Controller
}

func (ed *editor) addAnyLayer(op Op) error {
	if project.KindOf(ed.path) == project.Controller {
		return doWithOnly("name value as", op, ed.addAnimatorLayer)
	}
	return doWithOnly("name index", op, ed.addLayer)
}

func (ed *editor) removeAnyLayer(op Op) error {
	if project.KindOf(ed.path) == project.Controller {
		return doWithOnly("name object layer force", op, ed.removeAnimatorLayer)
	}
	return doWithOnly("name index force", op, ed.removeLayer)
}

func doWithOnly(fields string, op Op, do func(Op) error) error {
	if err := op.requireOnly(fields); err != nil {
		return err
	}
	return do(op)
}

func (ed *editor) addAnimatorLayer(op Op) error {
	c, _, err := ed.requireGraph(op)
	if err != nil {
		return err
	}
	members, err := membersOf(op, `{"weight": 1}`)
	if err = cmp.Or(requireFreeName(animation.KindLayer, op.Name, animation.Addresses(c.Layers)), err); err != nil {
		return err
	}
	ed.noteMade(ed.appendLayer(c, op.Name))
	for _, member := range members {
		if err := ed.setInLayer(ed.graph().Layers[len(c.Layers)], member.Key, member); err != nil {
			return err
		}
	}
	if len(c.Layers) > 0 && !hasMember(members, "weight", "m_DefaultWeight") {
		ed.warn(`as in the Editor, a new layer has the weight 0 and so no effect, until a script or "value": {"weight": 1} gives it another`)
	}
	return nil
}

// appendLayer returns the fileID of the new layer's state machine.
func (ed *editor) appendLayer(c *animation.Controller, name string) int64 {
	machine, layer := ed.newEngineObject(animation.ClassStateMachine), ed.newItem(c.Element, layerList)
	machine.Get("m_Name").Text, layer.Get("m_Name").Text = name, name
	id := ed.insertSubAsset(animation.ClassStateMachine, machine)
	layer.Get("m_StateMachine").Ref.ID, layer.Get("m_Controller").Ref.ID = id, c.ID
	ed.revise(c.ID, func(body *scene.Value) { appendTo(body, layerList, layer) })
	return id
}

// layerField returns the saved name of a layer's own field, or "" for another, such as one of its state machine.
func (ed *editor) layerField(index int, typed string) string {
	name, _, _ := ed.propertiesOf(ed.graph().Element).Child(layerList).Item(index).Name(scene.ParsePath(typed)[0].Key)
	return name
}

func (ed *editor) setInLayer(l *animation.Layer, property string, in inspector.Input) error {
	c, field := ed.graph(), ed.layerField(l.Index, property)
	if field == "" && l.Machine != nil {
		if own, _, _ := ed.propertiesOf(l.Machine.Element).Name(scene.ParsePath(property)[0].Key); own != "" || isOneOf(property, defaultStateNames...) {
			return ed.setInState(l.Machine.ID, property, in)
		}
	}
	if field == "m_Name" && in.Text != l.Name {
		if err := requireFreeName(animation.KindLayer, in.Text, animation.Addresses(c.Layers)); err != nil {
			return err
		}
		if l.Machine != nil {
			ed.revise(l.Machine.ID, func(body *scene.Value) { fieldIn(body, "m_Name").Text = in.Text })
		}
	}
	return ed.setAt(c.ID, fmt.Sprintf("%s[%d].", layerList, l.Index), property, in)
}

func (ed *editor) removeAnimatorLayer(op Op) error {
	if op.Layer = cmp.Or(op.Layer, NameOrNumber(op.Name), NameOrNumber(op.Object)); op.Layer == "" {
		return errors.New(`give the layer's "name"`)
	}
	c, layer, err := ed.requireGraph(op)
	if err != nil {
		return err
	}
	return ed.dropLayer(c, layer)
}

func (ed *editor) dropLayer(c *animation.Controller, l *animation.Layer) error {
	if len(c.Layers) == 1 {
		return fmt.Errorf("%s is the only layer, and a controller needs one", l.Name)
	}
	if i := slices.IndexFunc(c.Layers, func(other *animation.Layer) bool { return other.SyncedTo == l.Index }); i >= 0 {
		return fmt.Errorf("the layer %s is synced to %s; remove that one first", c.Layers[i].Name, l.Name)
	}
	ed.sweepAfter(func() {
		ed.revise(c.ID, func(body *scene.Value) {
			list := body.Get(layerList)
			for _, other := range c.Layers {
				if other.SyncedTo > l.Index {
					list.Children[other.Index].Get("m_SyncedLayerIndex").Text = strconv.Itoa(other.SyncedTo - 1)
				}
			}
			list.Children = slices.Delete(list.Children, l.Index, l.Index+1)
		})
	})
	if l.Index < len(c.Layers)-1 {
		ed.warn("the layers after %s have moved up, which matters to scripts that use their numbers", l.Name)
	}
	return nil
}
