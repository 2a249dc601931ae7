package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

var vectorAxes = []string{"x", "y", "z"}

// animated is the property that a set_curve is about.
type animated struct {
	animation.Binding
	parts    []string                  // those that get a curve each, after the Attribute and a dot; none for a single number
	vector   *animation.VectorProperty // if it is one of those
	property inspector.Property        // with no Type where it was taken on trust
}

// bindings returns that of each of its curves.
func (a animated) bindings() []animation.Binding {
	if len(a.parts) == 0 {
		return []animation.Binding{a.Binding}
	}
	bindings := make([]animation.Binding, len(a.parts))
	for i, part := range a.parts {
		bindings[i] = a.Binding
		bindings[i].Attribute += "." + part
	}
	return bindings
}

// boundPath is the object's path from the Animator's own. A label stands for that one, or for the clip.
func (ed *editor) boundPath(typed string) string {
	if found, rest := ed.labelled(typed); found.file != "" {
		typed = rest
	}
	if typed = strings.Trim(strings.TrimPrefix(typed, "./"), "/"); typed == "." || typed == `""` {
		return ""
	}
	return typed
}

// findAnimated checks a property against its component's type, and spells it as Unity does.
func (ed *editor) findAnimated(op Op) (a animated, err error) {
	a.Path = ed.boundPath(op.Object)
	name, axis, _ := strings.Cut(op.Property, ".")
	a.vector = vectorPropertyNamed(name)
	component := op.Component
	switch {
	case component != "":
	case a.vector != nil:
		component = "Transform"
	case isOneOf(name, "m_IsActive", "active", "activeSelf"):
		component = "GameObject"
	case isOneOf(name, "m_Sprite"):
		component = "SpriteRenderer"
	default:
		return a, fmt.Errorf(`give the "component" that has %s`, op.Property)
	}
	class, err := ed.bindClass(&a.Binding, component)
	if err != nil {
		return a, err
	}
	isRect := a.ClassID == scene.ClassRectTransform
	if a.vector == nil || a.ClassID != scene.ClassTransform && (!isRect || *a.vector == animation.Position) {
		a.vector = nil
		return a, ed.bindField(&a, class, op.Property)
	}
	if a.Attribute, a.parts = a.vector.Attribute, vectorAxes; axis != "" {
		a.parts = []string{strings.ToLower(axis)}
	}
	if !slices.Contains(vectorAxes, a.parts[0]) {
		return a, fmt.Errorf("%s has the parts x, y and z; a rotation is animated by its Euler angles", name)
	}
	return a, nil
}

func vectorPropertyNamed(name string) *animation.VectorProperty {
	switch {
	case isOneOf(name, "position", "localPosition"):
		return &animation.Position
	case isOneOf(name, "scale", "localScale"):
		return &animation.Scale
	case isOneOf(name, "rotation", "localRotation", "eulerAngles", "localEulerAngles", "localEulerAnglesRaw"):
		return &animation.Euler
	}
	return nil
}

// bindClass takes any of the engine's components, since a curve needs none of its defaults. The type is nil for a script that can't be read.
func (ed *editor) bindClass(b *animation.Binding, typed string) (*schema.Type, error) {
	engine := append([]*schema.Type{ed.class(scene.ClassGameObject), ed.class(scene.ClassTransform), ed.class(scene.ClassRectTransform)}, ed.builtins()...)
	i := slices.IndexFunc(engine, func(t *schema.Type) bool {
		return t.ClassID != scene.ClassMonoBehaviour && (goesBy(t, typed) || isOneOf(typed, t.Name))
	})
	if i >= 0 && !slices.ContainsFunc(ed.scriptsNamed(typed), func(script project.Entry) bool { return script.Own }) {
		b.ClassID = engine[i].ClassID
		return engine[i], nil
	}
	c, err := ed.componentNamed(typed)
	if err != nil {
		return nil, err
	}
	if b.ClassID = c.classID; c.classID == scene.ClassMonoBehaviour {
		b.Script = c.body.Get("m_Script").Ref
	}
	return c.class, nil
}

