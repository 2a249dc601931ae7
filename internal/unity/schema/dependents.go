package schema

import (
	"maps"
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
)

// Derived returns the project's own classes that derive from t or implement it, at any remove, by full name.
func (s *Set) Derived(t *Type) (derived []*Type) {
	r := s.scripts
	extending := locked(r, r.extending)
	names, seen := s.namesOutside(t, extending), map[string]bool{}
	for ; len(names) > 0; names = names[1:] {
		unseen := filter(extending[names[0]], func(path string) bool { return !seen[path] })
		for _, path := range unseen {
			seen[path] = true
			names = append(names, locked(r, func() []string { return r.globalAliases(path) })...)
			for _, candidate := range s.declaredWhere(path, func(d *csharp.Type) bool { return len(d.Bases) > 0 }) {
				if !candidate.Is(t) && candidate.AssignableTo(t) == Yes && !slices.Contains(derived, candidate) {
					derived, names = append(derived, candidate), append(names, candidate.Name)
				}
			}
		}
	}
	slices.SortStableFunc(derived, func(a, b *Type) int { return strings.Compare(a.FullName(), b.FullName()) })
	return derived
}

// namesOutside returns t's name, and those of the engine's and the packages' classes by way of which a script derives from it.
func (s *Set) namesOutside(t *Type, extending map[string][]string) []string {
	names := []string{t.Name}
	if entry, _ := s.snapshot.Entry(t.File); entry.Own {
		return names
	}
	for _, name := range slices.Sorted(maps.Keys(extending)) {
		cached := locked(s.scripts, func() []*Type {
			return s.scripts.declaredWhere(s.scripts.cachedByName()[name], func(d *csharp.Type) bool { return d.Name == name })
		})
		if slices.ContainsFunc(slices.Concat(cached, s.engine.simplyNamed(name)), func(u *Type) bool { return u.AssignableTo(t) == Yes }) {
			names = append(names, name)
		}
	}
	return names
}

// extending returns the project's own scripts by each name that they may have as a base.
func (r *resolver) extending() map[string][]string {
	g := r.own()
	if g.extending == nil {
		g.extending = map[string][]string{}
		for _, path := range g.paths {
			for _, name := range r.summary(path).Extends {
				g.extending[name] = appendOnce(g.extending[name], path)
			}
		}
	}
	return g.extending
}

// globalAliases returns the names under which a script lets all others name a type.
func (r *resolver) globalAliases(path string) (names []string) {
	for _, u := range r.outline(path).Scope.Usings {
		if u.Global && u.Alias != "" {
			names = append(names, u.Alias)
		}
	}
	return names
}

// Dependents returns the scripts, and those of the project's own whose saved form or methods may
// be built on a type of theirs: as another part, a base class or an inline field. They are sorted.
// It goes by names alone, and so may return more than it must.
func (s *Set) Dependents(paths []string) []string {
	return locked(s.scripts, func() []string { return s.scripts.dependents(paths) })
}

func (r *resolver) dependents(paths []string) []string {
	reached := map[string]bool{}
	for changed := true; len(paths) > 0; changed = false {
		var next, inline []string
		for _, path := range paths {
			if reached[path] {
				continue
			}
			if reached[path] = true; !r.isScript(path) {
				continue
			}
			for _, alias := range r.globalAliases(path) {
				next, inline = append(next, r.extending()[alias]...), append(inline, alias)
			}
			for _, t := range r.outline(path).Types {
				next = append(next, r.extending()[t.Name]...)
				if t.Is("partial") {
					next = append(next, r.own().declaring[t.Name]...)
				}
				if t.Keyword == csharp.Enum && changed || t.Has("Serializable") {
					inline = append(inline, t.Name)
				}
			}
		}
		paths = slices.Concat(next, r.holding(inline))
	}
	return slices.Sorted(maps.Keys(reached))
}

// holding returns the project's own scripts that may save a type with one of the names.
func (r *resolver) holding(names []string) []string {
	if len(names) == 0 {
		return nil
	}
	return filter(r.mentioning(r.ownPaths(), names), func(path string) bool {
		return slices.ContainsFunc(r.outline(path).Types, func(t *csharp.Type) bool {
			return slices.ContainsFunc(savedNames(t), func(name string) bool { return slices.Contains(names, name) })
		})
	})
}

// savedNames returns the names by which a type can reach a saved field: in its type, as a base's argument, or under an alias.
func savedNames(t *csharp.Type) (names []string) {
	for i := range t.Members {
		if m := &t.Members[i]; m.Kind != csharp.MethodMember && whyNotSaved(m) == "" {
			names = append(names, m.Type.Names()...)
		}
	}
	for _, base := range t.Bases {
		names = append(names, base.Names()...)
	}
	for scope := t.Scope; scope != nil; scope = scope.Parent {
		for _, u := range scope.Usings {
			if u.Alias != "" {
				names = append(names, u.Target.Names()...)
			}
		}
	}
	return names
}

// Mentioning returns the project's own scripts whose text has a word, such as a method's name, sorted.
func (s *Set) Mentioning(word string) []string {
	return locked(s.scripts, func() []string { return s.scripts.mentioning(s.scripts.ownPaths(), []string{word}) })
}

// Declaring returns the project's own scripts by the name of each type that they may declare.
func (s *Set) Declaring() map[string][]string {
	return locked(s.scripts, func() map[string][]string { return s.scripts.own().declaring })
}
