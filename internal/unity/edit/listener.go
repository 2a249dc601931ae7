package edit

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/asmdef"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// dynamicValue asks for the event's own argument.
const dynamicValue = `{"dynamic":true}`

func (ed *editor) addListener(op Op) error {
	if op.Property == "" || op.Target == "" || op.Method == "" {
		return errors.New(`give the event's "property", the "target" object and the "method", as Class.Method`)
	}
	e, err := ed.findHolder(op)
	if err != nil {
		return err
	}
	call, err := ed.call(e, op)
	if err != nil {
		return err
	}
	return ed.change(e, false, func(properties *scene.Value) (string, error) {
		event := ed.slotOf(e, properties)
		for _, step := range scene.ParsePath(op.Property) {
			if event, err = ed.step(event, step); err != nil {
				return "", err
			}
		}
		calls := event.Get("m_PersistentCalls").Get("m_Calls")
		if calls == nil {
			return "", fmt.Errorf("%s is no UnityEvent", op.Property)
		}
		calls.Kind, calls.Children = scene.Array, append(calls.Children, call)
		return "", nil
	})
}

func (ed *editor) call(on *scene.Element, op Op) (*scene.Value, error) {
	dot := strings.LastIndex(op.Method, ".")
	class, method := op.Method[:max(dot, 0)], op.Method[dot+1:]
	ref, err := ed.resolve(op.Target, cmp.Or(shortType(class), "GameObject"))
	if err != nil {
		return nil, err
	}
	target := ed.asset.Resolve(ref)
	if target == nil || (target.Doc == nil && target.Class != scene.ClassGameObject && !target.IsTransform()) {
		return nil, fmt.Errorf("the methods of %s can't be known", op.Target)
	}
	if err := ed.requireKind(ref, op.Target, shortType(class)); err != nil {
		return nil, err
	}
	if class == "" && target.IsObject() { // the one script that has it, or else the GameObject
		for _, c := range target.Owner.Components {
			if len(ed.parameters(c, method)) > 0 {
				target, ref.ID = c, c.ID
				break
			}
		}
	}
	arguments := fields("m_Arguments", local("m_ObjectArgument", 0), text("m_ObjectArgumentAssemblyTypeName", "UnityEngine.Object, UnityEngine"),
		text("m_IntArgument", "0"), text("m_FloatArgument", "0"), text("m_StringArgument", ""), text("m_BoolArgument", "0"))
	mode, err := ed.pass(slot{Value: arguments, element: on}, target, method, op.Value)
	if err != nil {
		return nil, err
	}
	const runtimeOnly = "2"
	call := fields("", reference("m_Target", ref), text("m_MethodName", method), text("m_Mode", string(mode)), arguments, text("m_CallState", runtimeOnly))
	if ed.version >= 202001 {
		call.Children = slices.Insert(call.Children, 1, text("m_TargetAssemblyTypeName", ed.qualifiedName(target)))
	}
	return call, nil
}

// parameters returns, for each overload that an event can call, its parameter's type or "void".
func (ed *editor) parameters(target *scene.Element, method string) (types []string) {
	script := ed.scriptOf(target)
	if script == nil {
		return nil
	}
	for _, m := range script.Methods {
		if m.Name == method && m.Public && len(m.Params) <= 1 {
			types = append(types, shortType(cmp.Or(strings.Join(m.Params, ""), "void")))
		}
	}
	return types
}

// offerMethods ends an error with the methods like a wrong one, on the target and the other components of its object.
func (ed *editor) offerMethods(target *scene.Element, typed string) string {
	elements := []*scene.Element{target}
	if target.Owner != nil {
		elements = append([]*scene.Element{target.Owner.Element}, target.Owner.Components...)
	}
	var names, all, alike []string
	for _, e := range elements {
		var methods []string
		if script := ed.scriptOf(e); script != nil {
			for _, m := range script.Methods {
				methods = append(methods, m.Name)
			}
		}
		methods = slices.DeleteFunc(methods, func(name string) bool { return len(ed.parameters(e, name)) == 0 })
		for _, known := range slices.Sorted(maps.Keys(engineMethods)) {
			if name, ok := strings.CutPrefix(known, e.Type+"."); ok {
				methods = append(methods, name)
			}
		}
		for _, name := range methods {
			names, all = append(names, name), append(all, e.Type+"."+name)
		}
	}
	for _, name := range nearest.Names(typed, names) {
		alike = append(alike, all[slices.Index(names, name)])
	}
	return cmp.Or(nearest.Offer(alike), "; name it as Class.Method"+nearest.Suggest("", all))
}

