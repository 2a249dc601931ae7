package schema

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cc4u/internal/unity/csharp"
)

// Referent is what a name in a script stands for. With neither an Owner nor a Type it is none of the scripts'.
type Referent struct {
	In     *Type // the type around the mention; nil outside any
	Owner  *Type // the class that declares it as a member
	Type   *Type
	Unsure bool // it may be anything
}

// Referent resolves a mention. The names are tried in turn: a declaration may have been renamed, and this use of it not yet.
func (s *Set) Referent(path string, m csharp.Mention, names ...string) Referent {
	r := s.scripts
	return locked(r, func() Referent {
		at := r.siteOf(path, m)
		if at.owner == nil {
			return Referent{Unsure: true}
		}
		meant := r.referent(at, m, names)
		if m.TypeName != "" {
			meant.In = at.owner
		}
		return meant
	})
}

// siteOf returns the place inside a mention's type. Outside any it takes the next type's, on which an attribute would stand.
// It has no owner in a branch of an #if that the outline leaves out.
func (r *resolver) siteOf(path string, m csharp.Mention) site {
	types := r.outline(path).Types
	i := slices.IndexFunc(types, func(t *csharp.Type) bool {
		return t.Name == m.TypeName && t.Line == m.TypeLine || m.TypeName == "" && t.Line >= m.Line
	})
	if i < 0 {
		return site{}
	}
	p := part{types[i], path}
	return site{part: p, owner: r.declared(p), inHeading: m.TypeName == ""}
}

func (r *resolver) referent(at site, m csharp.Mention, names []string) Referent {
	switch m.Role {
	case csharp.DeclaredType:
		return Referent{Type: at.owner}
	case csharp.DeclaredName:
		return Referent{Owner: at.owner}
	case csharp.AsType:
		return Referent{Type: r.typeMentioned(at, m, names)}
	case csharp.Alone:
		owner, _, member := r.inScope(at, names)
		if owner != nil && m.IsValue {
			return Referent{Owner: owner}
		}
		named := r.typeMentioned(at, m, names)
		isUnknown := owner == nil && named == nil
		// A member may be named like its type, and then either may be meant. The type need not be at hand.
		isTwofold := owner != nil && (named != nil || slices.Contains(names, member.Type.Last()))
		return Referent{Owner: owner, Type: named, Unsure: isTwofold || isUnknown && importsMembers(at.Scope)}
	case csharp.Qualified:
		receiver := r.operandType(at, m.Receiver)
		if owner, _, _ := r.member(receiver, names); owner != nil {
			return Referent{Owner: owner}
		}
		if named := r.typeMentioned(at, m, names); named != nil {
			return Referent{Type: named}
		}
		return Referent{Unsure: receiver == nil || receiver.missing()}
	default:
		return Referent{Unsure: true}
	}
}

func importsMembers(scope *csharp.Scope) bool {
	return scope != nil && (slices.ContainsFunc(scope.Usings, func(u csharp.Using) bool { return u.Static }) || importsMembers(scope.Parent))
}

// typeMentioned returns nil unless the mention, with what qualifies it, is a type's name.
func (r *resolver) typeMentioned(at site, m csharp.Mention, names []string) *Type {
	qualifier, isName := asTypeName(m.Receiver)
	if !isName || m.Role == csharp.Qualified && len(qualifier.Parts) == 0 {
		return nil
	}
	for _, name := range names {
		full := csharp.TypeName{Parts: append(slices.Clip(qualifier.Parts), csharp.NamePart{Name: name, Args: m.TypeArgs})}
		if t := r.find(at, full); t != nil {
			return t
		}
	}
	return nil
}

func asTypeName(o csharp.Operand) (name csharp.TypeName, ok bool) {
	name.Parts = slices.Clone(o.Type.Parts)
	for _, step := range o.Steps {
		if step.Called || step.Name == "" {
			return name, false
		}
		name.Parts = append(name.Parts, csharp.NamePart{Name: step.Name})
	}
	return name, true
}

// member finds the nearest declaration in a script of one of the names, in a type or what it derives from.
func (r *resolver) member(t *Type, names []string) (owner *Type, at site, found *csharp.Member) {
	for queue, seen := []*Type{t}, 0; len(queue) > 0 && seen < maxRecursion; queue, seen = queue[1:], seen+1 {
		class := queue[0]
		if class == nil || class.definition == nil {
			continue
		}
		for at, m := range class.members() {
			if m.Kind != csharp.ConstructorMember && slices.Contains(names, m.Name) {
				return class, at, m
			}
		}
		if queue = append(queue, r.link(class).Base); class.Interface {
			queue = append(queue, r.ownInterfaces(class)...)
		}
	}
	return nil, site{}, nil
}

