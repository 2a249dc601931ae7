package schema

import (
	"slices"

	"cc4u/internal/unity/yaml"
)

// Field is a property of a saved object or struct. serializedVersion is none: see Type.Version.
type Field struct {
	Name    string   // as in files: m_Mass, speed, <Health>k__BackingField
	Type    *Type    // never nil
	Former  []string // [FormerlySerializedAs]: names under which Unity still loads it
	Aliases []string // its C# and Inspector names, where dropping m_ and spacing the words doesn't give them: Health
	Default *Value   // what a new object has; nil if unknown
	Meaning Meaning

	// Redeclared says that a derived class has a field of this name too. Unity logs an error, and files have the key twice.
	Redeclared bool
	// Conditional says that the field is under an #if which may be false, so that files may lack it.
	Conditional bool
	Why         string // of one of Type.Unserialized: "it is private and has no [SerializeField]"

	Owner *Type // the class that declares it; may be nil for the engine's
	File  string
	Line  int
}

// Meaning is what a number stands for, where its type doesn't say.
type Meaning uint8

// The meanings.
const (
	Plain          Meaning = iota
	Layer                  // a layer's index
	SortingLayerID         // a sorting layer's uniqueID
)

// Value is a default, in Unity's text. The type that goes with it says which part counts, and the
// zero Value of a List or an Object is the empty list or None.
type Value struct {
	Key  string   // a Struct's field's name
	Text string   // a Bool, number, Enum (its number) or String
	Ref  yaml.Ref // an Object
	// Children are a List's items, even if it is Packed, or some of a Struct's fields: one that is left out has its own Default.
	Children []*Value
}

// Get returns a struct's field, or nil. It may be called on nil.
func (v *Value) Get(key string) *Value {
	if v == nil {
		return nil
	}
	if i := slices.IndexFunc(v.Children, func(child *Value) bool { return child.Key == key }); i >= 0 {
		return v.Children[i]
	}
	return nil
}

// Method is an instance method, or a property's setter as set_Name.
type Method struct {
	Name   string
	Params []*Type
	Public bool
	// Unbindable says that no UnityEvent can call it: it has a result, or type parameters.
	Unbindable bool

	Owner *Type // the class that declares it; may be nil for the engine's
	File  string
	Line  int
}

// fieldSet is all of a type's fields, the inherited ones first.
type fieldSet struct {
	saved        []Field
	unserialized []Field // the engine's; a script's cost more, and are worked out apart
	incomplete   bool
}

func (t *Type) fieldSet() fieldSet {
	if t == nil || t.fields == nil {
		return fieldSet{incomplete: t == nil || t.Kind == Unknown}
	}
	return t.fields()
}

// Fields returns what Unity saves, in its order: inherited fields first, and so for a script those of MonoBehaviour.
// A field of an Unknown type is among them, though Unity may not save it. It may be called on nil.
func (t *Type) Fields() []Field { return t.fieldSet().saved }

// Complete reports whether Fields has them all: every base class is at hand, and none depends on an #if.
func (t *Type) Complete() bool { return !t.fieldSet().incomplete }

// Unserialized returns a script's other fields and its properties, each with its Why.
// For one of the engine's classes they are those of other versions of Unity.
func (t *Type) Unserialized() []Field {
	if t == nil || t.unserialized == nil {
		return t.fieldSet().unserialized
	}
	return slices.Concat(t.Base.Unserialized(), t.unserialized())
}

// Field returns the saved field of exactly that name, or nil.
func (t *Type) Field(name string) *Field {
	return t.fieldWhere(func(f *Field) bool { return f.Name == name })
}

// Loads returns the field that Unity loads a saved key into, by its name or else a former one, or nil.
func (t *Type) Loads(key string) *Field {
	if f := t.Field(key); f != nil {
		return f
	}
	return t.fieldWhere(func(f *Field) bool { return slices.Contains(f.Former, key) })
}

func (t *Type) fieldWhere(test func(*Field) bool) *Field {
	fields := t.Fields()
	for i := range fields {
		if test(&fields[i]) {
			return &fields[i]
		}
	}
	return nil
}

// Methods returns the type's own methods, then the inherited ones that those don't override or hide.
func (t *Type) Methods() (methods []Method) {
	for class := range t.Lineage() {
		if class.methods == nil {
			continue
		}
		for _, m := range class.methods() {
			if !slices.ContainsFunc(methods, m.SameSignature) {
				methods = append(methods, m)
			}
		}
	}
	return methods
}

// SameSignature reports whether two methods have one name and the same parameters.
func (m Method) SameSignature(other Method) bool {
	return m.Name == other.Name && slices.EqualFunc(m.Params, other.Params, (*Type).Is)
}
