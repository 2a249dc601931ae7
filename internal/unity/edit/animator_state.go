package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

var defaultStateNames = []string{"default", "isDefault", "m_DefaultState"}

func (ed *editor) addState(op Op) error {
	c, layer, err := ed.requireGraph(op)
	if err != nil {
		return err
	}
	machine, err := machineFor(c, layer, op.Parent)
	if err != nil {
		return err
	}
	members, err := stateMembers(op)
	if err = cmp.Or(requireFreeName(animation.KindState, op.Name, namesIn(machine)), err); err != nil {
		return err
	}
	state := ed.newEngineObject(animation.ClassState)
	state.Get("m_Name").Text = op.Name
	position := freePosition(machine)
	id := ed.insertSubAsset(animation.ClassState, state)
	ed.revise(machine.ID, func(body *scene.Value) {
		appendTo(body, "m_ChildStates", fields("", text(inspector.VersionKey, "1"), local("m_State", id), position))
	})
	for outer := machine; outer != nil && outer.Default == nil; outer = outer.Parent {
		ed.setDefaultState(outer.ID, id)
	}
	ed.noteMade(id)
	for _, member := range members {
		if err := ed.setInState(id, member.Key, member); err != nil {
			return err
		}
	}
	return nil
}

// stateMembers returns what a new state is to be given. A blend tree may be its motion, or stand in the value itself.
func stateMembers(op Op) ([]inspector.Input, error) {
	members, err := membersOf(op, `{"speed": 2}`)
	if hasMember(members, blendMotionNames...) {
		isOfTree := func(m inspector.Input) bool { return isBlendTreeField(m.Key) }
		tree := inspector.Members(slices.DeleteFunc(slices.Clone(members), func(m inspector.Input) bool { return !isOfTree(m) })...)
		members = append(slices.DeleteFunc(members, isOfTree), tree.As("motion"))
	}
	if op.Motion == nil || err != nil {
		return members, err
	}
	if hasMember(members, "motion") {
		return nil, errors.New(`both the "motion" and the "value" give a motion; leave one out`)
	}
	motion, err := inspector.ParseJSON(op.Motion)
	return append(members, motion.As("motion")), err
}

// machineFor returns the state machine that is to hold a new state: the parent, or else the layer's, or else the first layer's.
func machineFor(c *animation.Controller, layer *animation.Layer, parent *string) (*animation.State, error) {
	if parent != nil && *parent != "" {
		machine, err := c.FindState(*parent, layer)
		if named, missing := c.FindLayer(*parent); err != nil && missing == nil && layer == nil {
			return machineFor(c, named, nil)
		}
		if err == nil && !machine.IsMachine() {
			err = fmt.Errorf("%s is a state, and only a state machine holds others", machine.Address())
		}
		return machine, err
	}
	if layer == nil && len(c.Layers) == 0 {
		return nil, errors.New("the controller has no layer; add one with add_layer")
	} else if layer == nil {
		layer = c.Layers[0]
	}
	if layer.Machine == nil || layer.SyncedTo >= 0 {
		return nil, fmt.Errorf("the layer %s has no states of its own; add the state to the layer that it is synced to", layer.Name)
	}
	return layer.Machine, nil
}

func namesIn(machine *animation.State) (names []string) {
	for _, child := range machine.Children {
		names = append(names, child.Name)
	}
	return names
}

// freePosition returns the first place of a grid, column by column, at which a node covers no other.
func freePosition(machine *animation.State) *scene.Value {
	const (
		width, height           = 220, 60 // a node is 200 by 40
		left, top, stepX, stepY = 300, 120, 250, 100
		rows                    = 5
	)
	var taken []yaml.Node
	for _, node := range []string{"m_AnyStatePosition", "m_EntryPosition", "m_ExitPosition", "m_ParentStateMachinePosition"} {
		taken = append(taken, machine.Doc.Body.Get(node))
	}
	for _, child := range machine.Children {
		taken = append(taken, child.Entry.Get("m_Position"))
	}
	points := make([][2]float64, len(taken))
	for i, position := range taken {
		points[i][0], _ = strconv.ParseFloat(position.Get("x").Text(), 64)
		points[i][1], _ = strconv.ParseFloat(position.Get("y").Text(), 64)
	}
	for i := 0; ; i++ {
		x, y := left+i/rows*stepX, top+i%rows*stepY
		if !slices.ContainsFunc(points, func(p [2]float64) bool {
			return math.Abs(p[0]-float64(x)) < width && math.Abs(p[1]-float64(y)) < height
		}) {
			return fields("m_Position", text("x", strconv.Itoa(x)), text("y", strconv.Itoa(y)), text("z", "0"))
		}
	}
}

func (ed *editor) setDefaultState(machine, state int64) {
	ed.revise(machine, func(body *scene.Value) { *fieldIn(body, "m_DefaultState") = *local("m_DefaultState", state) })
}

