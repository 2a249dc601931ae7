package schema

import (
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/project"
)

// DeclaresAction reports whether a script's own text gives the class of its name a void method whose parameters fit, as they are spelt.
// It reads no other script, whereas making a Type skims them all. If it is false, the Type may have the method all the same.
func (s *Set) DeclaresAction(path, name string, fits func(params []string) bool) bool {
	isAction := func(m csharp.Member) bool {
		if m.Kind != csharp.MethodMember || m.Name != name || m.Type.Last() != "void" {
			return false
		}
		var params []string
		for _, param := range m.Params {
			params = append(params, param.Dotted()+strings.Join(param.Suffixes, ""))
		}
		return fits(params)
	}
	return locked(s.scripts, func() bool {
		return s.scripts.isScript(path) && slices.ContainsFunc(s.scripts.outline(path).Types, func(t *csharp.Type) bool {
			return t.Outer == nil && t.Name == project.Stem(path) && slices.ContainsFunc(t.Members, isAction)
		})
	})
}

// DeclaredMethods returns those of the names that a method in the project's own scripts has.
func (s *Set) DeclaredMethods(names []string) map[string]bool {
	return locked(s.scripts, func() map[string]bool {
		declared := map[string]bool{}
		for _, path := range s.scripts.mentioning(s.scripts.ownPaths(), slices.Compact(slices.Sorted(slices.Values(names)))) {
			for _, t := range s.scripts.outline(path).Types {
				for _, m := range t.Members {
					if m.Kind == csharp.MethodMember && slices.Contains(names, m.Name) {
						declared[m.Name] = true
					}
				}
			}
		}
		return declared
	})
}

// MayHaveUnlisted reports whether the class may have a method of that name beyond its Methods: a static one,
// one of another version of Unity, or one of MonoBehaviour's that the tables leave out.
func (t *Type) MayHaveUnlisted(name string) bool {
	for class := range t.Lineage() {
		if class.definition != nil {
			for _, m := range class.members() {
				if m.Is("static") && (m.Name == name || "set_"+m.Name == name) {
					return true
				}
			}
		} else if class.hadMethod != nil && class.hadMethod(name) {
			return true
		}
	}
	return t.Extends("UnityEngine.MonoBehaviour") && (name == "Invoke" || name == "InvokeRepeating")
}

// CoversVersion reports whether the tables' methods were taken from versions of Unity as old as the project's.
func (s *Set) CoversVersion() bool {
	const oldestAPI = "2019"
	return !s.scripts.version().before(oldestAPI)
}