// bindField takes on trust what no type declares: a material's property, a blend shape, the field of a script that is not at hand.
func (ed *editor) bindField(a *animated, class *schema.Type, typed string) error {
	a.Attribute = typed
	if holder, _, _ := strings.Cut(typed, "."); holder != typed && (holder == "material" || holder == "blendShape") && class != nil && class.Extends("UnityEngine.Renderer") {
		return nil
	}
	p, err := ed.fieldOfClass(class, typed)
	if _, isAbsent := errors.AsType[*scene.NoPropertyError](err); class == nil || isAbsent && !class.Complete() {
		ed.warn("not all the fields of that script are known, so %s was taken on trust", typed)
		return nil
	}
	if err != nil {
		return err
	}
	a.Attribute, a.property = p.Path, p
	switch {
	case p.Parent.IsEngine("Color32") || p.IsEngine("Color32"):
	case p.Is(schema.Float), p.Is(schema.Bool), p.Is(schema.Integer), p.Is(schema.Object) && p.Type.ClassID != scene.ClassGameObject:
		return nil
	case inspector.IsVector(p.Type):
		a.parts = vectorParts(p)
		return nil
	}
	return fmt.Errorf("%s is a %s; a curve can be written for a number, a bool, a vector, a Color, or an asset such as a sprite", p.Path, p.Type)
}

func (ed *editor) fieldOfClass(class *schema.Type, typed string) (inspector.Property, error) {
	if class == nil {
		return inspector.Property{}, nil
	}
	body, _ := inspector.NewFields(class)
	whole := inspector.Of(ed.snapshot, &scene.Element{Class: class.ClassID, Type: class.Name}, body)
	whole.Type = class
	p, _, err := whole.Find(typed)
	return p, err
}

// curvesMeant returns the bindings of what a removal names. A curve as show lists it needs no type, which may be gone.
func (ed *editor) curvesMeant(c *animation.Clip, op Op) (a animated, err error) {
	path := ed.boundPath(op.Object)
	var names []string
	for _, curve := range c.Curves {
		component := curve.Component(ed.snapshot, ed.asset)
		if curve.Path == path && curve.Attribute == op.Property && cmp.Or(op.Component, component) == component && curve.ClassID != scene.ClassTransform {
			if a.Attribute != "" {
				return a, fmt.Errorf(`several components have a curve for %s; give the "component"`, op.Property)
			}
			a.Binding = curve.Binding
		}
		names = append(names, strings.TrimPrefix(curve.Path+"/"+component+" "+curve.Attribute, "/"))
	}
	if a.Attribute != "" {
		return a, nil
	}
	if a, err = ed.findAnimated(op); err != nil {
		return a, err
	}
	if !slices.ContainsFunc(c.Curves, func(curve animation.Curve) bool { return a.covers(curve.Binding) }) {
		return a, fmt.Errorf("the clip has no such curve%s", nearest.Suggest(path+" "+a.Attribute, names))
	}
	return a, nil
}

// covers reports whether a curve, or the Editor's copy of one, is of the property. Any form of a rotation is of the rotation.
func (a animated) covers(b animation.Binding) bool {
	name, _, _ := strings.Cut(b.Attribute, ".")
	switch {
	case b.Path != a.Path:
		return false
	case a.vector != nil:
		isOfTransform := b.ClassID == scene.ClassTransform || b.ClassID == scene.ClassRectTransform && *a.vector != animation.Position
		return isOfTransform && (vectorPropertyNamed(name) == a.vector || a.vector == &animation.Euler && name == "localEulerAnglesBaked")
	}
	isOfComponent := b.ClassID == a.ClassID && b.Script.ID == a.Script.ID && b.Script.GUID == a.Script.GUID
	return isOfComponent && (b.Attribute == a.Attribute || strings.HasPrefix(b.Attribute, a.Attribute+"."))
}
