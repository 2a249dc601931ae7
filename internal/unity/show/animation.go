package show

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// animationOverview returns what answers for a controller or a clip, or nil where the options ask for its documents.
func (v *view) animationOverview() func() error {
	c, clip, overrides := animation.ControllerOf(v.asset), animation.ClipOf(v.asset), animation.OverrideControllerOf(v.asset)
	var overview func()
	switch {
	case v.Find != "":
		return nil
	case c != nil && v.Object != "":
		return func() error { return v.inspectParts(c) }
	case v.Component+v.Property != "":
		return nil
	case clip != nil && v.Object != "" && slices.ContainsFunc(clip.Curves, func(curve animation.Curve) bool { return curve.Path == v.Object }):
		return func() error { v.curves(clip); return nil }
	case v.Object != "":
		return nil
	case c != nil:
		overview = func() { v.graph(c) }
	case clip != nil:
		overview = func() { v.clip(clip) }
	case overrides != nil:
		overview = func() { v.overrides(overrides) }
	default:
		return nil
	}
	return func() error {
		if overview(); v.All {
			return v.inspect(v.asset.Others)
		}
		return nil
	}
}

func labelled(label, summary string) string { return strings.TrimSuffix(label+": "+summary, ": ") }

func (v *view) graph(c *animation.Controller) {
	states := slices.DeleteFunc(slices.Clone(c.States), (*animation.State).IsMachine)
	v.add(0, fmt.Sprintf("%s: %s, %s", v.asset.Path, prose.Count(len(states), "state"), prose.Count(len(c.Transitions), "transition")))
	if len(c.Parameters) > 0 {
		v.add(0, "Parameters:")
	}
	for _, p := range c.Parameters {
		v.add(1, labelled(p.Name, p.Summary()))
	}
	for _, l := range c.Layers {
		v.layer(c, l)
	}
	v.advice = fmt.Sprintf("see a state or a transition in full with %s; a duration that is not shown is 0.25 s", v.Spell("object", `"A -> B"`))
}

func (v *view) layer(c *animation.Controller, l *animation.Layer) {
	v.add(0, labelled(fmt.Sprintf("Layer %d, %s", l.Index, l.Name), l.Summary(c)))
	if l.Machine != nil {
		for e := range l.Machine.Behaviours() {
			v.add(1, fmt.Sprintf("behaviour %s #%d", e.Type, e.ID))
		}
		v.inside(l.Machine, 1)
	}
	for pair := range l.Node.Get("m_Motions").Children() { // of a synced layer
		if s, motion := c.State(pair.Get("m_State").Ref().ID), pair.Get("m_Motion").Ref(); s != nil {
			v.add(1, labelled(s.Name, animation.DescribeMotion(v.snapshot, v.asset, motion)))
			v.blendTree(motion, 2, map[int64]bool{})
		}
	}
}

func (v *view) state(s *animation.State, indent int) {
	name := s.Address()
	if s.Layer.Machine.Default == s {
		name += " (default)"
	} else if s.Parent != nil && s.Parent.Default == s {
		name += " (default of " + s.Parent.Name + ")"
	}
	v.add(indent, labelled(name, s.Summary(v.snapshot)))
	v.blendTree(s.Motion(), indent+1, map[int64]bool{})
	v.inside(s, indent+1)
}

// inside lists the transitions from a state, and for a state machine its states.
func (v *view) inside(s *animation.State, indent int) {
	for _, t := range s.Transitions {
		v.add(indent, strings.TrimSpace(t.Address()+" "+t.Summary()))
	}
	for _, child := range s.Children {
		if !v.full() {
			v.state(child, indent)
		}
	}
}

// blendTree opens each tree once, so that it ends in a file whose trees hold each other.
func (v *view) blendTree(motion yaml.Ref, indent int, opened map[int64]bool) {
	tree := animation.BlendTreeAt(v.asset, motion)
	if tree == nil || opened[tree.ID] {
		return
	}
	opened[tree.ID] = true
	for _, child := range tree.Children {
		line := labelled(child.At, animation.DescribeMotion(v.snapshot, v.asset, child.Motion))
		if child.Speed != "1" {
			line += ", speed " + child.Speed
		}
		v.add(indent, line)
		v.blendTree(child.Motion, indent+1, opened)
	}
}

