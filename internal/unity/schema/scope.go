package schema

import (
	"iter"
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
)

// site is where a name stands.
type site struct {
	part
	owner        *Type // the part's type, whose arguments fill its parameters
	methodParams []string
	inHeading    bool // among the bases, where the type's own members are not in scope
	// mayBeInterface spares the package cache a search for a name that would add no fields.
	mayBeInterface bool
}

// members yields what a script's type declares itself.
func (t *Type) members() iter.Seq2[site, *csharp.Member] {
	return func(yield func(site, *csharp.Member) bool) {
		for _, p := range t.definition.parts {
			for i := range p.Members {
				if !yield(site{part: p, owner: t}, &p.Members[i]) {
					return
				}
			}
		}
	}
}

// resolve returns the type that a name means, which may not be linked yet. It is never nil.
func (r *resolver) resolve(at site, name csharp.TypeName) *Type {
	t := r.resolveParts(at, name)
	for _, suffix := range name.Suffixes {
		switch {
		case suffix == "[]" && t.size() < maxTypeSize:
			t = &Type{Kind: List, Elem: t}
		case suffix == "*":
			t = unserializable(t.String()+suffix, "a pointer")
		case suffix != "?":
			t = unserializable(t.String()+suffix, "a multidimensional array")
		case t.isValueType():
			t = unserializable(t.String()+suffix, "a nullable value")
		}
	}
	return t
}

// isValueType tells int? from string?, where the mark changes nothing.
func (t *Type) isValueType() bool {
	if t.definition != nil {
		keyword := t.definition.main().Keyword
		return keyword == csharp.Struct || keyword == csharp.Enum
	}
	isClass := t.Base != nil || strings.HasPrefix(t.Name, "AssetReference") || slices.Contains(engineInlineClasses, t.Name)
	return t.Kind == Bool || t.Kind == Integer || t.Kind == Float || t.Kind == Enum || t.Kind == Struct && !isClass
}

var engineInlineClasses = []string{"AnimationCurve", "Gradient", "RectOffset", "GUIStyle", "UnityEvent"}

const tupleName = "tuple"

func (r *resolver) resolveParts(at site, name csharp.TypeName) *Type {
	if len(name.Parts) == 0 {
		return unserializable(tupleName, "a tuple")
	}
	if t := keywordType(name.Parts[0].Name); t != nil && len(name.Parts) == 1 {
		return t
	}
	if t := r.find(at, name); t != nil {
		return t
	}
	namespace := csharp.TypeName{Parts: name.Parts[:len(name.Parts)-1]}.Dotted()
	return &Type{Name: name.Last(), Namespace: namespace, Args: r.resolveAll(at, name.Parts[len(name.Parts)-1].Args)}
}

func (r *resolver) resolveAll(at site, names []csharp.TypeName) (types []*Type) {
	at.mayBeInterface = false
	for _, name := range names {
		types = append(types, r.resolve(at, name))
	}
	return types
}

// dottedName is a name with its arguments resolved.
type dottedName []namePart

type namePart struct {
	name string
	args []*Type
}

func (r *resolver) withArguments(at site, name csharp.TypeName) (p dottedName) {
	for _, part := range name.Parts {
		p = append(p, namePart{part.Name, r.resolveAll(at, part.Args)})
	}
	return p
}

// find looks as C# does: in each type around the site, then in each namespace. It returns nil if no declaration is at hand.
func (r *resolver) find(at site, name csharp.TypeName) *Type {
	p := r.withArguments(at, name)
	if !name.Global {
		if first := r.inTypes(at, p[0]); first != nil {
			return r.descend(first, p[1:])
		}
	}
	for _, reach := range []reach{nearby, namedFiles, everywhere} {
		s := search{r, at.path, reach}
		var t *Type
		if name.Global {
			t = s.qualified("", p)
		} else {
			t = s.inScopes(at.Scope, p, true)
		}
		if t != nil || reach == namedFiles && at.mayBeInterface {
			return t
		}
	}
	return nil
}

// inTypes finds a type parameter or a nested type.
func (r *resolver) inTypes(at site, first namePart) *Type {
	if slices.Contains(at.methodParams, first.name) {
		return &Type{Name: first.name}
	}
	for t := at.owner; t != nil; t = r.outerOf(t) {
		own := len(t.Args) - len(t.definition.parts[0].TypeParams)
		if i := slices.IndexFunc(t.definition.params[own:], func(param *Type) bool { return param.Name == first.name }); i >= 0 && len(first.args) == 0 {
			return t.Args[own+i]
		}
		if t == at.owner && at.inHeading {
			continue
		}
		if nested := r.nestedIn(t, first); nested != nil {
			return nested
		}
	}
	return nil
}

// outerOf returns the type that a script's type is nested in, or nil.
func (r *resolver) outerOf(t *Type) *Type {
	outer := t.definition.outer
	if outer == nil {
		return nil
	}
	if filled := r.variant(outer, t.Args[:len(outer.params)]); filled.definition != nil {
		return filled
	}
	return r.variant(outer, outer.params)
}

// nestedIn finds a type that another declares or inherits.
func (r *resolver) nestedIn(t *Type, s namePart) *Type {
	for class := t; class != nil; class = r.link(class).Base {
		if class.definition == nil {
			if nested := r.engine.named(class.FullName() + "." + s.name); nested != nil {
				return withArgs(nested, s.args)
			}
		} else if p, ok := class.definition.nested(s.name, len(s.args)); ok && (class == t || isInherited(&p.Heading)) {
			return r.variant(r.definitionOf(p), slices.Concat(class.Args, s.args))
		}
	}
	return nil
}

func isInherited(h *csharp.Heading) bool {
	return h.Is("public") || h.Is("protected") || h.Is("internal")
}

func (r *resolver) descend(t *Type, rest dottedName) *Type {
	for i := 0; t != nil && i < len(rest); i++ {
		t = r.nestedIn(t, rest[i])
	}
	return t
}
