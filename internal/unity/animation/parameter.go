package animation

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// ParameterType is Unity's AnimatorControllerParameterType.
type ParameterType int

// The types of parameter.
const (
	Float   ParameterType = 1
	Int     ParameterType = 3
	Bool    ParameterType = 4
	Trigger ParameterType = 9
)

var typeNames = map[ParameterType]string{Float: "float", Int: "int", Bool: "bool", Trigger: "trigger"}

func (t ParameterType) String() string {
	if name, known := typeNames[t]; known {
		return name
	}
	return fmt.Sprint("type ", int(t))
}

// ParseParameterType takes a type's name in any letter case.
func ParseParameterType(typed string) (ParameterType, error) {
	for t, name := range typeNames {
		if lower := strings.ToLower(typed); lower == name || lower == "integer" && t == Int || lower == "boolean" && t == Bool {
			return t, nil
		}
	}
	return 0, fmt.Errorf(`a parameter's "type" is float, int, bool or trigger, not %q`, typed)
}

// DefaultField is the field that holds the first value of a parameter of the type.
func (t ParameterType) DefaultField() string {
	switch t {
	case Float:
		return "m_DefaultFloat"
	case Int:
		return "m_DefaultInt"
	default:
		return "m_DefaultBool"
	}
}

// Parameter is one item of a controller's m_AnimatorParameters.
type Parameter struct {
	Name  string
	Type  ParameterType
	Index int
	Node  yaml.Node
}

func readParameter(item yaml.Node, index int) *Parameter {
	return &Parameter{item.Get("m_Name").Text(), ParameterType(item.Get("m_Type").Int()), index, item}
}

// Summary is its type, and its first value unless that is zero: "bool = true".
func (p *Parameter) Summary() string {
	switch value := p.Node.Get(p.Type.DefaultField()).Text(); {
	case value == "0" || value == "":
		return p.Type.String()
	case p.Type == Bool || p.Type == Trigger:
		return p.Type.String() + " = true"
	default:
		return p.Type.String() + " = " + value
	}
}

// FindParameter takes a name, or another spelling of just one.
func (c *Controller) FindParameter(typed string) (*Parameter, error) {
	names := make([]string, len(c.Parameters))
	for i, p := range c.Parameters {
		names[i] = p.Name
	}
	if same := nearest.Same(typed, names); len(same) == 1 {
		typed = same[0]
	}
	if i := slices.Index(names, typed); i >= 0 {
		return c.Parameters[i], nil
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("there is no parameter %q, nor any other; add it first with add_parameter", typed)
	}
	return nil, fmt.Errorf("there is no parameter %q%s", typed, nearest.Suggest(typed, names))
}

// Mention is a place where a controller's file has a parameter's name.
type Mention struct {
	In   *scene.Element // a transition, a state or a blend tree
	Node yaml.Node
	// Used is false of a field that is switched off, such as the second parameter of a 1D blend tree.
	Used bool
}

// StateParameters are the fields by which a parameter drives a state, each while the field of its name with "Active" is on.
var StateParameters = map[string]ParameterType{
	"m_SpeedParameter": Float, "m_TimeParameter": Float, "m_CycleOffsetParameter": Float, "m_MirrorParameter": Bool,
}

// Mentions returns the places that name a parameter, in the file's order.
func (c *Controller) Mentions(name string) []Mention {
	return slices.DeleteFunc(c.AllMentions(), func(m Mention) bool { return m.Node.Text() != name })
}

// AllMentions is Mentions for any name, whether a parameter has it or not.
func (c *Controller) AllMentions() (mentions []Mention) {
	inGraph := c.Reachable()
	for _, e := range c.Asset().Others {
		note := func(n yaml.Node, used bool) {
			if n.Exists() {
				mentions = append(mentions, Mention{e, n, used && inGraph[e.ID]})
			}
		}
		switch body := e.Doc.Body; e.Class {
		case ClassStateTransition, ClassTransition:
			for condition := range body.Get("m_Conditions").Children() {
				note(condition.Get("m_ConditionEvent"), true)
			}
		case ClassState:
			for field := range body.Children() {
				if _, drives := StateParameters[field.Key()]; drives {
					note(field, isOn(body.Get(field.Key()+"Active")))
				}
			}
		case ClassBlendTree:
			kind := BlendType(body.Get("m_BlendType").Int())
			note(body.Get("m_BlendParameter"), kind != Direct)
			note(body.Get("m_BlendParameterY"), kind.Is2D())
			for child := range body.Get("m_Childs").Children() {
				note(child.Get("m_DirectBlendParameter"), kind == Direct)
			}
		}
	}
	return mentions
}

// Suits reports whether a parameter of a type can serve there.
func (m Mention) Suits(kind ParameterType) bool {
	if wanted, ok := StateParameters[m.Node.Key()]; ok {
		return kind == wanted
	}
	if m.In.Class == ClassBlendTree {
		return kind == Float
	}
	for item := range m.In.Doc.Body.Get("m_Conditions").Children() {
		if item.Get("m_ConditionEvent") == m.Node {
			return readCondition(item).Mode.Fits(kind)
		}
	}
	return true
}

// Describe names the state, transition or blend tree.
func (m Mention) Describe(c *Controller) string {
	if s := c.State(m.In.ID); s != nil {
		return "the state " + s.Address()
	}
	if t := c.Transition(m.In.ID); t != nil {
		return t.Address()
	}
	return fmt.Sprintf("the %s #%d", m.In.Type, m.In.ID)
}

// Reachable returns the fileIDs of the documents that the controller leads to. Unity leaves others behind at times.
func (c *Controller) Reachable() map[int64]bool {
	reached := map[int64]bool{c.ID: true}
	for queue := []*scene.Element{c.Element}; len(queue) > 0; queue = queue[1:] {
		for _, ref := range queue[0].Doc.Body.Refs() {
			if e := c.Asset().Element(ref.ID); ref.IsLocal() && e != nil && !reached[e.ID] {
				reached[e.ID], queue = true, append(queue, e)
			}
		}
	}
	return reached
}