// inspectParts shows in full all that an address means in a controller.
func (v *view) inspectParts(c *animation.Controller) error {
	parts := c.Parts(v.Object)
	if len(parts) == 0 {
		if !strings.HasPrefix(v.Object, "#") && len(v.asset.OthersCalled(v.Object)) == 0 {
			return c.NoPart(v.Object)
		}
		return v.inspectNamed()
	}
	var elements []*scene.Element
	for _, part := range parts {
		elements = append(elements, documentsOf(part)...)
	}
	if v.Component+v.Property != "" {
		if len(elements) == 0 {
			return fmt.Errorf("%s has only what the graph shows of it; leave out the component and the property", v.Object)
		}
		return v.inspect(elements)
	}
	for _, part := range parts {
		switch part := part.(type) {
		case *animation.Parameter:
			v.add(0, labelled("Parameter "+part.Name, part.Summary()))
		case *animation.Layer:
			v.layer(c, part)
			v.fields(scene.ValueOf(part.Node), 1)
		case *animation.State:
			v.state(part, 0)
		case *animation.Transition:
			v.add(0, strings.TrimSpace(part.Address()+" "+part.Summary()))
		}
		for _, e := range documentsOf(part) {
			v.Component = e.Type // which unfolds the defaults
			v.add(0, v.heading(e))
			v.element(e)
		}
	}
	return nil
}

func documentsOf(part animation.Part) (elements []*scene.Element) {
	switch part := part.(type) {
	case *animation.Layer:
		if part.Machine != nil {
			return documentsOf(part.Machine)
		}
	case *animation.State:
		elements = append(elements, part.Element)
		if tree := animation.BlendTreeAt(part.Asset(), part.Motion()); tree != nil {
			elements = append(elements, tree.Element)
		}
		return slices.AppendSeq(elements, part.Behaviours())
	case *animation.Transition:
		return []*scene.Element{part.Element}
	}
	return nil
}

func (v *view) overrides(o *animation.OverrideController) {
	v.add(0, fmt.Sprintf("%s: overrides %s of %s", v.asset.Path, prose.Count(len(o.Overrides), "clip"), v.asset.Describe(o.Base)))
	for i, pair := range o.Overrides {
		v.add(1, fmt.Sprintf("[%d] %s -> %s", i, animation.DescribeMotion(v.snapshot, v.asset, pair.Original), animation.DescribeMotion(v.snapshot, v.asset, pair.Clip)))
	}
	v.advice = "see its fields with " + v.Spell("component", o.Type)
}

func (v *view) clip(c *animation.Clip) {
	v.add(0, fmt.Sprintf("%s: %s, %s", v.asset.Path, c.Summary(), prose.Count(len(c.Curves), "curve")))
	for i, event := range c.Events {
		v.add(0, fmt.Sprintf("Event %d: %s", i, c.DescribeEvent(event)))
	}
	v.curves(c)
	v.advice = "keys are [seconds, value]; see an object's in full with " + v.Spell("object", "PATH") + ", and the fields with " + v.Spell("component", c.Type)
}

// curves lists them by object. All keys show of the object that was asked for.
func (v *view) curves(c *animation.Clip) {
	mostKeys := 8
	if v.All || v.Object != "" {
		mostKeys = math.MaxInt
	}
	curves := slices.Clone(c.Curves)
	slices.SortStableFunc(curves, func(x, y animation.Curve) int { return cmp.Compare(x.Path, y.Path) })
	for i, curve := range curves {
		if v.full() || v.Object != "" && curve.Path != v.Object {
			continue
		}
		if i == 0 || curve.Path != curves[i-1].Path {
			v.add(0, cmp.Or(curve.Path, `"" (the Animator's own object)`))
		}
		keys := c.DescribeKeys(v.snapshot, curve, mostKeys)
		v.value(curve.Component(v.snapshot, v.asset)+" "+curve.Attribute, &scene.Value{Text: keys}, 1, true)
	}
}

// inGraph turns an address that only a controller's graph knows, such as "Idle -> Run", into the fileID of its document.
func (o Options) inGraph(asset *scene.Asset) Options {
	c := animation.ControllerOf(asset)
	if c == nil || o.Object == "" || len(asset.OthersCalled(o.Object)) == 1 {
		return o
	}
	if parts := slices.DeleteFunc(c.Parts(o.Object), func(p animation.Part) bool { return documentsOf(p) == nil }); len(parts) == 1 {
		o.Object = fmt.Sprint("#", documentsOf(parts[0])[0].ID)
	}
	return o
}
