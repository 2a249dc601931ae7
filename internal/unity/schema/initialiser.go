package schema

import (
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/csharp"
)

// A larger default is unknown.
const (
	maxDefaultItems = 1000
	maxDefaultText  = 1 << 16
)

// constructor returns the one that Unity calls, which has no parameters. It is nil if there is none.
func (t *Type) constructor() (at site, found *csharp.Member, hasOthers bool) {
	for where, m := range t.members() {
		switch {
		case m.Kind != csharp.ConstructorMember || m.Is("static"):
		case len(m.Params) == 0:
			at, found = where, m
		default:
			hasOthers = true
		}
	}
	return at, found, hasOthers && t.definition.main().Keyword == csharp.Class
}

// runsUnknownCode reports whether making the type can leave any field, even an inherited one, with another value than its initialiser's.
func (t *Type) runsUnknownCode() bool {
	_, constructor, hasOthers := t.constructor()
	if constructor == nil {
		return hasOthers && t.Base != nil // Unity then runs no constructor, and so no initialiser
	}
	return constructor.DoesMore || slices.ContainsFunc(constructor.Assignments, func(e *csharp.Expr) bool {
		_, m := t.ownVariable(e.Text)
		return m == nil
	})
}

// ownVariable finds a field or an automatic property: something that an assignment does nothing else to.
func (t *Type) ownVariable(name string) (site, *csharp.Member) {
	for at, m := range t.members() {
		if m.Name == name && (m.Kind == csharp.FieldMember || m.Auto) {
			return at, m
		}
	}
	return site{}, nil
}

// defaultOf returns what a new object has in a saved field of type t, or nil if that is unknown.
func (r *resolver) defaultOf(at site, m *csharp.Member, t *Type) *Value {
	inConstructor, constructor, hasOthers := at.owner.constructor()
	initialiser := m.Value
	switch {
	case constructor == nil && initialiser != nil && (hasOthers || at.Keyword == csharp.Struct):
		return nil
	case constructor == nil:
	case at.owner.runsUnknownCode() || at.Keyword == csharp.Struct:
		return nil
	default:
		for _, assignment := range constructor.Assignments {
			if assignment.Text == m.Name {
				at, initialiser = inConstructor, assignment.Args[0]
			}
		}
	}
	return r.valueOf(at, initialiser, t)
}

// valueOf works out an initialiser, which may be nil. Unity saves null as an empty list or string, or as a new instance of a class.
func (r *resolver) valueOf(at site, e *csharp.Expr, t *Type) *Value {
	switch {
	case t.Kind == Unknown:
		return nil
	case e == nil || e.Kind == csharp.Literal && (e.Text == "null" || e.Text == "default"):
		if t.Kind == Struct && t.definition != nil {
			return &Value{}
		}
		return zeroOf(t)
	case t.Kind == List:
		return r.listValue(at, e, t)
	case t.Kind == Struct && t.definition == nil:
		return r.engineValue(at, e, t)
	case t.Kind == Struct:
		return r.structValue(at, e, t)
	}
	return r.evaluate(at, e).as(t).value()
}

func (r *resolver) listValue(at site, e *csharp.Expr, t *Type) *Value {
	items := e.Items
	switch {
	case e.Kind != csharp.New && e.Kind != csharp.Array || len(e.Args) > 1:
		return nil
	case len(e.Args) == 1:
		size := r.evaluate(at, e.Args[0]).as(intType) // of a List it is only the capacity
		if size.typ == nil || size.whole < 0 || size.whole > maxDefaultItems {
			return nil
		}
		if e.Kind == csharp.Array && len(items) == 0 {
			items = make([]*csharp.Expr, size.whole)
		}
	}
	list := &Value{}
	for _, item := range items {
		list.Children = append(list.Children, r.valueOf(at, item, t.Elem))
	}
	if slices.Contains(list.Children, nil) {
		return nil
	}
	return list
}

// creates reports whether e is new T(...) for this very type, and not for one that converts to it.
func (r *resolver) creates(at site, e *csharp.Expr, t *Type) bool {
	return e.Kind == csharp.New && (len(e.Type.Parts) == 0 || r.resolve(at, e.Type).Is(t))
}

