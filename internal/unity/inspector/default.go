package inspector

import (
	"slices"
	"strconv"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// zero is what a new item of a list has: a struct's fields keep their own defaults.
func zero(t *schema.Type) *schema.Value {
	switch t.Kind {
	case schema.Bool, schema.Integer, schema.Float, schema.Enum:
		return &schema.Value{Text: "0"}
	}
	return &schema.Value{}
}

// New returns the property's default in Unity's form, or nil if that is unknown. A field whose default
// is unknown is left out, so that Unity supplies it, and then the result is not complete.
func (p Property) New() (v *scene.Value, complete bool) { return newValue(p.Type, p.Default, 0) }

// Zero is New for a property that has no initialiser.
func (p Property) Zero() *scene.Value {
	if p.Type == nil {
		return nil
	}
	v, _ := newValue(p.Type, zero(p.Type), 0)
	return v
}

// NewFields is New for a struct, or the document of a class, that is nobody's property yet.
func NewFields(t *schema.Type) (v *scene.Value, complete bool) {
	return newStruct(t, &schema.Value{}, 0)
}

func newValue(t *schema.Type, initial *schema.Value, depth int) (v *scene.Value, complete bool) {
	if t == nil || initial == nil || depth > schema.MaxDepth {
		return nil, false
	}
	switch t.Kind {
	case schema.Unknown, schema.Unserializable, schema.Managed:
		return nil, false
	case schema.Object:
		return &scene.Value{Kind: scene.Reference, Ref: initial.Ref}, true
	case schema.Map:
		return &scene.Value{Kind: scene.Struct}, true
	case schema.Struct:
		return newStruct(t, initial, depth)
	case schema.List:
		return newList(t, initial, depth)
	}
	return &scene.Value{Text: initial.Text}, true
}

func newStruct(t *schema.Type, initial *schema.Value, depth int) (v *scene.Value, complete bool) {
	v, complete = &scene.Value{Kind: scene.Struct, Block: !t.Flow}, t.Complete()
	addVersion := func(after string) {
		if t.Version > 0 && t.VersionAfter == after {
			v.Children = append(v.Children, &scene.Value{Key: VersionKey, Text: strconv.Itoa(t.Version)})
		}
	}
	addVersion("")
	for _, f := range t.Fields() {
		given := initial.Get(f.Name)
		if given == nil {
			given = f.Default
		}
		// A class that holds itself would otherwise be written out to Unity's limit of depth.
		var child *scene.Value
		whole := false
		if !f.Conditional && (f.Type.Kind != schema.Struct || !f.Type.Is(t)) {
			child, whole = newValue(f.Type, given, depth+1)
		}
		if complete = complete && whole; child != nil {
			child.Key, v.Children = f.Name, append(v.Children, child)
		}
		addVersion(f.Name)
	}
	return v, complete
}

func newList(t *schema.Type, initial *schema.Value, depth int) (v *scene.Value, complete bool) {
	v, complete = &scene.Value{Kind: scene.Array}, true
	for _, given := range initial.Children {
		item, whole := newValue(t.Elem, given, depth+1)
		if item == nil {
			return nil, false
		}
		v.Children, complete = append(v.Children, item), complete && whole
	}
	switch {
	case t.Packed:
		return &scene.Value{Text: Pack(t.Elem, v.Children)}, true
	case t.EmptyInBraces && len(v.Children) == 0:
		v.Kind = scene.Struct
	}
	return v, complete
}

// IsDefault reports whether the property holds what a new object would.
func (p Property) IsDefault() bool {
	initial, _ := p.New()
	return initial != nil && holdsOnly(p.Value, initial)
}

// holdsOnly lets a struct lack fields, as one that an older Unity saved does.
func holdsOnly(v, initial *scene.Value) bool {
	switch {
	case initial == nil || v.Kind != initial.Kind:
		return false
	case v.Kind == scene.Array:
		return slices.EqualFunc(v.Children, initial.Children, holdsOnly)
	case v.Kind == scene.Struct:
		return !slices.ContainsFunc(v.Children, func(field *scene.Value) bool {
			return field.Key != VersionKey && !holdsOnly(field, initial.Get(field.Key))
		})
	}
	return v.Ref.ID == initial.Ref.ID && v.Ref.GUID == initial.Ref.GUID && (v.Text == initial.Text || v.Text == "-0" && initial.Text == "0")
}

// Unsaved returns the fields of an element's script that the file lacks. Each holds what Unity would load into it: the value
// under a former name, or else its default. The Value is nil where that is unknown.
func (p Property) Unsaved() (unsaved []Property) {
	if p.Element.Class != scene.ClassMonoBehaviour || p.Element.Doc == nil {
		return nil
	}
	header := p.snapshot.Types().Class(scene.ClassMonoBehaviour)
	for _, f := range p.Type.Fields() {
		if p.Get(f.Name) == nil && header.Field(f.Name) == nil {
			field := p.child(f.Name, nil)
			unsaved = append(unsaved, field.Holding(field.Loaded()))
		}
	}
	return unsaved
}

// Loaded returns what Unity loads into a field that the file lacks, or nil if that is unknown.
func (p Property) Loaded() *scene.Value {
	if p.Field == nil {
		return nil
	}
	v := p.Former()
	if v == nil {
		v, _ = p.New()
	}
	if v != nil {
		v.Key = p.Field.Name
	}
	return v
}

// Former returns a copy of what the file holds for a field under a [FormerlySerializedAs] name, or nil.
func (p Property) Former() *scene.Value {
	if p.Field == nil {
		return nil
	}
	for _, name := range p.Field.Former {
		if old := p.Parent.Get(name); old != nil && p.Parent.Type.Field(name) == nil && hasFormOf(old, p.Type) {
			return old.Clone()
		}
	}
	return nil
}
