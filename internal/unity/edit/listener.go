package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

const (
	unityEvent = "UnityEngine.Events.UnityEventBase"
	// dynamicValue asks for the event's own arguments.
	dynamicValue = `{"dynamic":true}`
)

func (ed *editor) addListener(op Op) error {
	if op.Property == "" || op.Target == "" || op.Method == "" {
		return errors.New(`give the event's "property", the "target" object and the "method", as Class.Method`)
	}
	return ed.changeListeners(op, func(a *assignment, event, calls inspector.Property) error {
		call, err := a.newCall(event, op)
		if calls.Children = append(calls.Children, call); err != nil {
			return err
		}
		return a.finish()
	})
}

// changeListeners lets modify change the list of an event's calls.
func (ed *editor) changeListeners(op Op, modify func(a *assignment, event, calls inspector.Property) error) error {
	e, err := ed.findHolder(op)
	if err != nil {
		return err
	}
	return ed.give(e, false, func(properties *scene.Value) (string, error) {
		a := ed.assignmentTo(e, properties)
		event, err := a.follow(scene.ParsePath(op.Property))
		if err != nil {
			return "", err
		}
		group := event.Child("m_PersistentCalls")
		calls := group.Child("m_Calls")
		if calls.Value == nil {
			return "", fmt.Errorf("%s is no UnityEvent", op.Property)
		}
		a.given[group.Value], a.given[calls.Value], calls.Kind = passedThrough, passedThrough, scene.Array
		a.resetPatterns()
		return "", modify(a, event, calls)
	})
}

// splitMethod takes Class.Method, or the method alone.
func splitMethod(typed string) (className, method string) {
	dot := strings.LastIndex(typed, ".")
	return typed[:max(dot, 0)], typed[dot+1:]
}

// isOfClass reports whether an element's class, or a base of it, goes by a name.
func (ed *editor) isOfClass(e *scene.Element, className string) bool {
	return strings.EqualFold(e.Type, lastPart(className)) ||
		slices.ContainsFunc(slices.Collect(ed.snapshot.TypeOf(e).Lineage()), func(t *schema.Type) bool { return goesBy(t, className) })
}

func (a *assignment) newCall(event inspector.Property, op Op) (*scene.Value, error) {
	className, method := splitMethod(op.Method)
	ref, target, err := a.listenerTarget(op.Target, className, method)
	if err != nil {
		return nil, err
	}
	var argument *inspector.Input
	if op.Value != nil {
		in, err := inspector.ParseJSON(op.Value)
		if argument = &in; err != nil {
			return nil, err
		}
	}
	parameter, mode, err := a.parameterFor(event, target, method, argument)
	if err != nil {
		return nil, err
	}
	call, _ := inspector.NewFields(a.snapshot.Types().Engine("UnityEngine.Events.PersistentCall"))
	call.Get("m_Target").Ref, call.Get("m_MethodName").Text, call.Get("m_Mode").Text = ref, method, string(mode)
	if name := call.Get("m_TargetAssemblyTypeName"); name != nil {
		name.Text = a.qualifiedNameOf(target)
	}
	if parameter == nil {
		return call, nil
	}
	arguments := call.Get("m_Arguments")
	passed := event.Item(0).Holding(arguments.Get(mode.ArgumentField()))
	passed.Path, passed.Type, passed.Field = "the value", parameter, nil
	if err := a.assign(passed, *argument); err != nil || mode != scene.ObjectMode {
		return call, err
	}
	arguments.Get("m_ObjectArgumentAssemblyTypeName").Text = qualifiedName(parameter)
	if e := a.asset.Resolve(passed.Ref); e != nil && (parameter.Base == nil || parameter.Assembly == "" && e.Class == scene.ClassMonoBehaviour) {
		arguments.Get("m_ObjectArgumentAssemblyTypeName").Text = cmp.Or(a.qualifiedNameOf(e), qualifiedName(parameter))
	}
	return call, nil
}

