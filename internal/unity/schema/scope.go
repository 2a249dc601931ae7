package schema

import (
	"cmp"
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

func (r *resolver) resolveParts(at site, name csharp.TypeName) *Type {
	if len(name.Parts) == 0 {
		return unserializable("tuple", "a tuple")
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
		t := s.qualified("", p)
		if !name.Global {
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

// reach is how far a search goes. The package cache is often larger than the project, so each is tried only if the one before finds nothing.
type reach uint8

const (
	nearby     reach = iota // the engine, and the project's own scripts or, from a cached package, that package's
	namedFiles              // also the cached files that are named like the type
	everywhere              // also every cached package that the assembly refers to, and other assemblies' internal types
)

// search looks for a name in namespaces, on behalf of one script.
type search struct {
	*resolver
	from  string
	reach reach
}

// inScopes goes from the innermost namespace outwards. A directive's own name doesn't see the other directives of its scope.
func (s search) inScopes(innermost *csharp.Scope, p dottedName, withOwnUsings bool) *Type {
	for scope := innermost; scope != nil; scope = scope.Parent {
		if t := s.qualified(scope.Namespace, p); t != nil {
			return t
		}
		if scope == innermost && !withOwnUsings {
			continue
		}
		usings := s.usingsOf(scope)
		if aliases := filter(usings, func(u csharp.Using) bool { return u.Alias == p[0].name && len(p[0].args) == 0 }); len(aliases) > 0 {
			return only(aliases, func(u csharp.Using) *Type { return s.target(scope, u.Target, p[1:]) })
		}
		if t := only(usings, func(u csharp.Using) *Type { return s.imported(scope, u, p) }); t != nil {
			return t
		}
	}
	return s.withoutUsing(innermost, p)
}

func (s search) usingsOf(scope *csharp.Scope) []csharp.Using {
	usings := scope.Usings
	if scope.Parent != nil {
		return usings
	}
	for _, path := range s.group(s.cachedPackage(s.from)).globalUsings {
		if path != s.from && s.assemblyOf(path).Name == s.assemblyOf(s.from).Name {
			usings = slices.Concat(usings, filter(s.outline(path).Scope.Usings, func(u csharp.Using) bool { return u.Global }))
		}
	}
	return usings
}

// target follows the name of an alias or a static using, and then the rest of a path.
func (s search) target(scope *csharp.Scope, name csharp.TypeName, rest dottedName) *Type {
	outside := &csharp.Scope{Parent: scope.Parent, Namespace: scope.Namespace}
	if name.Global {
		outside = &csharp.Scope{}
	}
	if s.depth++; s.depth > maxRecursion || len(name.Parts) == 0 { // a global alias can name itself
		s.depth--
		return nil
	}
	defer func() { s.depth-- }()
	at := site{part: part{&csharp.Type{Scope: outside}, s.from}}
	if len(rest) == 0 && (len(name.Suffixes) > 0 || keywordType(name.Dotted()) != nil) {
		return s.resolve(at, name)
	}
	return s.inScopes(outside, append(s.withArguments(at, name), rest...), false)
}

// imported finds a type that one using directive brings into a scope.
func (s search) imported(scope *csharp.Scope, u csharp.Using, p dottedName) *Type {
	switch {
	case u.Alias != "":
		return nil
	case u.Static:
		return s.target(scope, u.Target, p)
	}
	for name := u.Target.Dotted(); scope != nil; scope = scope.Parent {
		if t := s.inNamespace(dotted(scope.Namespace, name), p[0]); t != nil {
			return s.descend(t, p[1:])
		}
	}
	return nil
}

// commonNamespaces are those that withoutUsing looks in.
var commonNamespaces = []string{
	"UnityEngine", "UnityEngine.Events", "UnityEngine.UI", "UnityEngine.Serialization", "System", "System.Collections.Generic", "System.Collections",
}

// withoutUsing serves a script that lacks a directive, as one does between two edits. It finds nothing
// if the script imports any other namespace, where the name might have another meaning.
func (s search) withoutUsing(innermost *csharp.Scope, p dottedName) *Type {
	if s.reach != everywhere {
		return nil
	}
	for scope := innermost; scope != nil; scope = scope.Parent {
		if slices.ContainsFunc(scope.Usings, func(u csharp.Using) bool { return !slices.Contains(commonNamespaces, u.Target.Dotted()) }) {
			return nil
		}
	}
	for _, namespace := range commonNamespaces {
		if t := s.inNamespace(namespace, p[0]); t != nil {
			return s.descend(t, p[1:])
		}
	}
	return nil
}

// qualified follows a path from a namespace, through any inner ones.
func (s search) qualified(namespace string, p dottedName) *Type {
	for i, namePart := range p {
		if t := s.inNamespace(namespace, namePart); t != nil {
			return s.descend(t, p[i+1:])
		}
		namespace = dotted(namespace, namePart.name)
	}
	return nil
}

// inNamespace prefers a script's type to one of the tables.
func (s search) inNamespace(namespace string, name namePart) *Type {
	if t := s.inScripts(s.candidates(name.name), namespace, name); t != nil {
		return t
	}
	fullName := dotted(namespace, name.name)
	t := cmp.Or(systemTypes()[fullName], s.engine.named(fullName))
	if t == nil {
		return nil
	}
	if t.fromPackage() { // the source on disk is that of the very version in use
		if source := s.inScripts(s.cachedByName()[name.name], namespace, name); source != nil {
			return source
		}
	}
	return withArgs(t, name.args)
}

// fromPackage reports whether one of the tables' types has source, which a project may have.
func (t *Type) fromPackage() bool {
	return t.Assembly != "" && t.Assembly != "UnityEngine" && t.Assembly != "UnityEditor" && !strings.HasSuffix(t.Assembly, "Module")
}

// candidates returns the scripts within reach that may declare a type.
func (s search) candidates(name string) []string {
	paths := s.group(s.cachedPackage(s.from)).declaring[name]
	if s.reach >= namedFiles {
		paths = slices.Concat(paths, s.cachedByName()[name], s.own().declaring[name])
	}
	if s.reach == everywhere {
		for _, folder := range s.packagesSeenBy(s.assemblyOf(s.from)) {
			paths = slices.Concat(paths, s.group(folder).declaring[name])
		}
	}
	return paths
}

// inScripts prefers a declaration in the script itself, then one in its assembly.
func (s search) inScripts(paths []string, namespace string, name namePart) *Type {
	var inFile, inAssembly, elsewhere []part
	for _, path := range paths {
		from, assembly := s.assemblyOf(s.from), s.assemblyOf(path)
		if !from.Sees(*assembly) {
			continue
		}
		for _, t := range s.outline(path).Types {
			switch p := (part{t, path}); {
			case t.Name != name.name || t.Outer != nil || t.Scope.Namespace != namespace || len(t.TypeParams) != len(name.args):
			case path == s.from:
				inFile = append(inFile, p)
			case assembly.Name == from.Name:
				inAssembly = append(inAssembly, p)
			case s.reach == everywhere || s.definitionOf(p).is("public"):
				elsewhere = append(elsewhere, p)
			}
		}
	}
	for _, parts := range [][]part{inFile, inAssembly, elsewhere} {
		if len(parts) > 0 {
			return only(parts, func(p part) *Type { return s.variant(s.definitionOf(p), name.args) })
		}
	}
	return nil
}

// only returns the one type that the choices lead to, nil if none does, and an Unknown if they disagree.
// A script's type wins over one of the tables, which have names that C# doesn't see.
func only[T any](choices []T, follow func(T) *Type) (found *Type) {
	for _, choice := range choices {
		switch t := follow(choice); {
		case t == nil || found != nil && (sameArgument(t, found) || found.File != "" && t.File == ""):
		case found == nil || found.File == "" && t.File != "":
			found = t
		default:
			return &Type{Name: t.Name}
		}
	}
	return found
}
