package schema

import (
	"slices"

	"cc4u/internal/unity/asmdef"
	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/project"
)

// part is one declaration of a type.
type part struct {
	*csharp.Type
	path string
}

// scriptType is a script's type with all of its parts, before any type arguments fill it.
type scriptType struct {
	parts    []part // by path
	outer    *scriptType
	assembly *asmdef.Definition
	params   []*Type // what stands for its type parameters, after those of the outer types
	types    []*Type // one for each list of arguments that has been met
}

func (d *scriptType) has(attribute string) bool {
	return slices.ContainsFunc(d.parts, func(p part) bool { return p.Has(attribute) })
}

func (d *scriptType) is(modifier string) bool {
	return slices.ContainsFunc(d.parts, func(p part) bool { return p.Is(modifier) })
}

// baseDependsOnSymbol reports whether the branches of an #if give the type different base classes.
func (d *scriptType) baseDependsOnSymbol() bool {
	names := map[string]bool{}
	for _, p := range d.parts {
		for _, base := range p.Bases {
			if (p.Conditional || len(p.Bases) > 1) && !looksLikeInterface(base.Last()) {
				names[base.Last()] = true
			}
		}
	}
	return len(names) > 1
}

// main returns the part in the file that is named like the type, or else the first.
func (d *scriptType) main() part {
	return d.parts[max(0, slices.IndexFunc(d.parts, func(p part) bool { return project.Stem(p.path) == p.Name }))]
}

// nested returns a declaration of the type of that name inside this one, if there is one.
func (d *scriptType) nested(name string, arity int) (part, bool) {
	for _, p := range d.parts {
		for _, inner := range p.Nested {
			if inner.Name == name && len(inner.TypeParams) == arity {
				return part{inner, p.path}, true
			}
		}
	}
	return part{}, false
}

// definitionOf gathers the other parts of a declaration.
func (r *resolver) definitionOf(p part) *scriptType {
	if d := r.definitions[p.Type]; d != nil {
		return d
	}
	d := &scriptType{assembly: r.assemblyOf(p.path)}
	paths := []string{p.path}
	if p.Is("partial") {
		paths = slices.Concat(paths, r.group(r.cachedPackage(p.path)).declaring[p.Name])
		slices.Sort(paths)
	}
	for _, path := range slices.Compact(paths) {
		for _, other := range r.outline(path).Types {
			isPart := path == p.path || other.Is("partial") && r.assemblyOf(path).Name == d.assembly.Name
			if isPart && sameName(other, p.Type) {
				d.parts, r.definitions[other] = append(d.parts, part{other, path}), d
			}
		}
	}
	if p.Outer != nil {
		d.outer = r.definitionOf(part{p.Outer, p.path})
		d.params = slices.Clone(d.outer.params)
	}
	for _, name := range p.TypeParams {
		d.params = append(d.params, &Type{Name: name})
	}
	return d
}

func sameName(a, b *csharp.Type) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Name == b.Name && len(a.TypeParams) == len(b.TypeParams) && a.Scope.Namespace == b.Scope.Namespace && sameName(a.Outer, b.Outer)
}

// outerNames returns the types that a declaration is nested in, dotted.
func outerNames(t *csharp.Type) string {
	if t.Outer == nil {
		return ""
	}
	return dotted(outerNames(t.Outer), t.Outer.Name)
}

// Files returns each script that has a part of the type, sorted. The engine's types have none.
func (t *Type) Files() (paths []string) {
	if t.definition != nil {
		for _, p := range t.definition.parts {
			paths = appendOnce(paths, p.path)
		}
	}
	return paths
}
