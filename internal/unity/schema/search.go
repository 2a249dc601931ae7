package schema

import (
	"cmp"
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
)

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
	if s.directives >= maxDirectives || len(name.Parts) == 0 {
		return nil
	}
	s.directives++
	defer func() { s.directives-- }()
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
