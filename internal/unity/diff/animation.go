package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// piece is one version of something that the Animator or Animation window shows: a state, a transition, a curve.
type piece struct {
	key     string // the same in both versions
	at      Change
	name    string // empty for what can't be renamed
	summary func() string
	fields  []*scene.Value // those that the graph tells better are in its words
	ordered []*piece       // its transitions or layers, whose order counts
}

// animation compares two versions of a controller or a clip piece by piece, and notes the documents that this covers.
// A controller's other documents, such as its behaviours, are compared as any are.
func (c *comparison) animation(was, now Asset) {
	c.told = map[int64]bool{}
	before, after := c.piecesOf(was), c.piecesOf(now)
	if len(was.Others) == 0 && len(after) > 0 { // the file is new
		after = slices.DeleteFunc(after, func(p *piece) bool { return p.at.Component == "AnimatorController" })
	} else if len(before) == 0 || len(after) == 0 {
		clear(c.told)
		return
	}
	followRenames(before, after)
	unmatched := map[string][]*piece{}
	for _, p := range before {
		unmatched[p.key] = append(unmatched[p.key], p)
	}
	matched := map[*piece]bool{}
	for _, p := range after {
		queue := unmatched[p.key]
		if len(queue) == 0 {
			c.report(p.whole(Added))
			continue
		}
		unmatched[p.key], matched[queue[0]] = queue[1:], true
		c.piece(queue[0], p)
	}
	for _, p := range before {
		if !matched[p] {
			c.report(p.whole(Removed))
		}
	}
	if len(c.changes) == 0 { // whatever differs is beyond the pieces, such as the order of states or the Editor's copy of a curve
		clear(c.told)
	}
}

// isCurve is true of the pieces that are a property of something, and whose summary is thus a value.
func (p *piece) isCurve() bool { return p.at.Property != "" }

func (p *piece) whole(kind Kind) Change {
	switch {
	case !p.isCurve():
		return p.at.as(kind, "", "").noting(p.summary())
	case kind == Added:
		return p.at.as(kind, "", p.summary())
	}
	return p.at.as(kind, p.summary(), "")
}

func (c *comparison) piece(was, now *piece) {
	if was.name != now.name {
		c.report(now.at.as(Renamed, was.name, now.name))
	}
	for _, field := range was.fields { // the words for a reference may change while it does not
		if same := (&scene.Value{Children: now.fields}).Get(field.Key); same != nil && !field.Ref.IsNull() && sameTarget(field.Ref, same.Ref) {
			field.Text = same.Text
		}
	}
	if from, to := orderOf(was, now), orderOf(now, was); !slices.EqualFunc(from, to, isSamePiece) {
		c.report(now.at.field("order").as(Changed, addressesOf(from), addressesOf(to)))
	}
	start := len(c.changes)
	if c.fields(now.at, was.fields, now.fields); !now.isCurve() || len(c.changes) == start {
		return
	}
	// A curve's keys tell more than its fields, unless they look the same.
	const mostFields = 4
	if from, to := was.summary(), now.summary(); from != to {
		c.changes = append(c.changes[:start], now.at.as(Changed, from, to))
	} else if count := len(c.changes) - start; count > mostFields {
		c.changes = append(c.changes[:start], c.changes[start].noting(fmt.Sprintf("and %d more in this curve", count-1)))
	}
}

func isSamePiece(x, y *piece) bool { return x.key == y.key }

// orderOf returns those of a piece's ordered parts that its other version has too.
func orderOf(p, other *piece) []*piece {
	return slices.DeleteFunc(slices.Clone(p.ordered), func(part *piece) bool {
		return !slices.ContainsFunc(other.ordered, func(twin *piece) bool { return isSamePiece(part, twin) })
	})
}

func addressesOf(pieces []*piece) string {
	addresses := make([]string, len(pieces))
	for i, p := range pieces {
		addresses[i] = p.at.Object
	}
	return "[" + strings.Join(addresses, ", ") + "]"
}

