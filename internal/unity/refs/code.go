package refs

import (
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/schema"
)

// classesNamed returns the classes of the project's own scripts that have a name.
func (s *search) classesNamed(name string) []*schema.Type {
	return slices.DeleteFunc(slices.Clone(s.snapshot.Types().Named(name)), func(t *schema.Type) bool {
		entry, _ := s.snapshot.Entry(t.File)
		return !entry.Own || t.Kind == schema.Enum || t.Interface
	})
}

// scriptsOf returns the scripts that are named like a class or, failing that, declare it.
func (s *search) scriptsOf(class string) []project.Entry {
	found := s.snapshot.Where(func(e project.Entry) bool { return project.EndsWith(e.Path, class+".cs") })
	if len(found) > 0 {
		return found
	}
	for _, t := range s.classesNamed(class) {
		if e, _ := s.snapshot.Entry(t.File); !slices.Contains(found, e) {
			found = append(found, e)
		}
	}
	slices.SortFunc(found, func(a, b project.Entry) int { return strings.Compare(a.Path, b.Path) })
	return found
}

func (s *search) noteDerived(script string) {
	class := s.snapshot.Types().File(script)
	if class == nil || class.Interface {
		return
	}
	var names []string
	for _, derived := range s.snapshot.Types().Derived(class) {
		names = append(names, derived.Name)
	}
	if slices.Sort(names); len(names) > 0 {
		s.note("Classes derived from it have references of their own: %s.", prose.List(slices.Compact(names), 10))
	}
}

// memberTarget is of the classes that have a name, and their descendants. The member's name doesn't tell
// a field from a method or a property, so it is looked for as each.
func (s *search) memberTarget(name string, classes []*schema.Type, member string) model.Target {
	types := s.snapshot.Types()
	if len(classes) == 0 {
		classes = types.Named(name)
	}
	names := map[string]bool{strings.ToLower(name): true}
	for _, class := range classes {
		for _, t := range append(slices.Clip(types.Derived(class)), class) {
			names[strings.ToLower(t.Name)] = true
			// A component is named after its script's file, which newer versions of Unity allow to differ from the class.
			if t.File != "" && t.Is(types.File(t.File)) {
				names[strings.ToLower(project.Stem(t.File))] = true
			}
		}
	}
	first, _, _ := strings.Cut(member, ".")
	fields := []string{member, "<" + first + ">k__BackingField" + member[len(first):]}
	for _, class := range classes {
		if field := class.Field(first); field != nil {
			for _, former := range field.Former {
				fields = append(fields, former+member[len(first):])
				s.note("Values saved under its former name, %s, are included.", former)
			}
		}
	}
	return model.Members(fields, []string{member, "set_" + member}, func(c model.Class) bool { return names[strings.ToLower(c.Name)] })
}