// inScope is member for each type around a site.
func (r *resolver) inScope(from site, names []string) (owner *Type, at site, found *csharp.Member) {
	for t := from.owner; t != nil && owner == nil; t = r.outerOf(t) {
		owner, at, found = r.member(t, names)
	}
	return owner, at, found
}

// operandType is nil where it can't be told, and csharpObject for any type that is known only to be none of the scripts'.
func (r *resolver) operandType(at site, o csharp.Operand) *Type {
	t, steps := r.operandStart(at, o)
	for t != nil && !t.wrapsOthers() {
		if len(steps) == 0 {
			return t
		}
		t, steps = r.stepFrom(r.link(t), steps[0]), steps[1:]
	}
	return nil
}

// wrapsOthers is true of a tuple and of a nullable value, whose members may be of the scripts' types.
func (t *Type) wrapsOthers() bool { return t.Name == tupleName || strings.HasSuffix(t.Name, "?") }

func (r *resolver) operandStart(at site, o csharp.Operand) (t *Type, rest []csharp.Step) {
	switch {
	case len(o.Type.Parts) > 0:
		return r.staticType(at, o.Type), o.Steps
	case len(o.Steps) == 0:
		return nil, nil
	case o.Steps[0].Name == "this":
		return at.owner, o.Steps[1:]
	case o.Steps[0].Name == "base":
		return r.link(at.owner).Base, o.Steps[1:]
	}
	first := o.Steps[0]
	if _, declared, m := r.inScope(at, []string{first.Name}); m != nil {
		return r.memberType(declared, m, first), o.Steps[1:]
	}
	for end := 1; end <= len(o.Steps); end++ { // past any namespaces
		if name, ok := asTypeName(csharp.Operand{Steps: o.Steps[:end]}); ok {
			if t := r.find(at, name); t != nil {
				return t, o.Steps[end:]
			}
		}
	}
	if importsMembers(at.Scope) {
		return nil, nil
	}
	// The name is then a property of the engine's, such as transform, or a class whose source is not at hand, such as Time.
	initial, _ := utf8.DecodeRuneInString(first.Name)
	if inherited := r.stepFrom(r.link(at.owner), first); inherited != nil && (unicode.IsLower(initial) || len(o.Steps) == 1) {
		return csharpObject, o.Steps[1:]
	}
	return nil, nil
}

func (r *resolver) memberType(at site, m *csharp.Member, step csharp.Step) *Type {
	if step.Called && m.Kind != csharp.MethodMember { // a delegate, which may return anything
		return nil
	}
	at.methodParams = m.TypeParams
	return r.staticType(at, m.Type)
}

func (r *resolver) staticType(at site, name csharp.TypeName) *Type {
	if name.Last() == "dynamic" {
		return nil
	}
	return r.resolve(at, name)
}

func (r *resolver) stepFrom(t *Type, step csharp.Step) *Type {
	switch {
	case step.Name == csharp.Several:
		return &Type{Kind: List, Elem: t}
	case step.Name == "" && t.Kind == List:
		return t.Elem
	case step.Name == "":
		return nil
	}
	if _, at, m := r.member(t, []string{step.Name}); m != nil {
		return r.memberType(at, m, step)
	}
	if nested := r.nestedIn(t, namePart{name: step.Name}); nested != nil {
		return nested
	}
	// A property of the engine's or of .NET is of none of the scripts' types, unless that is a type argument.
	for class := range t.Lineage() {
		if step.Called || class.missing() || class.definition == nil && (len(class.Args) > 0 || class.Kind == List) {
			return nil
		}
	}
	return csharpObject
}

// Declarations returns the members of a name that a script's type declares itself, or for "" all of them.
func (t *Type) Declarations(name string) (members []*csharp.Member) {
	if t.definition == nil {
		return nil
	}
	for _, m := range t.members() {
		if m.Kind != csharp.ConstructorMember && (name == "" || m.Name == name) {
			members = append(members, m)
		}
	}
	return members
}

// Supertypes returns the type, its base classes and every interface that they implement.
func (t *Type) Supertypes() []*Type { return t.supertypes(true) }

// SameDeclaration is Is without regard to type arguments.
func (t *Type) SameDeclaration(u *Type) bool { return t != nil && u != nil && t.sameDeclaration(u) }
