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

// DescribeListener writes a call as Target.Method(argument), with the object that it is called on.
func (a *Asset) DescribeListener(l Listener) string {
	class, on := l.TargetType, a.Describe(l.Target)
	if target := a.Resolve(l.Target); target != nil && target.Type != UnknownScript && target.Class != 0 {
		class = target.Type
		if l.Target.IsLocal() && target.Owner != nil {
			on = target.Owner.Path()
		}
	}
	arguments, argument := l.Call.Get("m_Arguments"), ""
	switch l.Call.Get("m_Mode").String() {
	case "0":
		argument = "dynamic"
	case "2":
		if object := arguments.Get("m_ObjectArgument"); object != nil {
			argument = a.Describe(object.Ref)
		}
	case "3":
		argument = arguments.Get("m_IntArgument").String()
	case "4":
		argument = arguments.Get("m_FloatArgument").String()
	case "5":
		argument = strconv.Quote(arguments.Get("m_StringArgument").String())
	case "6":
		argument = strconv.FormatBool(arguments.Get("m_BoolArgument").String() == "1")
	}
	text := strings.TrimPrefix(class+"."+l.Method, ".") + "(" + argument + ") on " + on
	if l.Call.Get("m_CallState").String() == "0" {
		text += " [off]"
	}
	return text
}