// structValue knows new T() and new T { a = 1 }.
func (r *resolver) structValue(at site, e *csharp.Expr, t *Type) *Value {
	if _, constructor, hasOthers := t.constructor(); !r.creates(at, e, t) || len(e.Args) > 0 || constructor == nil && hasOthers {
		return nil
	}
	v := &Value{}
	for _, item := range e.Items {
		declaredAt, m := t.ownVariable(item.Text)
		if item.Kind != csharp.Assign || m == nil {
			return nil
		}
		fieldType := r.fieldType(declaredAt, m)
		if whyNotSaved(m) != "" || fieldType.Kind == Unserializable {
			continue
		}
		child := r.valueOf(at, item.Args[0], fieldType)
		if child == nil || item.Args[0].Kind == csharp.Array && len(item.Args[0].Type.Parts) == 0 { // bare braces add to what is there
			return nil
		}
		child.Key, v.Children = savedName(m), append(v.Children, child)
	}
	return v
}

// engineValue knows the constructors and the named values of the engine's plain structs.
func (r *resolver) engineValue(at site, e *csharp.Expr, t *Type) *Value {
	var numbers []constant
	switch {
	case r.creates(at, e, t) && len(e.Args)+len(e.Items) == 0:
		return zeroOf(t)
	case t.FullName() == "UnityEngine.LayerMask":
		return structOf([]string{"m_Bits"}, r.evaluate(at, e).as(uintType))
	case r.creates(at, e, t) && len(e.Items) == 0:
		for _, arg := range e.Args {
			numbers = append(numbers, r.evaluate(at, arg))
		}
	case e.Kind == csharp.Name && len(e.Type.Parts) > 1 && r.resolve(at, csharp.TypeName{Parts: e.Type.Parts[:len(e.Type.Parts)-1]}).Is(t):
		for text := range strings.FieldsSeq(namedValue(t.Name, e.Type.Last())) {
			value, _ := strconv.ParseFloat(text, 64)
			numbers = append(numbers, constant{typ: doubleType, fraction: value})
		}
	}
	if len(numbers) < 2 || t.Namespace != "UnityEngine" {
		return nil
	}
	return structFromNumbers(t, numbers)
}

// structFromNumbers takes a constructor's arguments. A vector's missing axes are 0, and a colour is opaque.
func structFromNumbers(t *Type, numbers []constant) *Value {
	filler := constant{typ: intType}
	switch t.Name {
	case "Color32":
		rgba := constant{typ: uintType}
		for i, channel := range numbers {
			rgba = rgba.binary("|", channel.as(uintType).binary("<<", constant{typ: intType, whole: int64(8 * i)}))
		}
		return structOf([]string{"rgba"}, rgba)
	case "Color":
		filler.whole = 1
	case "Vector2", "Vector3", "Vector4", "Vector2Int", "Vector3Int", "Quaternion", "Rect", "RectInt":
	default:
		return nil
	}
	var keys []string
	for i, f := range t.Fields() {
		if i == len(numbers) {
			numbers = append(numbers, filler)
		}
		keys, numbers[i] = append(keys, f.Name), numbers[i].as(f.Type)
	}
	return structOf(keys, numbers...)
}

func structOf(keys []string, numbers ...constant) *Value {
	v := &Value{}
	for i, key := range keys {
		child := numbers[i].value()
		if child == nil {
			return nil
		}
		child.Key, v.Children = key, append(v.Children, child)
	}
	return v
}

// namedValue returns the numbers of Color.white or Vector3.up, or "".
func namedValue(typeName, name string) string {
	switch {
	case typeName == "Color":
		return map[string]string{
			"white": "1 1 1", "black": "0 0 0", "clear": "0 0 0 0", "gray": "0.5 0.5 0.5", "grey": "0.5 0.5 0.5",
			"red": "1 0 0", "green": "0 1 0", "blue": "0 0 1", "cyan": "0 1 1", "magenta": "1 0 1", "yellow": "1 0.92156863 0.015686275",
		}[name]
	case typeName == "Quaternion" && name == "identity":
		return "0 0 0 1"
	}
	return map[string]string{
		"zero": "0 0", "one": "1 1 1 1", "right": "1 0", "left": "-1 0", "up": "0 1", "down": "0 -1", "forward": "0 0 1", "back": "0 0 -1",
	}[name]
}