// engineMethods has the parameter of the methods of Unity's own classes that events most often call.
// One with no class is any object's, and "Component" stands for all but a GameObject.
var engineMethods = map[string]string{
	"set_name": "string", "set_tag": "string", "SendMessage": "string", "SendMessageUpwards": "string", "BroadcastMessage": "string",
	"GameObject.SetActive": "bool", "GameObject.set_layer": "int",
	"Component.set_enabled": "bool", "Component.CancelInvoke": "void", "Component.StopAllCoroutines": "void",
	"AudioSource.PlayOneShot": "AudioClip", "AudioSource.set_clip": "AudioClip", "AudioSource.set_volume": "float", "AudioSource.set_pitch": "float",
	"Slider.set_value": "float", "Scrollbar.set_value": "float", "Image.set_fillAmount": "float", "Image.set_sprite": "Sprite",
	"CanvasGroup.set_alpha": "float", "Light.set_intensity": "float", "Animator.set_speed": "float", "Transform.SetParent": "Transform",
}

func engineParameter(target *scene.Element, method string) string {
	if known := cmp.Or(engineMethods[target.Type+"."+method], engineMethods[method]); known != "" || target.Class == scene.ClassGameObject {
		return known
	}
	return engineMethods["Component."+method]
}

// pass fills in the argument, and returns the mode by which Unity will look the method up.
func (ed *editor) pass(arguments slot, target *scene.Element, method string, value json.RawMessage) (scene.Mode, error) {
	types := ed.parameters(target, method)
	if known := engineParameter(target, method); known != "" && len(types) == 0 {
		types = []string{known}
	}
	if script := ed.scriptOf(target); len(types) == 0 && (target.Class == scene.ClassGameObject || (script != nil && script.Complete)) {
		return "", fmt.Errorf("%s has no public method %s of at most one parameter%s", target.Type, method, ed.offerMethods(target, method))
	}
	if strings.Join(strings.Fields(string(value)), "") == dynamicValue {
		return scene.DynamicMode, nil
	}
	fits := typesOf(value)
	i := slices.IndexFunc(types, func(t string) bool {
		return slices.Contains(fits, t) || (scene.ModeFor(t) == scene.ObjectMode && t != "void" && slices.Contains(fits, "Object"))
	})
	kind := fits[0]
	if i >= 0 {
		kind = types[i]
	} else if len(types) > 0 {
		return "", fmt.Errorf(`%s takes %s; give a fitting "value", or %s for the event's own`, method, strings.Join(types, " or "), dynamicValue)
	}
	if path, _ := splitAsset(strings.Trim(string(value), `"`)); len(types) == 0 && (kind == "Object" || (kind == "string" && ed.snapshot.Exists(path))) {
		return "", fmt.Errorf("an event finds its method by the parameter's type, and that of %s.%s is unknown; pass an object to it from a script", target.Type, method)
	}
	if kind == "void" {
		return scene.VoidMode, nil
	}
	mode := scene.ModeFor(kind)
	argument := slot{Value: arguments.Get(mode.ArgumentField()), element: arguments.element, path: "the value", declared: kind}
	if err := ed.assign(argument, value); err != nil || mode != scene.ObjectMode {
		return mode, err
	}
	name := "UnityEngine." + kind + ", UnityEngine"
	if passed := ed.asset.Resolve(argument.Ref); passed != nil && (passed.Type == kind || kind == "Object") {
		name = ed.qualifiedName(passed)
	} else if ed.scripts.Type(kind) != nil {
		return "", fmt.Errorf("the value must be exactly a %s", kind)
	}
	arguments.Get("m_ObjectArgumentAssemblyTypeName").Text = name
	return mode, nil
}

// typesOf lists the parameter types that a JSON value fits, the likeliest first.
func typesOf(value json.RawMessage) []string {
	switch literal := string(value); {
	case value == nil:
		return []string{"void"}
	case literal == "true" || literal == "false":
		return []string{"bool"}
	case literal[0] == '"':
		return []string{"string", "Object"}
	case !number().MatchString(literal):
		return []string{"Object"}
	case strings.ContainsAny(literal, ".eE"):
		return []string{"float"}
	}
	return []string{"int", "float"}
}

// qualifiedName is a class as a listener records it, such as "Arena.Tank, Arena".
func (ed *editor) qualifiedName(e *scene.Element) string {
	if e.Class != scene.ClassMonoBehaviour {
		return "UnityEngine." + e.Type + ", UnityEngine"
	}
	file, known := ed.snapshot.PathOf(e.Script().GUID)
	if script := ed.scriptOf(e); known && script != nil {
		return strings.TrimPrefix(script.Namespace+"."+script.Name, ".") + ", " + ed.assemblyOf(file)
	}
	if assembly, class, ok := strings.Cut(e.Doc.Body.Get("m_EditorClassIdentifier").Text(), "::"); ok {
		return class + ", " + assembly
	}
	return "" // Unity then takes the target's own class
}

// assemblyOf returns the assembly that a script is compiled into.
func (ed *editor) assemblyOf(script string) string {
	nearest, name := "", asmdef.Predefined(script)
	for _, entry := range ed.snapshot.Entries() {
		ext, folder := project.Ext(entry.Path), path.Dir(entry.Path)+"/"
		if (ext == ".asmdef" || ext == ".asmref") && strings.HasPrefix(script, folder) && len(folder) > len(nearest) {
			definition, _ := asmdef.Read(ed.snapshot.Snapshot, entry.Path) // the name is only a hint to Unity
			nearest, name = folder, definition.Name
		}
	}
	return name
}
