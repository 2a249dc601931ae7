package check

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

var listeners = &Analyzer{
	Name:    "listeners",
	Doc:     "a UnityEvent that calls a method which its target doesn't have",
	Run:     func(p *Pass) { p.EachAsset(checkListeners) },
	Affects: callersOfChangedMethods,
}

func checkListeners(a *Asset) {
	var asset *scene.Asset
	for doc := range a.suspects() {
		if !setsListeners(doc) {
			continue
		}
		if asset == nil {
			if asset, _ = a.source.Asset(); asset == nil {
				return // the analyzer of damage has said why
			}
		}
		for _, e := range elementsSetBy(asset, doc) {
			for _, l := range e.Properties().Listeners() {
				if target := asset.Resolve(l.Target); target != nil && l.Method != "" && (e.Instance == nil || isRebound(l)) {
					checkListener(a, doc, l, target)
				}
			}
		}
	}
}

func setsListeners(doc *yaml.Document) bool {
	return doc.Class == scene.ClassMonoBehaviour && strings.Contains(doc.Body.Raw(), "MethodName") || // a rare first letter is quick to find
		doc.Class == scene.ClassPrefabInstance && strings.Contains(doc.Body.Raw(), listenerPath)
}

// listenerPath is in the path of each override of a listener.
const listenerPath = ".m_Calls.Array.data["

// elementsSetBy returns a document's own element, or those whose listeners an instance overrides.
func elementsSetBy(asset *scene.Asset, doc *yaml.Document) (elements []*scene.Element) {
	switch root := asset.Element(doc.ID); {
	case root == nil:
	case doc.Class != scene.ClassPrefabInstance && root.Instance == nil:
		elements = append(elements, root)
	case doc.Class == scene.ClassPrefabInstance && root.Instance != nil:
		for item := range scene.Modification(doc, "m_Modifications").Children() {
			e := root.Instance.Element(item.Get("target").Ref().ID)
			if e != nil && strings.Contains(item.Get("propertyPath").Text(), listenerPath) && !slices.Contains(elements, e) {
				elements = append(elements, e)
			}
		}
	}
	return elements
}

// isRebound reports whether an instance overrides what a listener's method is found by. Otherwise a fault is the prefab's.
func isRebound(l scene.Listener) bool {
	return slices.ContainsFunc([]string{"m_Target", "m_MethodName", "m_Mode"}, func(key string) bool {
		return l.Call.Get(key) != nil && l.Call.Get(key).Changed()
	})
}

// checkListener follows Unity, which finds a private or static method too, though the Inspector offers neither.
func checkListener(a *Asset, doc *yaml.Document, l scene.Listener, target *scene.Element) {
	types, mode := a.pass.Now.Types(), l.Mode()
	script, _ := a.pass.Now.PathOf(target.Script().GUID)
	if mode != scene.ObjectMode && types.DeclaresAction(script, l.Method, func(params []string) bool { return takes(mode, params) }) {
		return // the usual case, which is told without reading the other scripts
	}
	class := a.pass.Now.TypeOf(target)
	if class == nil || !class.Complete() {
		return
	}
	f := fault{rule: MissingMethod, doc: doc, at: placeOfListener(doc, l), subject: l.Method}
	named := overloads(class.Methods(), l.Method)
	callable := slices.DeleteFunc(slices.Clone(named), func(m schema.Method) bool { return m.Unbindable || !fitsMode(m, mode) })
	switch {
	case len(callable) > 0:
		checkArgumentClass(a, f, l, callable)
		return
	case class.MayHaveUnlisted(l.Method):
		return
	case len(named) == 0:
		f.text = fmt.Sprintf("it calls %s.%s, which %s doesn't have; restore the method, or set m_MethodName%s",
			class.Name, l.Method, homeOf(class), offerNear(l.Method, methodNames(class)))
	default:
		f.text = fmt.Sprintf("it calls %s.%s with %s, and no void method of that name takes that; restore the method, or add the listener anew",
			class.Name, l.Method, argumentOf(mode))
	}
	// The tables have no method of several parameters, which only an event's own arguments can fill.
	if l.Call.Get("m_CallState").String() == "0" || class.File == "" && (mode == scene.DynamicMode && len(named) > 0 || !types.CoversVersion()) {
		f.severity = Warning
	}
	a.add(f)
}

// checkArgumentClass knows that Unity takes a class that is gone for Object, and so misses a method that wants more.
func checkArgumentClass(a *Asset, f fault, l scene.Listener, callable []schema.Method) {
	name, types := model.ArgumentClass(l), a.pass.Now.Types()
	takesAny := func(m schema.Method) bool { return len(m.Params) == 1 && strings.EqualFold(m.Params[0].Name, "Object") }
	if l.Mode() != scene.ObjectMode || name.IsGeneric() || !types.OwnsAssembly(name.Assembly) || slices.ContainsFunc(callable, takesAny) ||
		slices.ContainsFunc(types.WithFullName(name), func(t *schema.Type) bool { return t.Assembly == name.Assembly }) {
		return
	}
	wanted := callable[0].Params[0]
	f.rule, f.subject = MissingClass, name.String()
	f.text = fmt.Sprintf("it finds %s by the class of its argument, and %s has no %s; [MovedFrom] doesn't mend that, so set m_Arguments.m_ObjectArgumentAssemblyTypeName",
		l.Method, name.Assembly, name.FullName())
	if wanted.Assembly != "" {
		f.text += fmt.Sprintf(" to %q", wanted.FullName()+", "+wanted.Assembly)
	}
	a.add(f)
}

// placeOfListener returns the method's name, or in an instance an override of the call.
func placeOfListener(doc *yaml.Document, l scene.Listener) (at yaml.Node) {
	if doc.Class == scene.ClassPrefabInstance {
		for item := range scene.Modification(doc, "m_Modifications").Children() {
			path := item.Get("propertyPath").Text()
			if path == l.Property+".m_MethodName" && item.Get("value").Text() == l.Method || !at.Exists() && strings.HasPrefix(path, l.Property) {
				at = item.Get("propertyPath")
			}
		}
		return at
	}
	at = doc.Body
	for _, step := range scene.ParsePath(l.Property + ".m_MethodName") {
		if step.Kind == scene.Item {
			at = at.At(step.Index)
		} else {
			at = at.Get(step.Key)
		}
	}
	return at
}

func fitsMode(m schema.Method, mode scene.Mode) bool {
	params := make([]string, len(m.Params))
	for i, param := range m.Params {
		params[i] = param.String()
	}
	return takes(mode, params)
}

// takes reports whether a method with parameters of those types can be given what a listener passes.
func takes(mode scene.Mode, params []string) bool {
	switch {
	case mode == scene.VoidMode:
		return len(params) == 0
	case mode.ArgumentField() == "": // the event's own arguments, which the asset doesn't tell
		return true
	}
	return len(params) == 1 && (mode == scene.ModeFor(params[0]) || mode == scene.StringMode && params[0] == "object")
}

func argumentOf(mode scene.Mode) string {
	return map[scene.Mode]string{
		scene.DynamicMode: "the event's arguments", scene.VoidMode: "no argument", scene.ObjectMode: "an object",
		scene.IntMode: "an int", scene.FloatMode: "a float", scene.StringMode: "a string", scene.BoolMode: "a bool",
	}[mode]
}

func homeOf(class *schema.Type) string {
	if class.File == "" {
		return "Unity's " + class.Name
	}
	return class.File
}

func methodNames(class *schema.Type) (names []string) {
	for _, m := range class.Methods() {
		names = append(names, m.Name)
	}
	return names
}
