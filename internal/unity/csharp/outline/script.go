// Package outline outlines C# source: its types, and the members that Unity's
// assets name. It needs no compiler, and gets what it can from broken code.
package outline

import (
	"slices"
	"strings"
)

// Script is a class, struct, interface or enum.
type Script struct {
	Name      string
	Namespace string
	Lineage   []string // own name, then bases and interfaces, without namespaces or type arguments
	Complete  bool     // every base class was found, up to MonoBehaviour, ScriptableObject or none

	Abstract     bool
	Enum         bool
	Serializable bool
	Underlying   string // an enum's type, if it names one

	Requires []string // the components of [RequireComponent]
	Fields   []Field
	Methods  []Method
	Line     int

	keyword string // class, struct, interface or enum
	partial bool
	outer   string // the types that it is nested in, dotted
	arity   int    // Singleton and Singleton<T> are two types
	bases   []typeName
}

// Field is a field that Unity serializes.
type Field struct {
	Name        string // <Name>k__BackingField for a property
	Type        string // as written, without spaces
	FormerNames []string
	Line        int
}

// Method is an instance method, or a property's setter as set_Name.
type Method struct {
	Name   string
	Params []string // types
	Public bool
	Line   int
}

// typeName is a mention of a type, with what it takes to find the one meant.
type typeName struct {
	dotted string // without type arguments
	arity  int
	scopes []string // where to look, innermost first
}

func (n typeName) simple() string { return lastPart(n.dotted) }

// endsLineage reports whether n is one of the engine's classes that give a
// script no fields of its own to serialize.
func (n typeName) endsLineage() bool {
	return slices.Contains([]string{"MonoBehaviour", "ScriptableObject", "object"}, n.simple())
}

// looksLikeInterface judges a type whose source is not at hand. IKSolver is no interface.
func (n typeName) looksLikeInterface() bool {
	name := n.simple()
	return len(name) > 2 && name[0] == 'I' && 'A' <= name[1] && name[1] <= 'Z' && 'a' <= name[2] && name[2] <= 'z'
}

// mayHideMembers reports whether s, not knowing its base n, may lack some of its members.
func (s *Script) mayHideMembers(n typeName) bool {
	return s.keyword == "class" && !n.endsLineage() && !n.looksLikeInterface()
}

func (s *Script) fullName() string { return dotted(s.Namespace, s.outer, s.Name) }

func (s *Script) sameType(other *Script) bool {
	return s.Name == other.Name && s.arity == other.arity && s.outer == other.outer && s.Namespace == other.Namespace
}

// merge adds another declaration of the same type.
func (s *Script) merge(part *Script) {
	s.Abstract = s.Abstract || part.Abstract
	s.Serializable = s.Serializable || part.Serializable
	s.Complete = s.Complete && part.Complete
	s.bases = slices.Concat(s.bases, part.bases)
	s.inherit(part)
}

// inherit adds the members of from that s doesn't have itself.
func (s *Script) inherit(from *Script) {
	s.Lineage = appendNew(s.Lineage, from.Lineage...)
	s.Requires = appendNew(s.Requires, from.Requires...)
	for _, field := range from.Fields {
		s.addField(field)
	}
	for _, method := range from.Methods {
		s.addMethod(method)
	}
}

func (s *Script) addField(field Field) {
	if !slices.ContainsFunc(s.Fields, func(f Field) bool { return f.Name == field.Name }) {
		s.Fields = append(s.Fields, field)
	}
}

func (s *Script) addMethod(method Method) {
	if !slices.ContainsFunc(s.Methods, func(m Method) bool { return m.Name == method.Name && slices.Equal(m.Params, method.Params) }) {
		s.Methods = append(s.Methods, method)
	}
}

func (s *Script) clone() *Script {
	c := *s
	c.Lineage, c.Requires = slices.Clone(s.Lineage), slices.Clone(s.Requires)
	c.Fields, c.Methods = slices.Clone(s.Fields), slices.Clone(s.Methods)
	return &c
}

func appendNew(list []string, names ...string) []string {
	for _, name := range names {
		if !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}

// dotted joins the parts of a name that aren't empty.
func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ".")
}

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
