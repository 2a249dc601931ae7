package scene

import (
	"strconv"
	"strings"

	"cc4u/internal/unity/yaml"
)

// Listener is one persistent call of a UnityEvent.
type Listener struct {
	Property   string // of the call, such as m_OnClick.m_PersistentCalls.m_Calls.Array.data[0]
	Target     yaml.Ref
	TargetType string // the class's name as it was saved; empty before 2020
	Method     string
	Call       *Value
}

// Mode says what a listener passes to its method. Unity looks the method up by it.
type Mode string

// The modes, as m_Mode holds them.
const (
	DynamicMode Mode = "0" // the event's own arguments
	VoidMode    Mode = "1"
	ObjectMode  Mode = "2"
	IntMode     Mode = "3"
	FloatMode   Mode = "4"
	StringMode  Mode = "5"
	BoolMode    Mode = "6"
)

// ModeFor returns the mode that passes a constant of a C# type. Any type but the four primitive ones is an object's.
func ModeFor(parameter string) Mode {
	switch parameter {
	case "int":
		return IntMode
	case "float":
		return FloatMode
	case "string":
		return StringMode
	case "bool":
		return BoolMode
	}
	return ObjectMode
}

// ArgumentField is the field of m_Arguments that holds what the mode passes, or "".
func (m Mode) ArgumentField() string {
	return map[Mode]string{
		ObjectMode: "m_ObjectArgument", IntMode: "m_IntArgument", FloatMode: "m_FloatArgument",
		StringMode: "m_StringArgument", BoolMode: "m_BoolArgument",
	}[m]
}

// Mode is what the call passes.
func (l Listener) Mode() Mode { return Mode(l.Call.Get("m_Mode").String()) }

// Listeners returns the calls of every UnityEvent in the value.
func (v *Value) Listeners() []Listener {
	var found []Listener
	v.findListeners(nil, &found)
	return found
}

func (v *Value) findListeners(path []string, found *[]Listener) {
	if v.Key == "m_PersistentCalls" && v.Get("m_Calls") != nil {
		for i, call := range v.Get("m_Calls").Children {
			class, _, _ := strings.Cut(call.Get("m_TargetAssemblyTypeName").String(), ",")
			listener := Listener{
				Property:   strings.Join(path, ".") + ".m_Calls." + yaml.ItemPath(i),
				TargetType: shortName(class), Method: call.Get("m_MethodName").String(), Call: call,
			}
			if target := call.Get("m_Target"); target != nil {
				listener.Target = target.Ref
			}
			*found = append(*found, listener)
		}
		return
	}
	for i, child := range v.Children {
		switch {
		case len(child.Children) == 0:
		case v.Kind == Array:
			child.findListeners(append(path, yaml.ItemPath(i)), found)
		default:
			child.findListeners(append(path, child.Key), found)
		}
	}
}

// DescribeListeners writes calls on one line, as a list.
func (a *Asset) DescribeListeners(listeners []Listener) string {
	calls := make([]string, len(listeners))
	for i, l := range listeners {
		calls[i] = a.DescribeListener(l)
	}
	return "[" + strings.Join(calls, "; ") + "]"
}

// DescribeListener writes a call as Target.Method(argument), with the object that it is called on.
func (a *Asset) DescribeListener(l Listener) string {
	class, on := l.TargetType, a.Describe(l.Target)
	if target := a.Resolve(l.Target); target != nil && target.Type != UnknownScript && target.Class != 0 {
		class = target.Type
		if l.Target.IsLocal() && target.Owner != nil {
			on = target.Owner.Path()
		}
	}
	text := strings.TrimPrefix(class+"."+l.Method, ".") + "(" + a.describeArgument(l) + ") on " + on
	if l.Call.Get("m_CallState").String() == "0" {
		text += " [off]"
	}
	return text
}

func (a *Asset) describeArgument(l Listener) string {
	argument := l.Call.Get("m_Arguments").Get(l.Mode().ArgumentField())
	switch l.Mode() {
	case DynamicMode:
		return "dynamic"
	case ObjectMode:
		if argument != nil {
			return a.Describe(argument.Ref)
		}
	case IntMode, FloatMode:
		return argument.String()
	case StringMode:
		return strconv.Quote(argument.String())
	case BoolMode:
		return strconv.FormatBool(argument.String() == "1")
	}
	return ""
}
