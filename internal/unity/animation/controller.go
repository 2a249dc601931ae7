// Package animation reads Animator controllers as graphs and clips as curves, and words both as the Editor's windows do.
// It takes damaged files too: what a reference fails to reach is left out.
package animation

import (
	"fmt"
	"iter"
	"slices"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Unity's numbers for the classes of animation.
const (
	ClassClip               = 74
	ClassController         = 91
	ClassAnimator           = 95
	ClassAnimation          = 111 // the legacy component
	ClassBlendTree          = 206
	ClassMotion             = 207
	ClassOverrideController = 221
	ClassAvatarMask         = 319
	ClassDirector           = 320 // plays a Timeline
	ClassStateTransition    = 1101
	ClassState              = 1102
	ClassStateMachine       = 1107
	ClassTransition         = 1109 // from Entry, or from a state machine
)

// Controller is the graph of an AnimatorController, as its asset was when it was read.
type Controller struct {
	*scene.Element
	Parameters  []*Parameter
	Layers      []*Layer
	States      []*State // of all layers, with the state machines
	Transitions []*Transition

	byID   map[int64]*State
	byName map[string][]*State // in lower case
}

// Layer is one item of a controller's m_AnimatorLayers.
type Layer struct {
	Name     string
	Index    int
	Machine  *State // nil if it has none, as a synced layer may not
	SyncedTo int    // the index of the layer whose states it uses, or -1
	Node     yaml.Node
}

// State is a state or a state machine.
type State struct {
	*scene.Element
	Name   string
	Layer  *Layer
	Parent *State    // nil for a layer's own state machine
	Entry  yaml.Node // its item in the parent's list, which has its position in the graph
	// Transitions are those that leave it, in the order in which they are tried. A state machine also has those from its Any State and Entry.
	Transitions []*Transition

	Children []*State // of a state machine
	Default  *State

	controller *Controller
}

// ControllerOf returns nil for an asset that is no controller.
func ControllerOf(asset *scene.Asset) *Controller {
	e := only(asset, ClassController)
	if e == nil {
		return nil
	}
	c := &Controller{Element: e, byID: map[int64]*State{}, byName: map[string][]*State{}}
	for item := range e.Doc.Body.Get("m_AnimatorParameters").Children() {
		c.Parameters = append(c.Parameters, readParameter(item, len(c.Parameters)))
	}
	for item := range e.Doc.Body.Get("m_AnimatorLayers").Children() {
		layer := &Layer{Name: item.Get("m_Name").Text(), Index: len(c.Layers), SyncedTo: -1, Node: item}
		if index := item.Get("m_SyncedLayerIndex"); index.Exists() {
			layer.SyncedTo = int(index.Int())
		}
		layer.Machine = c.readState(item.Get("m_StateMachine"), &State{Layer: layer})
		c.Layers = append(c.Layers, layer)
	}
	for _, s := range c.States {
		s.Default = c.stateAt(s.Doc.Body.Get("m_DefaultState"))
		c.readTransitions(s)
	}
	return c
}

// only returns the element of a class in an asset that has just one, and no hierarchy.
func only(asset *scene.Asset, class int) *scene.Element {
	isOfClass := func(e *scene.Element) bool { return e.Class == class }
	i := slices.IndexFunc(asset.Others, isOfClass)
	if i < 0 || len(asset.Roots) > 0 || slices.ContainsFunc(asset.Others[i+1:], isOfClass) {
		return nil
	}
	return asset.Others[i]
}

// local returns the element of this file that a reference points to, if it has one of the classes.
func (c *Controller) local(ref yaml.Node, classes ...int) *scene.Element {
	if e := c.Asset().Element(ref.Ref().ID); e != nil && ref.Ref().IsLocal() && slices.Contains(classes, e.Class) {
		return e
	}
	return nil
}

func (c *Controller) stateAt(ref yaml.Node) *State {
	if !ref.Ref().IsLocal() {
		return nil
	}
	return c.byID[ref.Ref().ID]
}

// readState completes s, which knows its place. One that is listed twice counts where it comes first.
func (c *Controller) readState(ref yaml.Node, s *State) *State {
	if s.Element = c.local(ref, ClassState, ClassStateMachine); s.Element == nil || c.byID[s.ID] != nil {
		return nil
	}
	s.Name, s.controller = s.Doc.Body.Get("m_Name").Text(), c
	if s.Parent == nil {
		s.Name = s.Layer.Name
	}
	c.States, c.byID[s.ID] = append(c.States, s), s
	c.byName[lastName(s.Name)] = append(c.byName[lastName(s.Name)], s)
	for _, list := range []string{"m_ChildStates", "m_ChildStateMachines"} {
		for item := range s.Doc.Body.Get(list).Children() {
			if child := c.readState(item.Get("m_State", "m_StateMachine"), &State{Layer: s.Layer, Parent: s, Entry: item}); child != nil {
				s.Children = append(s.Children, child)
			}
		}
	}
	return s
}

// State returns the state or state machine with a fileID, or nil.
func (c *Controller) State(id int64) *State { return c.byID[id] }

// IsMachine reports whether it is a state machine.
func (s *State) IsMachine() bool { return s.Class == ClassStateMachine }

// IsWithin reports whether it is the other one, or inside it at any depth.
func (s *State) IsWithin(other *State) bool {
	for ; s != nil; s = s.Parent {
		if s == other {
			return true
		}
	}
	return false
}

// Motion is a state's clip or blend tree.
func (s *State) Motion() yaml.Ref { return s.Doc.Body.Get("m_Motion").Ref() }

// Behaviours yields its StateMachineBehaviours.
func (s *State) Behaviours() iter.Seq[*scene.Element] {
	return func(yield func(*scene.Element) bool) {
		for item := range s.Doc.Body.Get("m_StateMachineBehaviours").Children() {
			if e := s.controller.local(item, scene.ClassMonoBehaviour); e != nil && !yield(e) {
				return
			}
		}
	}
}

// Override is one clip that an override controller replaces.
type Override struct{ Original, Clip yaml.Ref }

// OverrideController is an AnimatorOverrideController.
type OverrideController struct {
	*scene.Element
	Base      yaml.Ref
	Overrides []Override
}

// OverrideControllerOf returns nil for any other asset.
func OverrideControllerOf(asset *scene.Asset) *OverrideController {
	e := only(asset, ClassOverrideController)
	if e == nil || len(asset.Others) > 1 {
		return nil
	}
	o := &OverrideController{Element: e, Base: e.Doc.Body.Get("m_Controller").Ref()}
	for item := range e.Doc.Body.Get("m_Clips").Children() {
		o.Overrides = append(o.Overrides, Override{item.Get("m_OriginalClip").Ref(), item.Get("m_OverrideClip").Ref()})
	}
	return o
}

// LoadController reads one from a file.
func LoadController(snapshot *model.Snapshot, path string) (*Controller, error) {
	asset, err := snapshot.Load(path)
	if err != nil {
		return nil, err
	}
	c := ControllerOf(asset)
	if c == nil {
		return nil, fmt.Errorf("%s holds no Animator controller", path)
	}
	return c, nil
}
