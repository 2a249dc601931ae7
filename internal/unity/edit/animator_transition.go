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
)

func (ed *editor) addTransition(op Op) error {
	c, layer, err := ed.requireGraph(op)
	if err != nil {
		return err
	}
	if op.From == "" || op.To == "" {
		return errors.New(`give "from" and "to", as in {"op": "add_transition", "from": "Idle", "to": "Run", "conditions": ["Speed > 0.1"]}`)
	}
	from, to, err := ed.findEnds(c, layer, op.From, op.To)
	if err != nil {
		return err
	}
	members, err := transitionMembers(op)
	if err != nil {
		return err
	}
	id := ed.insertTransition(from, to)
	ed.noteMade(id)
	for _, member := range members {
		if err := ed.setInTransition(id, member.Key, member); err != nil {
			return err
		}
	}
	if ed.err != nil {
		return ed.err
	}
	t := ed.graph().Transition(id)
	if len(t.Conditions) > 0 && t.HasExitTime() && !hasMember(members, "m_ExitTime", "m_HasExitTime") {
		ed.revise(id, func(body *scene.Value) { body.Get("m_HasExitTime").Text = "0" })
	}
	ed.warnOfTiming(id, hasMember(members, "m_ExitTime") && !hasMember(members, "m_HasExitTime"))
	if slices.ContainsFunc(t.Parallel(), func(other *animation.Transition) bool { return other != t && other.When() == t.When() }) {
		ed.warn("%s -> %s has a transition with the same conditions already", from, to)
	}
	return nil
}

func transitionMembers(op Op) ([]inspector.Input, error) {
	members, err := membersOf(op, `{"duration": 0.1}`)
	if op.Conditions == nil || err != nil {
		return members, err
	}
	conditions, err := inspector.ParseJSON(op.Conditions)
	return append(members, conditions.As("conditions")), err
}

// findEnds returns the only two ends of those names that one layer has.
func (ed *editor) findEnds(c *animation.Controller, layer *animation.Layer, fromName, toName string) (from, to animation.End, err error) {
	sources, targets := c.Ends(ed.unlabelled(fromName), layer), c.Ends(ed.unlabelled(toName), layer)
	if len(sources) == 0 || len(targets) == 0 {
		if len(sources) == 0 {
			toName = fromName
		}
		_, err = c.FindState(toName, layer)
		return from, to, err
	}
	var fitting []string
	for _, source := range sources {
		for _, target := range targets {
			if canJoin(source, target, strings.Contains(fromName, "/")) {
				from, to, fitting = source, target, append(fitting, fmt.Sprintf(`"from": %q, "to": %q`, source, target))
			}
		}
	}
	switch source, target := sources[0], targets[0]; {
	case len(fitting) == 1:
		if to.Node == "" && isOneOf(toName, animation.Exit) || from.Node == "" && isOneOf(fromName, animation.Entry, animation.AnyState) {
			ed.warn("a state has the name of one of the graph's own nodes, and was taken for it")
		}
		return from, to, nil
	case len(fitting) > 1:
		return from, to, fmt.Errorf(`the names fit several states; give the "layer", or use one of %s`, strings.Join(fitting[:min(len(fitting), maxUsersNamed)], "; "))
	case source.Node == animation.Exit || target.Node != "" && (target.Node != animation.Exit || source.Node != ""):
		return from, to, errors.New("a transition leads from a state, Any State or Entry to a state, or from a state to Exit")
	default:
		return from, to, fmt.Errorf("%s is in the layer %s, and %s in %s; a transition stays in its layer", source, source.State.Layer.Name, target, target.State.Layer.Name)
	}
}

// canJoin also picks the state machine whose node is meant: the layer's for Any State, where the Editor keeps those transitions,
// and for Entry and Exit the one around the other end, unless the machine was named.
func canJoin(from, to animation.End, namesMachine bool) bool {
	switch {
	case from.State.Layer != to.State.Layer, from.Node == "" && from.State.Parent == nil, to.Node == "" && to.State.Parent == nil:
		return false
	case to.Node != "":
		return to.Node == animation.Exit && from.Node == "" && to.State == from.State.Parent
	case from.Node == animation.AnyState:
		return namesMachine || from.State.Parent == nil
	case from.Node == animation.Entry:
		return namesMachine && to.State.IsWithin(from.State) || from.State == to.State.Parent
	}
	return from.Node == ""
}

func (ed *editor) insertTransition(from, to animation.End) int64 {
	leavesMachine := from.Node == "" && from.State.IsMachine()
	class := animation.ClassStateTransition
	if leavesMachine || from.Node == animation.Entry {
		class = animation.ClassTransition
	}
	body := ed.newEngineObject(class)
	if class == animation.ClassTransition && body.Get(inspector.VersionKey) == nil { // the type trees leave out a version of 1
		body.Children = append(body.Children, text(inspector.VersionKey, "1"))
	}
	aim(body, to)
	id := ed.insertSubAsset(class, body)
	holder, field := from.List()
	ed.revise(holder.ID, func(body *scene.Value) {
		if leavesMachine {
			body, field = pairOf(listIn(body, field), from.State.ID), "second"
		}
		appendTo(body, field, local("", id))
	})
	return id
}