// setInState sets a property of a state or a state machine.
func (ed *editor) setInState(id int64, property string, in inspector.Input) error {
	if ed.err != nil {
		return ed.err
	}
	c := ed.graph()
	s, steps := c.State(id), scene.ParsePath(property)
	field, _, _ := ed.propertiesOf(s.Element).Name(property)
	wanted, isDriven := animation.StateParameters[field]
	switch {
	case field == "m_Name" && s.Parent != nil && in.Text != s.Name:
		if err := requireFreeName(animation.KindState, in.Text, namesIn(s.Parent)); err != nil {
			return err
		}
	case field == "m_Motion":
		return ed.setMotion(id, in)
	case isOneOf(property, defaultStateNames...) && in.Kind != inspector.Object && (in.Kind != inspector.Null || field == ""):
		return ed.setDefault(c, s, in)
	case isOneOf(steps[0].Key, "position") && steps[0].Key != "m_Position" && s.Parent != nil: // the graph ignores the state's own
		return ed.setPosition(s, property, in)
	case isDriven && in.Text == "":
		ed.revise(id, func(body *scene.Value) { fieldIn(body, field).Text, fieldIn(body, field+"Active").Text = "", "0" })
		return nil
	case isDriven:
		name, err := parameterOfType(c, in.Text, wanted)
		if err == nil {
			ed.revise(id, func(body *scene.Value) { fieldIn(body, field).Text, fieldIn(body, field+"Active").Text = name, "1" })
		}
		return err
	case isOneOf(property, "loop", "loopTime"):
		return fmt.Errorf(`looping belongs to the clip; set "loop" in %s`, animation.DescribeMotion(ed.snapshot, ed.asset, s.Motion()))
	}
	return ed.setAt(id, "", property, in)
}

// setDefault takes true for a state, or for a state machine the state's name.
func (ed *editor) setDefault(c *animation.Controller, s *animation.State, in inspector.Input) error {
	switch {
	case s.IsMachine():
		state, err := c.FindState(ed.unlabelled(in.Text), s.Layer)
		if err != nil {
			return err
		}
		if state.IsMachine() || !state.IsWithin(s) {
			return fmt.Errorf("the default must be a state inside %s, which %s is not", s.Name, state.Address())
		}
		ed.setDefaultState(s.ID, state.ID)
	case in.Digits() == "1":
		ed.setDefaultState(s.Layer.Machine.ID, s.ID)
	case in.Digits() != "0":
		return fmt.Errorf(`a state's "default" takes true, not %s`, in)
	case s.Layer.Machine.Default == s:
		return fmt.Errorf(`a layer always has a default state; set "default" of another state to true`)
	}
	return nil
}

// setPosition moves a node in the graph. Its position is in its state machine's list.
func (ed *editor) setPosition(s *animation.State, property string, in inspector.Input) error {
	if in.Kind == inspector.List && len(in.Children) == 2 {
		in = inspector.Members(in.Children[0].As("x"), in.Children[1].As("y"))
	}
	_, entry := s.Parent.Doc.Body.Locate(s.Entry.Get("m_Position").Span().Start)
	steps := scene.ParsePath(entry)
	if len(steps) < 2 {
		return fmt.Errorf("%s has no position in its state machine", s.Address())
	}
	return ed.setAt(s.Parent.ID, fmt.Sprintf("%s[%d].", steps[0].Key, steps[1].Index), property, in)
}

func (ed *editor) removeState(op Op) error {
	c, layer, err := ed.requireGraph(op)
	if err != nil {
		return err
	}
	s, err := c.FindState(ed.unlabelled(cmp.Or(op.Name, op.Object)), layer)
	if err != nil {
		return err
	}
	if s.Parent == nil {
		return ed.dropLayer(c, s.Layer)
	}
	ed.dropState(c, s)
	return nil
}

// dropState takes along the transitions that lead to the state. Where it was the default, the first one left becomes that.
func (ed *editor) dropState(c *animation.Controller, s *animation.State) {
	doomed := map[int64]bool{}
	for _, inner := range c.States {
		if inner.IsWithin(s) {
			doomed[inner.ID] = true
		}
	}
	for _, t := range c.Transitions {
		if t.To.State.IsWithin(s) && t.To.Node == "" {
			doomed[t.ID] = true
		}
	}
	ed.sweepAfter(func() { ed.unlinkAll(doomed) })
	for outer := s.Parent; outer != nil; outer = outer.Parent {
		heir := slices.IndexFunc(c.States, func(other *animation.State) bool {
			return !other.IsMachine() && !doomed[other.ID] && other.IsWithin(outer)
		})
		if outer.Default.IsWithin(s) && heir >= 0 {
			ed.setDefaultState(outer.ID, c.States[heir].ID)
		}
	}
}
