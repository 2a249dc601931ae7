package scene

import (
	"slices"

	"cc4u/internal/unity/yaml"
)

// Kind is what a Value holds.
type Kind uint8

// The kinds of value.
const (
	Text      Kind = iota // a number, a string or a packed array
	Reference             // Ref
	Struct                // Children, by Key
	Array                 // Children, in order
)

// Value is a property, with the overrides of every prefab above it applied.
type Value struct {
	Key        string
	Kind       Kind
	Text       string
	Ref        yaml.Ref // a local one is in terms of the element's asset, wherever the value was set
	Children   []*Value
	Overridden bool // by the element's own Overrides
	Block      bool // a Struct is never written in braces, though its keys may be a vector's
}

// Properties returns the element's fields as a Struct. It is made anew, and is the caller's to change.
func (e *Element) Properties() *Value {
	v := e.Inherited()
	v.Apply(e.Overrides)
	return v
}

// Inherited is Properties without the element's own Overrides.
func (e *Element) Inherited() *Value {
	v := &Value{Kind: Struct}
	switch {
	case e.Source != nil:
		v = e.Source.Properties()
		v.inherit(e.Instance)
	case e.Doc != nil && e.Doc.Body.Kind() == yaml.Mapping:
		v = ValueOf(e.Doc.Body)
	}
	return v
}

// ValueOf converts a node.
func ValueOf(n yaml.Node) *Value {
	v := &Value{Key: n.Key()}
	switch {
	case n.IsRef():
		v.Kind, v.Ref = Reference, n.Ref()
		return v
	case n.Kind() == yaml.Mapping:
		v.Kind = Struct
	case n.Kind() == yaml.Sequence:
		v.Kind = Array
	default:
		v.Text = n.Text()
	}
	for child := range n.Children() {
		v.Children = append(v.Children, ValueOf(child))
	}
	return v
}

// inherit restates a source's value in the terms of the asset that places it.
func (v *Value) inherit(in *Instance) {
	v.Overridden = false
	if v.Ref.IsLocal() {
		if target := in.Source.Element(v.Ref.ID); target != nil && in.Element(target.ID) != nil {
			v.Ref.ID = in.Element(target.ID).ID
		} else {
			v.Ref.ID = DerivedID(in.Doc.ID, v.Ref.ID)
		}
	}
	for _, child := range v.Children {
		child.inherit(in)
	}
}

// Get returns a struct's field, or nil. It may be called on nil, so that lookups chain.
func (v *Value) Get(key string) *Value {
	if v == nil {
		return nil
	}
	if i := slices.IndexFunc(v.Children, func(child *Value) bool { return child.Key == key }); i >= 0 {
		return v.Children[i]
	}
	return nil
}

// String is the Text, or "" for nil.
func (v *Value) String() string {
	if v == nil {
		return ""
	}
	return v.Text
}

// Changed reports whether the value, or any inside it, is overridden.
func (v *Value) Changed() bool {
	return v.Overridden || slices.ContainsFunc(v.Children, (*Value).Changed)
}

// Clone returns a deep copy.
func (v *Value) Clone() *Value {
	copied := *v
	copied.Children = make([]*Value, len(v.Children))
	for i, child := range v.Children {
		copied.Children[i] = child.Clone()
	}
	return &copied
}