// pairOf returns a state machine's entry in its parent's m_StateMachineTransitions, which it adds if there is none.
func pairOf(pairs *scene.Value, machine int64) *scene.Value {
	for _, pair := range pairs.Children {
		if first := pair.Get("first"); first != nil && first.Ref.ID == machine {
			return pair
		}
	}
	pair := fields("", local("first", machine))
	pairs.Children = append(pairs.Children, pair)
	return pair
}

func aim(transition *scene.Value, to animation.End) {
	state, machine, isExit := local("m_DstState", 0), local("m_DstStateMachine", 0), text("m_IsExit", "0")
	switch {
	case to.Node == animation.Exit:
		isExit.Text = "1"
	case to.State.IsMachine():
		machine.Ref.ID = to.State.ID
	default:
		state.Ref.ID = to.State.ID
	}
	for _, field := range []*scene.Value{machine, state, isExit} {
		*fieldIn(transition, field.Key) = *field
	}
}

func (ed *editor) setInTransition(id int64, property string, in inspector.Input) error {
	if ed.err != nil {
		return ed.err
	}
	c := ed.graph()
	switch t := c.Transition(id); {
	case isOneOf(property, "conditions", "condition") && (property != "m_Conditions" || !slices.ContainsFunc(in.Children, isObject)):
		return ed.setConditions(c, id, in)
	case isOneOf(property, "to", "destination", "destinationState"):
		_, to, err := ed.findEnds(c, t.From.State.Layer, t.From.String(), in.Text)
		if err == nil {
			ed.revise(id, func(body *scene.Value) { aim(body, to) })
		}
		return err
	}
	return ed.setAt(id, "", property, in)
}

func isObject(in inspector.Input) bool { return in.Kind == inspector.Object }

func (ed *editor) setConditions(c *animation.Controller, id int64, in inspector.Input) error {
	given := in.Children
	if in.Kind != inspector.List && in.Kind != inspector.Null && (in.Kind != inspector.String || in.Text != "") {
		given = []inspector.Input{in}
	}
	var items []*scene.Value
	for _, one := range given {
		if one.Kind != inspector.String {
			return fmt.Errorf(`a condition is a text, as in ["Speed > 0.1", "Jump", "!Grounded"], not %s`, one)
		}
		conditions, err := c.ParseConditions(one.Text)
		if err != nil {
			return err
		}
		for _, condition := range conditions {
			items = append(items, fields("", text("m_ConditionMode", strconv.Itoa(int(condition.Mode))),
				text("m_ConditionEvent", condition.Parameter), text("m_EventTreshold", animation.Number(condition.Threshold))))
		}
	}
	ed.revise(id, func(body *scene.Value) { listIn(body, "m_Conditions").Children = items })
	return nil
}

// warnOfTiming tells of a transition that will not be taken when its writer may think.
func (ed *editor) warnOfTiming(id int64, gaveExitTime bool) {
	c := ed.graph()
	t := c.Transition(id)
	if t == nil {
		return
	}
	isTrigger := func(test animation.Condition) bool {
		p, err := c.FindParameter(test.Parameter)
		return err == nil && p.Type == animation.Trigger
	}
	switch repeats := t.Doc.Body.Get("m_CanTransitionToSelf").Int() != 0 && !slices.ContainsFunc(t.Conditions, isTrigger); {
	case t.IsIgnored():
		ed.warn(`%s has no condition and no exit time, so Unity ignores it; set "conditions", or "hasExitTime" to true`, t.Address())
	case gaveExitTime && !t.HasExitTime():
		ed.warn(`the exit time of %s counts only once "hasExitTime" is true`, t.Address())
	case t.From.Node == animation.AnyState && repeats && len(t.Conditions) > 0:
		ed.warn(`%s starts %s again and again while its conditions hold; "canTransitionToSelf": false stops that`, t.Address(), t.To)
	}
}

func (ed *editor) removeTransition(op Op) error {
	c, layer, err := ed.requireGraph(op)
	if err != nil {
		return err
	}
	if op.Object == "" && (op.From == "" || op.To == "") {
		return errors.New(`give "from" and "to", as in {"op": "remove_transition", "from": "Idle", "to": "Run"}`)
	}
	address := cmp.Or(ed.unlabelled(op.Object), ed.unlabelled(op.From)+" -> "+ed.unlabelled(op.To))
	t, err := c.FindTransition(address, layer)
	if err == nil {
		ed.noteIfRenumbered(t, address)
		ed.sweepAfter(func() { ed.unlinkAll(map[int64]bool{t.ID: true}) })
	}
	return err
}

// noteIfRenumbered tells of an address such as "Idle -> Run[2]" that meant another transition before an earlier one was removed.
func (ed *editor) noteIfRenumbered(t *animation.Transition, address string) {
	before := animation.ControllerOf(ed.before)
	if before == nil || !strings.HasSuffix(address, "]") {
		return
	}
	if was, err := before.FindTransition(address, nil); err == nil && was.ID != t.ID && before.Transition(t.ID) != nil {
		ed.noteShift(address, fmt.Sprintf("was #%d before this call, and is now another transition", was.ID))
	}
}