// followRenames matches a parameter, which has no fileID, with one of another name and the same type in its place.
func followRenames(before, after []*piece) {
	has := func(pieces []*piece, key string) bool {
		return slices.ContainsFunc(pieces, func(p *piece) bool { return p.key == key })
	}
	for i := range min(len(before), len(after)) {
		was, now := before[i], after[i]
		if was.at.Component == parameterClass && now.at.Component == parameterClass && was.summary() == now.summary() &&
			!has(after, was.key) && !has(before, now.key) {
			was.key = now.key
		}
	}
}

const parameterClass = "AnimatorControllerParameter"

// piecesOf starts with the main object. It returns none for another kind of asset.
func (c *comparison) piecesOf(a Asset) []*piece {
	if controller := animation.ControllerOf(a.Asset); controller != nil {
		return c.graphPieces(a, controller)
	}
	if clip := animation.ClipOf(a.Asset); clip != nil {
		return c.clipPieces(a, clip)
	}
	return nil
}

// documentPiece has an element's fields but for some.
func (c *comparison) documentPiece(e *scene.Element, except ...string) *piece {
	c.told[e.ID] = true
	return &piece{key: fmt.Sprint(e.ID), at: at(e), summary: func() string { return "" }, fields: without(meaningful(e, e.Properties()), except...)}
}

func without(v *scene.Value, keys ...string) []*scene.Value {
	return slices.DeleteFunc(v.Children, func(field *scene.Value) bool { return slices.Contains(keys, field.Key) })
}

func (p *piece) call(kind, address string) {
	p.at.Object, p.at.subject = address, strings.TrimSpace(kind+" "+address)
}

func (p *piece) tell(key, words string) {
	p.fields = append(p.fields, &scene.Value{Key: key, Text: words})
}

func (c *comparison) graphPieces(a Asset, controller *animation.Controller) []*piece {
	pieces := []*piece{c.documentPiece(controller.Element, "m_AnimatorParameters", "m_AnimatorLayers")}
	ofState := map[*animation.State]*piece{}
	for _, parameter := range controller.Parameters {
		p := &piece{key: "parameter " + parameter.Name, at: Change{Component: parameterClass}, name: parameter.Name, summary: parameter.Summary}
		p.call(parameter.Kind(), parameter.Name)
		p.fields = without(scene.ValueOf(parameter.Node), "m_Name", "m_Type", "m_Controller")
		p.tell("m_Type", parameter.Type.String())
		pieces = append(pieces, p)
	}
	for _, layer := range controller.Layers {
		p := &piece{key: "layer " + layer.Name}
		if layer.Machine != nil {
			p = c.statePiece(a, layer.Machine)
			ofState[layer.Machine] = p
		}
		p.at, p.name, p.summary = Change{Component: "AnimatorControllerLayer"}, layer.Name, func() string { return layer.Summary(controller) }
		p.call(layer.Kind(), layer.Name)
		p.fields = append(p.fields, without(scene.ValueOf(layer.Node), "m_Name", "m_StateMachine", "m_Controller")...)
		pieces, pieces[0].ordered = append(pieces, p), append(pieces[0].ordered, p)
	}
	for _, s := range controller.States {
		if s.Parent != nil {
			ofState[s] = c.statePiece(a, s)
			pieces = append(pieces, ofState[s])
			pieces = append(pieces, c.treePieces(a, s, animation.BlendTreeAt(a.Asset, s.Motion()), map[int64]bool{})...)
		}
	}
	for _, t := range controller.Transitions {
		p := c.documentPiece(t.Element, "m_Conditions", "m_DstState", "m_DstStateMachine", "m_IsExit")
		p.summary = t.Summary
		p.call("", t.Address())
		p.tell("m_Conditions", cmp.Or(t.When(), "none"))
		// One that has another end counts as another transition, and a renamed state changes none.
		p.key = fmt.Sprint(t.ID, t.From.Node, t.From.State.ID, t.To.Node, t.Doc.Body.Get("m_DstState").Ref(), t.Doc.Body.Get("m_DstStateMachine").Ref())
		source := ofState[t.From.State]
		pieces, source.ordered = append(pieces, p), append(source.ordered, p)
	}
	return pieces
}

