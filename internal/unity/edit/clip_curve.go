package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

const curveExample = `{"op": "set_curve", "object": "Arm", "property": "rotation.y", "value": [[0, 0], [1, 360]]}`

func (ed *editor) setCurve(op Op) error {
	c, err := ed.requireClip()
	if err != nil {
		return err
	}
	if op.Property == "" || op.Value == nil {
		return errors.New(`give the "property" and the "value", as in ` + curveExample)
	}
	in, err := inspector.ParseJSON(op.Value)
	if err != nil {
		return err
	}
	if in.Kind == inspector.Null {
		err = ed.removeCurve(c, op)
	} else {
		err = ed.writeCurve(c, op, in)
	}
	if err == nil {
		ed.updateBindings(c)
		ed.updateLength()
	}
	return err
}

func (ed *editor) removeCurve(c *animation.Clip, op Op) error {
	a, err := ed.curvesMeant(c, op)
	if err != nil {
		return err
	}
	if a.vector != nil && len(a.parts) == 1 {
		return fmt.Errorf("Unity animates the three axes of %s together; remove it whole, or give %s one key", a.Attribute, a.parts[0]) //nolint:staticcheck // a proper noun
	}
	ed.replaceCurves(c, a, nil)
	return nil
}

func (ed *editor) writeCurve(c *animation.Clip, op Op, in inspector.Input) error {
	a, err := ed.findAnimated(op)
	if err != nil {
		return err
	}
	bound := boundObject{path: a.Path}
	if a.ClassID != scene.ClassGameObject && a.vector == nil {
		bound.component = a.Component(ed.snapshot, ed.asset)
	}
	if ed.bound = append(ed.bound, bound); a.property.Is(schema.Object) {
		return ed.writeObjectCurve(c, a, in)
	}
	curves, err := ed.floatKeys(&a, op, in)
	if err != nil {
		return err
	}
	if a.vector != nil {
		return ed.writeVectorCurve(c, a, curves)
	}
	items := map[string][]*scene.Value{}
	for i, b := range a.bindings() {
		for _, list := range []string{animation.FloatCurves, animation.EditorCurves} {
			items[list] = append(items[list], ed.curveItem(c, list, b, keyframes(curves[i])))
		}
	}
	ed.replaceCurves(c, a, items)
	return nil
}

// curveItem returns an item for one of a clip's lists of float or object curves.
func (ed *editor) curveItem(c *animation.Clip, list string, b animation.Binding, curve *scene.Value) *scene.Value {
	item := ed.newItem(c.Element, list)
	*item.Get("curve") = *curve
	item.Get("attribute").Text, item.Get("path").Text = b.Attribute, b.Path
	item.Get("classID").Text, item.Get("script").Ref = strconv.Itoa(b.ClassID), b.Script
	switch flags := item.Get("flags"); { // since 2022.2
	case flags == nil:
	case list == animation.PPtrCurves:
		flags.Text = "2"
	case b.ClassID == scene.ClassTransform && strings.HasPrefix(b.Attribute, animation.Euler.Attribute):
		flags.Text = "16"
	}
	return item
}

// writeObjectCurve gives frames the same time each. A clip with nothing else takes their rate; in any other, the last frame gets a second key.
func (ed *editor) writeObjectCurve(c *animation.Clip, a animated, in inspector.Input) error {
	if c.IsLegacy() {
		return errors.New("a legacy clip can't animate sprites or other references")
	}
	keys, rate, err := ed.objectKeys(c, a, in)
	if err != nil {
		return err
	}
	isAlone := !slices.ContainsFunc(c.Curves, func(curve animation.Curve) bool { return !a.covers(curve.Binding) })
	if rate > 0 && rate < c.FrameRate() && !isAlone && len(keys) > 1 {
		keys = append(keys, objectKey{float32(len(keys))/rate - 1/c.FrameRate(), keys[len(keys)-1].value})
	}
	curve := &scene.Value{Key: "curve", Kind: scene.Array}
	for _, key := range keys {
		curve.Children = append(curve.Children, fields("", number("time", key.time), reference("value", key.value)))
	}
	ed.replaceCurves(c, a, map[string][]*scene.Value{animation.PPtrCurves: {ed.curveItem(c, animation.PPtrCurves, a.Binding, curve)}})
	if rate > 0 && isAlone {
		ed.revise(c.ID, func(body *scene.Value) { fieldIn(body, "m_SampleRate").Text = animation.Number(rate) })
	}
	return nil
}

// writeVectorCurve writes the curve that is played, and the Editor's copy of each axis.
func (ed *editor) writeVectorCurve(c *animation.Clip, a animated, given [][]animation.Key) error {
	axes := given
	if len(a.parts) == 1 {
		var err error
		if axes, err = ed.withOtherAxes(c, a, given[0]); err != nil {
			return err
		}
	}
	a.parts = vectorAxes
	items := map[string][]*scene.Value{a.vector.List: {fields("", keyframes(axes...), text("path", a.Path))}}
	for i, b := range a.bindings() {
		items[animation.EditorCurves] = append(items[animation.EditorCurves], ed.curveItem(c, animation.EditorCurves, b, keyframes(axes[i])))
		if a.vector == &animation.Euler {
			b.Attribute = "m_LocalEulerAngles." + vectorAxes[i]
			items[animation.EulerEditorCurves] = append(items[animation.EulerEditorCurves], ed.curveItem(c, animation.EulerEditorCurves, b, keyframes(nil)))
		}
	}
	ed.replaceCurves(c, a, items)
	return nil
}