// listenerTarget finds what a method is called on: the component of the class, or with none the script that has the method.
func (ed *editor) listenerTarget(address, className, method string) (yaml.Ref, *scene.Element, error) {
	ref, err := ed.resolve(address, ed.class(scene.ClassGameObject))
	if err != nil {
		return ref, nil, err
	}
	target := ed.asset.Resolve(ref)
	if target == nil {
		return ref, nil, fmt.Errorf("the methods of %s can't be known", address)
	}
	isOfClass := func(e *scene.Element) bool { return ed.isOfClass(e, className) }
	hasMethod := func(e *scene.Element) bool {
		return slices.ContainsFunc(ed.methodsOf(e, method), func(m schema.Method) bool { return m.File != "" })
	}
	switch {
	case className == "" && target.IsObject():
		target = cmp.Or(ed.firstFitting(target.Owner, hasMethod), target)
	case className == "" || isOfClass(target):
	case !target.IsObject():
		if ed.snapshot.TypeOf(target).Complete() {
			return ref, nil, fmt.Errorf("that takes %s, and %s is %s", prose.A(className), address, prose.A(target.Type))
		}
	case slices.ContainsFunc(target.Owner.Components, isOfClass):
		target = ed.firstFitting(target.Owner, isOfClass)
	default:
		if target, err = componentOf(target.Owner, className); err != nil {
			return ref, nil, err
		}
	}
	if ref.ID = target.ID; target.Doc == nil && target.Class != scene.ClassGameObject && !target.IsTransform() {
		return ref, nil, fmt.Errorf("the methods of %s can't be known", address)
	}
	return ref, target, nil
}

// firstFitting returns nil if no component fits, and says which it took of several.
func (ed *editor) firstFitting(o *scene.Object, fits func(*scene.Element) bool) *scene.Element {
	fitting := slices.DeleteFunc(slices.Clone(o.Components), func(c *scene.Element) bool { return !fits(c) })
	if len(fitting) == 0 {
		return nil
	}
	if len(fitting) > 1 {
		ed.warn("%d components of %s fit, and the first, %s, was taken; for another, give a target such as \"%[2]s (%[4]s)\"",
			len(fitting), o.Path(), fitting[0].Label(), fitting[1].Label())
	}
	return fitting[0]
}

// methodsOf returns an element's methods of a name that an event can call, or with none all of them.
func (ed *editor) methodsOf(e *scene.Element, name string) []schema.Method {
	return slices.DeleteFunc(ed.snapshot.TypeOf(e).Methods(), func(m schema.Method) bool { return !m.Public || m.Unbindable || name != "" && m.Name != name })
}

// parameterFor picks the overload that an argument fits, and returns the mode by which Unity will look it up.
// The parameter is nil where no constant is passed.
func (ed *editor) parameterFor(event inspector.Property, target *scene.Element, method string, argument *inspector.Input) (*schema.Type, scene.Mode, error) {
	overloads := ed.methodsOf(target, method)
	if isDynamic(argument) && len(overloads) > 0 {
		return nil, scene.DynamicMode, requireEventArguments(event, overloads)
	}
	overloads = slices.DeleteFunc(overloads, func(m schema.Method) bool { return len(m.Params) > 1 })
	if len(overloads) == 0 {
		return ed.assumedParameter(target, method, argument)
	}
	var takes []string
	for _, mode := range modesOf(argument) {
		for _, m := range overloads {
			if len(m.Params) == 0 && mode == scene.VoidMode {
				return nil, mode, nil
			}
			if len(m.Params) == 1 && modeFor(m.Params[0]) == mode {
				return m.Params[0], mode, nil
			}
		}
	}
	for _, m := range overloads {
		takes = append(takes, cmp.Or(typeNames(m.Params), "void"))
	}
	return nil, "", fmt.Errorf(`%s takes %s; give a fitting "value", or %s for the event's own`, method, strings.Join(takes, " or "), dynamicValue)
}

// assumedParameter goes by the argument, for a method that may be in a class whose source is not at hand.
func (ed *editor) assumedParameter(target *scene.Element, method string, argument *inspector.Input) (*schema.Type, scene.Mode, error) {
	if class := ed.snapshot.TypeOf(target); class.Complete() && (class.File != "" || target.Class == scene.ClassGameObject) {
		return nil, "", fmt.Errorf("%s has no public method %s of at most one parameter and no result%s", target.Type, method, ed.offerMethods(target, method))
	}
	mode := modesOf(argument)[0]
	if isDynamic(argument) {
		mode = scene.DynamicMode
	} else if mode == scene.ObjectMode || mode == scene.StringMode && ed.namesAsset(argument.Text) {
		return nil, "", fmt.Errorf("an event finds its method by the parameter's type, and that of %s.%s is unknown; pass an object to it from a script", target.Type, method)
	}
	ed.warn("%s.%s is not known to exist, and was taken on trust%s", target.Type, method, nearest.Offer(ed.methodsLike(target, method)))
	for _, keyword := range []string{"int", "float", "string", "bool"} {
		if scene.ModeFor(keyword) == mode {
			return schema.Primitive(keyword), mode, nil
		}
	}
	return nil, mode, nil
}

func (ed *editor) namesAsset(name string) bool {
	path, _ := splitAsset(name)
	return ed.snapshot.Exists(path)
}