func (c *comparison) statePiece(a Asset, s *animation.State) *piece {
	p := c.documentPiece(s.Element, "m_Name", "m_Motion", "m_Transitions", "m_Position", "m_DefaultState",
		"m_ChildStates", "m_ChildStateMachines", "m_AnyStateTransitions", "m_EntryTransitions", "m_StateMachineTransitions")
	p.name = s.Name
	p.summary = func() string {
		summary := s.Summary(a.Project)
		if s.Parent.Parent != nil || s.Layer.Index > 0 {
			summary += ", in " + s.Parent.Name
		}
		if s.Layer.Machine.Default == s {
			summary += ", default"
		}
		return summary
	}
	p.call(s.Kind(), s.Address())
	switch {
	case !s.IsMachine():
		p.fields = append(p.fields, &scene.Value{Key: "m_Motion", Text: animation.DescribeMotion(a.Project, a.Asset, s.Motion()), Ref: s.Motion()})
	case s.Default != nil:
		p.fields = append(p.fields, &scene.Value{Key: "m_DefaultState", Text: s.Default.Name, Ref: yaml.Ref{ID: s.Default.ID}})
	default:
		p.tell("m_DefaultState", "None")
	}
	if position := s.Entry.Get("m_Position"); s.Parent != nil {
		p.tell("position", "["+position.Get("x").Text()+", "+position.Get("y").Text()+"]")
		p.fields = append(p.fields, &scene.Value{Key: "parent", Kind: scene.Reference, Ref: yaml.Ref{ID: s.Parent.ID}})
	}
	return p
}

func (c *comparison) treePieces(a Asset, s *animation.State, tree *animation.BlendTree, opened map[int64]bool) []*piece {
	if tree == nil || opened[tree.ID] {
		return nil
	}
	opened[tree.ID] = true
	p := c.documentPiece(tree.Element)
	p.call("blend tree of", s.Address())
	p.summary = func() string {
		motions := make([]string, len(tree.Children))
		for i, child := range tree.Children {
			motions[i] = child.At + ": " + animation.DescribeMotion(a.Project, a.Asset, child.Motion)
		}
		return prose.List(motions, maxStartingValues)
	}
	pieces := []*piece{p}
	for _, child := range tree.Children {
		pieces = append(pieces, c.treePieces(a, s, animation.BlendTreeAt(a.Asset, child.Motion), opened)...)
	}
	return pieces
}

func (c *comparison) clipPieces(a Asset, clip *animation.Clip) []*piece {
	const mostKeys = 6
	listed := []string{"m_Events", "m_ClipBindingConstant", "m_HasGenericRootTransform"}
	pieces := []*piece{c.documentPiece(clip.Element, slices.Concat(listed, animation.CurveLists)...)}
	pieces[0].at.subject, pieces[0].summary = "clip", clip.Summary
	for _, curve := range clip.Curves {
		p := &piece{key: fmt.Sprint(curve.Binding), fields: without(scene.ValueOf(curve.Node), "flags")}
		p.at = Change{Object: curve.Path, Component: curve.Component(a.Project, a.Asset), Property: curve.Attribute}
		p.summary = func() string { return clip.DescribeKeys(a.Project, curve, mostKeys) }
		pieces = append(pieces, p)
	}
	for _, event := range clip.Events {
		call := clip.DescribeEvent(event)
		p := &piece{key: call, at: Change{Component: "AnimationEvent"}, summary: func() string { return "" }, fields: scene.ValueOf(event).Children}
		p.call("event", call)
		pieces = append(pieces, p)
	}
	return pieces
}
