// Package inspector puts saved values into the Inspector's words, and reads those words back:
// enum members, layers, Euler angles, colours, sprites, and the names that C# has for properties.
package inspector

import (
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// VersionKey is the key that says which form a struct is saved in. It is no field.
const VersionKey = "serializedVersion"

// Property is a value of an element, with what the schema says of it.
type Property struct {
	*scene.Value // nil for a field that the file lacks

	Element *scene.Element
	Parent  *Property     // nil for the element as a whole
	Path    string        // as Unity spells it
	Type    *schema.Type  // nil, or of the kind Unknown, where only the file can tell
	Field   *schema.Field // the one that it is, or is an item of; nil if that is unknown
	Default *schema.Value // nil if unknown

	// Scripted says that a script's source declares it, or a field that it is in.
	Scripted bool
	// Stale says that the file holds it in the form of another type, as when a script has changed since.
	Stale bool

	snapshot *model.Snapshot
}

// Of returns an element as a whole. The properties are the element's, or a draft of them. They are never changed here,
// so the Value may be a copy.
func Of(snapshot *model.Snapshot, e *scene.Element, properties *scene.Value) Property {
	p := Property{Value: properties, Element: e, Default: &schema.Value{}, snapshot: snapshot}
	if e.Doc != nil {
		p.Type = snapshot.Types().Document(e.Doc)
	} else if e.Class != 0 {
		p.Type = snapshot.TypeOf(e)
	}
	return p.withPackedOverrides().withManagedOverrides()
}

// Child returns a struct's field by its saved name, or a material's property. The file need not have it.
func (p Property) Child(key string) Property {
	value := p.Get(key)
	if value == nil && p.Value != nil {
		if shaded, ok := p.ShaderProperty(key); ok {
			return p.shaderProperty(shaded)
		}
	}
	return p.child(key, value)
}

// Part returns the field or item at a position.
func (p Property) Part(position int) Property {
	if value := p.Children[position]; p.Kind != scene.Array {
		return p.child(value.Key, value)
	}
	return p.Item(position)
}

func (p Property) child(key string, value *scene.Value) Property {
	child := p.below(key)
	child.Field = fieldOf(p.Type, key)
	switch {
	case child.Field != nil:
		child.Type, child.Scripted = child.Field.Type, p.Scripted || child.Field.File != ""
		if child.Default = p.Default.Get(child.Field.Name); child.Default == nil && p.Default != nil {
			child.Default = child.Field.Default
		}
	case p.Is(schema.Map):
		child.Type, child.Default = p.Type.Elem, zero(p.Type.Elem)
	case key == "data" && strings.HasPrefix(p.Path, "references."): // a [SerializeReference] object
		child.Type, child.Default = p.typeOfEntry(p.Value), &schema.Value{}
	}
	return child.Holding(value)
}

// fieldOf also finds a field by a former name, and one that only another version of Unity has.
func fieldOf(t *schema.Type, key string) *schema.Field {
	if t == nil || t.Kind == schema.Managed {
		return nil
	}
	if f := t.Loads(key); f != nil {
		return f
	}
	others := t.Unserialized()
	if i := slices.IndexFunc(others, func(f schema.Field) bool { return f.Name == key && f.File == "" }); i >= 0 {
		return &others[i]
	}
	return nil
}

// Item returns a list's item. The list need not be that long.
func (p Property) Item(index int) Property {
	item := p.below(yaml.ItemPath(index))
	if item.Field = p.Field; p.Is(schema.List) {
		item.Type, item.Default = p.Type.Elem, zero(p.Type.Elem)
	}
	if p.Value == nil || p.Kind != scene.Array || index >= len(p.Children) {
		return item
	}
	return item.Holding(p.Children[index])
}

func (p Property) shaderProperty(shaded scene.ShaderProperty) Property {
	steps := scene.ParsePath(shaded.Path)
	child := p.below(shaded.Path)
	if list := fieldOf(p.Child(steps[0].Key).Type, steps[1].Key); list != nil && list.Type.Elem != nil {
		child.Type = list.Type.Elem.Elem
	}
	return child.Holding(shaded.Value)
}

func (p Property) below(step string) Property {
	if p.Path != "" {
		step = p.Path + "." + step
	}
	return Property{Element: p.Element, Parent: &p, Path: step, Scripted: p.Scripted, snapshot: p.snapshot}
}

// Step goes one step down. The Value is nil where the file has nothing, and a size is a number.
func (p Property) Step(step scene.Step) Property {
	switch p = p.Unpacked(); step.Kind {
	case scene.Field:
		return p.Object(step.Key).Child(step.Key)
	case scene.Item:
		return p.Item(step.Index)
	case scene.Managed:
		return p.Managed(step.Key)
	}
	size := p.below(step.String())
	if p.Value != nil && p.Kind == scene.Array {
		size.Value = &scene.Value{Text: strconv.Itoa(len(p.Children)), Overridden: p.Overridden}
	}
	return size
}

// At follows a path of saved names.
func (p Property) At(path string) Property {
	for _, step := range scene.ParsePath(path) {
		p = p.Step(step)
	}
	return p
}

// Holding returns the property with another value. Where that is not in its type's form, a script overrules
// the file, and the file overrules the tables, which don't have every old form.
func (p Property) Holding(value *scene.Value) Property {
	p.Value, p.Stale = value, false
	switch {
	case value == nil || p.Type == nil || hasFormOf(value, p.Type):
	case p.Scripted || value.Kind == scene.Text && value.Text == "": // an override writes None as an empty text
		p.Stale = true
	default:
		p.Type, p.Default = nil, nil
	}
	return p
}

func hasFormOf(v *scene.Value, t *schema.Type) bool {
	switch t.Kind {
	case schema.Unknown, schema.Unserializable:
		return true
	case schema.Object:
		return v.Kind == scene.Reference
	case schema.Managed:
		return v.Kind == scene.Struct && len(v.Children) == 1 && (v.Get("rid") != nil || v.Get("id") != nil)
	case schema.Map:
		return v.Kind == scene.Struct
	case schema.List:
		return v.Kind == scene.Array || t.Packed && v.Kind == scene.Text || t.EmptyInBraces && v.Kind == scene.Struct && len(v.Children) == 0
	case schema.Struct:
		return v.Kind == scene.Struct && hasFieldsOf(Keys(v), t)
	}
	return v.Kind == scene.Text
}

func hasFieldsOf(keys []string, t *schema.Type) bool {
	if IsVector(t) {
		return !slices.ContainsFunc(keys, func(key string) bool { return t.Field(key) == nil })
	}
	return len(keys) == 0 || !t.Complete() || slices.ContainsFunc(keys, func(key string) bool { return fieldOf(t, key) != nil })
}

// Keys returns the names of the fields that a struct holds.
func Keys(v *scene.Value) (keys []string) {
	for _, child := range v.Children {
		if child.Key != VersionKey {
			keys = append(keys, child.Key)
		}
	}
	return keys
}

// IsVector reports whether a type is one of Unity's structs of a few numbers, such as Vector3, Color and Rect.
func IsVector(t *schema.Type) bool {
	const mostParts = 4
	if t == nil || t.Kind != schema.Struct || t.File != "" || t.Namespace != "UnityEngine" {
		return false
	}
	parts := t.Fields()
	return len(parts) > 1 && len(parts) <= mostParts &&
		!slices.ContainsFunc(parts, func(f schema.Field) bool { return f.Type.Kind != schema.Float && f.Type.Kind != schema.Integer })
}

// Known reports whether the schema gives the property's form.
func (p Property) Known() bool { return p.Type != nil && p.Type.Kind != schema.Unknown }

// Is reports whether the property's type is of that kind.
func (p Property) Is(kind schema.Kind) bool { return p.Type != nil && p.Type.Kind == kind }

// IsEngine reports whether the property's type is that one of the UnityEngine namespace.
func (p Property) IsEngine(name string) bool {
	return p.Type != nil && p.Type.Name == name && p.Type.Namespace == "UnityEngine"
}

func (p Property) means(meaning schema.Meaning) bool {
	return p.Field != nil && p.Field.Meaning == meaning && p.Is(schema.Integer)
}

func (p Property) holdingText(text string) Property { return p.Holding(&scene.Value{Text: text}) }