func isDynamic(argument *inspector.Input) bool {
	return argument != nil && len(argument.Children) == 1 && argument.Children[0].Key == "dynamic" && argument.Children[0].Text == "true"
}

// requireEventArguments refuses a dynamic call where the event's arguments are known and no overload takes them.
func requireEventArguments(event inspector.Property, overloads []schema.Method) error {
	for class := range event.Type.Lineage() {
		if class.Name != "UnityEvent" || len(class.Args) == 0 {
			continue
		}
		takes := func(m schema.Method) bool {
			return slices.EqualFunc(class.Args, m.Params, func(arg, param *schema.Type) bool { return arg.AssignableTo(param) != schema.No })
		}
		if !slices.ContainsFunc(overloads, takes) {
			return fmt.Errorf("%s passes %s, which %s does not take", event.Path, typeNames(class.Args), overloads[0].Name)
		}
	}
	return nil
}

func typeNames(types []*schema.Type) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.String()
	}
	return strings.Join(names, ", ")
}

// modeFor is "" for a parameter that no constant can be passed to, such as an enum.
func modeFor(parameter *schema.Type) scene.Mode {
	mode := scene.ModeFor(parameter.Name)
	if mode == scene.ObjectMode && parameter.Kind != schema.Object && parameter.Kind != schema.Unknown {
		return ""
	}
	return mode
}

// modesOf lists the modes that can pass an argument, the likeliest first.
func modesOf(argument *inspector.Input) []scene.Mode {
	switch {
	case argument == nil:
		return []scene.Mode{scene.VoidMode}
	case argument.Kind == inspector.Boolean:
		return []scene.Mode{scene.BoolMode}
	case argument.Kind == inspector.String:
		return []scene.Mode{scene.StringMode, scene.ObjectMode}
	case argument.Kind != inspector.Number:
		return []scene.Mode{scene.ObjectMode}
	case strings.ContainsAny(argument.Text, ".eE"):
		return []scene.Mode{scene.FloatMode}
	}
	return []scene.Mode{scene.IntMode, scene.FloatMode}
}

// callableMethods returns, as Class.Method, those of the target and of the other components of its object. A script's own come first.
func (ed *editor) callableMethods(target *scene.Element) (scripted, inherited []string) {
	elements := []*scene.Element{target}
	if target.Owner != nil {
		elements = append([]*scene.Element{target.Owner.Element}, target.Owner.Components...)
	}
	for _, e := range elements {
		for _, m := range ed.methodsOf(e, "") {
			switch {
			case len(m.Params) > 1 || len(m.Params) == 1 && modeFor(m.Params[0]) == "":
			case m.File != "":
				scripted = append(scripted, e.Type+"."+m.Name)
			default:
				inherited = append(inherited, e.Type+"."+m.Name)
			}
		}
	}
	return scripted, inherited
}

func (ed *editor) methodsLike(target *scene.Element, typed string) (alike []string) {
	all := slices.Concat(ed.callableMethods(target))
	names := make([]string, len(all))
	for i, method := range all {
		names[i] = lastPart(method)
	}
	for _, name := range nearest.Names(typed, names) {
		alike = append(alike, all[slices.Index(names, name)])
	}
	return alike
}

// offerMethods ends an error with the methods like a wrong one.
func (ed *editor) offerMethods(target *scene.Element, typed string) string {
	return cmp.Or(nearest.Offer(ed.methodsLike(target, typed)), "; name it as Class.Method"+nearest.Suggest("", slices.Concat(ed.callableMethods(target))))
}

// qualifiedName is a class as a listener records it, such as "Arena.Tank, Arena".
func qualifiedName(t *schema.Type) string {
	name := strings.ReplaceAll(strings.TrimPrefix(t.Outer+"."+t.Name, "."), ".", "+")
	if t.File == "" && t.ClassID != scene.ClassMonoBehaviour || t.Assembly == "" {
		return cmp.Or(t.Namespace, "UnityEngine") + "." + name + ", UnityEngine"
	}
	return strings.TrimPrefix(t.Namespace+"."+name, ".") + ", " + t.Assembly
}

func (ed *editor) qualifiedNameOf(e *scene.Element) string {
	if class := ed.snapshot.TypeOf(e); class != nil {
		return qualifiedName(class)
	}
	if e.Doc == nil {
		return ""
	}
	if assembly, class, ok := strings.Cut(e.Doc.Body.Get("m_EditorClassIdentifier").Text(), "::"); ok {
		return class + ", " + assembly
	}
	return "" // Unity then takes the target's own class
}