// withOtherAxes completes one axis with those that the clip has. One that stands still gets keys at the new times, so that it adds no length.
func (ed *editor) withOtherAxes(c *animation.Clip, a animated, given []animation.Key) ([][]animation.Key, error) {
	var played animation.Curve
	for _, curve := range c.Curves {
		if a.covers(curve.Binding) {
			played = curve
		}
	}
	if played.List != "" && (played.List != a.vector.List || played.IsWeighted()) {
		return nil, errors.New("the other axes are saved as quaternions, or with weighted tangents, which only the Editor can split; give all three")
	}
	var rest float32
	if a.vector == &animation.Scale {
		rest = 1
	}
	if played.List == "" {
		ed.warn("Unity animates the three axes of %s together, so the other two are now held at %s; keys of [x, y, z] give them other values", a.Attribute, animation.Number(rest))
	}
	axes := make([][]animation.Key, len(vectorAxes))
	for i, axis := range vectorAxes {
		axes[i] = animation.KeysOf(played.Keys(), axis)
		for item := range c.Doc.Body.Get(animation.EditorCurves).Children() {
			if b := animation.BindingOf(item); a.covers(b) && b.Attribute == a.Attribute+"."+axis {
				axes[i] = animation.KeysOf(item.Get("curve").Get("m_Curve"), "")
			}
		}
		still := rest
		if len(axes[i]) > 0 {
			still = axes[i][0].Value
		}
		moves := func(k animation.Key) bool {
			return k.Value != still || k.InSlope != 0 && k.Tangents != animation.Constant
		}
		if axis == a.parts[0] {
			axes[i] = given
		} else if !slices.ContainsFunc(axes[i], moves) {
			axes[i] = slices.Clone(given)
			for k := range axes[i] {
				axes[i][k].Value = still
			}
			animation.SetTangents(axes[i], given[0].Tangents)
		}
	}
	return axes, nil
}

// replaceCurves takes a property's curves out of every list, and puts new items where the first of them stood, or else at the end.
func (ed *editor) replaceCurves(c *animation.Clip, a animated, items map[string][]*scene.Value) {
	covered := map[string][]bool{}
	for _, curve := range c.Curves {
		covered[curve.List] = append(covered[curve.List], a.covers(curve.Binding))
	}
	for _, list := range []string{animation.EditorCurves, animation.EulerEditorCurves} {
		for item := range c.Doc.Body.Get(list).Children() {
			covered[list] = append(covered[list], a.covers(animation.BindingOf(item)))
		}
	}
	ed.revise(c.ID, func(body *scene.Value) {
		for _, name := range animation.CurveLists {
			if items[name] == nil && !slices.Contains(covered[name], true) {
				continue
			}
			list, fresh := listIn(body, name), items[name]
			var kept []*scene.Value
			for i, item := range list.Children {
				if covered[name][i] {
					kept, fresh = append(kept, fresh...), nil
				} else {
					kept = append(kept, item)
				}
			}
			list.Children = slices.Concat(kept, fresh)
		}
	})
}

// updateBindings brings what Unity derives from the curves up to date with what has changed since an earlier reading.
func (ed *editor) updateBindings(was *animation.Clip) {
	if ed.err != nil || was.IsLegacy() {
		return
	}
	now := ed.clip()
	before, after := was.GenericBindings(), now.GenericBindings()
	ed.revise(now.ID, func(body *scene.Value) {
		if root := body.Get("m_HasGenericRootTransform"); root != nil && was.MovesRoot() != now.MovesRoot() {
			root.Text = flag(now.MovesRoot())
		}
		constant := body.Get("m_ClipBindingConstant")
		if constant == nil {
			return
		}
		list := listIn(constant, "genericBindings")
		for _, b := range before {
			if !slices.Contains(after, b) {
				list.Children = slices.DeleteFunc(list.Children, b.Is)
			}
		}
		for _, b := range after {
			if !slices.Contains(before, b) && !slices.ContainsFunc(list.Children, b.Is) {
				list.Children = append(list.Children, ed.bindingItem(now, b))
			}
		}
		// Those of objects come last, in the order of their curves, as the mapping does.
		slices.SortStableFunc(list.Children, func(x, y *scene.Value) int {
			return cmp.Compare(x.Get("isPPtrCurve").String(), y.Get("isPPtrCurve").String())
		})
		mapping := listIn(constant, "pptrCurveMapping")
		mapping.Children = nil
		for item := range now.Doc.Body.Get(animation.PPtrCurves).Children() {
			for key := range item.Get("curve").Children() {
				mapping.Children = append(mapping.Children, reference("", key.Get("value").Ref()))
			}
		}
	})
}

func flag(on bool) string {
	if on {
		return "1"
	}
	return "0"
}

func (ed *editor) bindingItem(c *animation.Clip, b animation.GenericBinding) *scene.Value {
	item := newItemOf(ed.snapshot.TypeOf(c.Element).Field("m_ClipBindingConstant").Type, "genericBindings")
	item.Get("path").Text, item.Get("attribute").Text, item.Get("script").Ref = fmt.Sprint(b.Path), fmt.Sprint(b.Attribute), b.Script
	item.Get("typeID").Text, item.Get("customType").Text, item.Get("isPPtrCurve").Text = strconv.Itoa(b.TypeID), strconv.Itoa(b.CustomType), flag(b.IsPPtr)
	return item
}
