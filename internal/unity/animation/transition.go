package animation

import (
	"cmp"
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// The nodes that every state machine has.
const (
	AnyState = "Any State"
	Entry    = "Entry"
	Exit     = "Exit"
)

// End is where a transition starts or ends: a state or state machine, or one of a state machine's own nodes.
type End struct {
	State *State // nil if the file has lost it
	Node  string // AnyState, Entry, Exit, or empty for the state itself
}

// Transition is an arrow of the graph.
type Transition struct {
	*scene.Element
	From, To   End
	Conditions []Condition
}

// List returns the field that holds the transitions from an end. For a state machine that is in its parent, and is a list of pairs.
func (e End) List() (holder *State, field string) {
	switch {
	case e.Node == AnyState:
		return e.State, "m_AnyStateTransitions"
	case e.Node == Entry:
		return e.State, "m_EntryTransitions"
	case e.State.IsMachine():
		return e.State.Parent, "m_StateMachineTransitions"
	}
	return e.State, "m_Transitions"
}

func (c *Controller) readTransitions(s *State) {
	body := s.Doc.Body
	c.readList(End{s, AnyState}, body.Get("m_AnyStateTransitions"))
	c.readList(End{s, Entry}, body.Get("m_EntryTransitions"))
	c.readList(End{State: s}, body.Get("m_Transitions"))
	for pair := range body.Get("m_StateMachineTransitions").Children() {
		if machine := c.stateAt(pair.Get("first")); machine != nil {
			c.readList(End{State: machine}, pair.Get("second"))
		}
	}
}

func (c *Controller) readList(from End, list yaml.Node) {
	for item := range list.Children() {
		e := c.local(item, ClassStateTransition, ClassTransition)
		if e == nil {
			continue
		}
		body := e.Doc.Body
		t := &Transition{Element: e, From: from, To: End{State: cmp.Or(c.stateAt(body.Get("m_DstState")), c.stateAt(body.Get("m_DstStateMachine")))}}
		if isOn(body.Get("m_IsExit")) {
			t.To = End{cmp.Or(from.State.Parent, from.State), Exit}
		}
		for condition := range body.Get("m_Conditions").Children() {
			t.Conditions = append(t.Conditions, readCondition(condition))
		}
		c.Transitions, from.State.Transitions = append(c.Transitions, t), append(from.State.Transitions, t)
	}
}

func isOn(n yaml.Node) bool { return n.Int() != 0 }

// HasExitTime reports whether it waits for a point of its state's motion.
func (t *Transition) HasExitTime() bool { return isOn(t.Doc.Body.Get("m_HasExitTime")) }

// IsIgnored is true of a state's transition that has nothing to wait for, which Unity never takes.
func (t *Transition) IsIgnored() bool {
	return t.Class == ClassStateTransition && len(t.Conditions) == 0 && !t.HasExitTime()
}

// When words the conditions: "Speed > 0.1 and Jump".
func (t *Transition) When() string {
	texts := make([]string, len(t.Conditions))
	for i, condition := range t.Conditions {
		texts[i] = condition.String()
	}
	return strings.Join(texts, " and ")
}

// Summary says when it is taken, and what else differs from a new transition: "when Jump, duration 0 s".
func (t *Transition) Summary() string {
	body := t.Doc.Body
	unit := " s"
	if fixed := body.Get("m_HasFixedDuration"); !isOn(fixed) {
		unit = " of the state"
	}
	duration, offset := body.Get("m_TransitionDuration").Text(), body.Get("m_TransitionOffset").Text()
	var words phrases
	words.add(len(t.Conditions) > 0, "when "+t.When())
	words.add(t.HasExitTime(), "at exit time "+body.Get("m_ExitTime").Text())
	words.add(t.IsIgnored(), "never: it has no condition and no exit time")
	words.add(duration != "" && duration+unit != "0.25 s", "duration "+duration+unit)
	words.add(offset != "" && offset != "0", "offset "+offset)
	words.add(isOn(body.Get("m_InterruptionSource")), "interruptible")
	words.add(t.From.Node == AnyState && !isOn(body.Get("m_CanTransitionToSelf")), "not to itself")
	words.add(isOn(body.Get("m_Solo")), "solo")
	words.add(isOn(body.Get("m_Mute")), "muted")
	return words.String()
}

// Parallel returns the transitions with the same ends, itself among them.
func (t *Transition) Parallel() []*Transition {
	return slices.DeleteFunc(slices.Clone(t.From.State.Transitions), func(other *Transition) bool { return other.From != t.From || other.To != t.To })
}

// phrases are the parts of a summary.
type phrases []string

func (p *phrases) add(holds bool, phrase string) {
	if holds {
		*p = append(*p, phrase)
	}
}

func (p *phrases) String() string { return strings.Join(*p, ", ") }

// Transition returns the one with a fileID, or nil.
func (c *Controller) Transition(id int64) *Transition {
	if i := slices.IndexFunc(c.Transitions, func(t *Transition) bool { return t.ID == id }); i >= 0 {
		return c.Transitions[i]
	}
	return nil
}
