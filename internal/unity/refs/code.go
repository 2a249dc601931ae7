package refs

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/schema"
)

// codeTarget understands [Namespace.]Class[.member].
func (s *search) codeTarget(text string) (target, error) {
	parts := strings.Split(strings.ReplaceAll(strings.TrimSuffix(text, "()"), "::", "."), ".")
	at := s.classPosition(parts)
	class := s.classNamed(strings.Join(parts[:at+1], "."))
	if namesakes := s.snapshot.Types().Named(parts[at]); len(class.types) == 0 && len(namesakes) > 0 {
		return target{}, fmt.Errorf("the project has no class %s%s", strings.Join(parts[:at+1], "."), nearest.Offer(fullNames(namesakes, parts[at+1:]...)))
	}
	if at == len(parts)-1 {
		return s.classTarget(text, class)
	}
	if len(class.scripts) > 1 {
		s.note("Several scripts declare %s, and all count: %s. A namespace tells them apart.", class.name, prose.List(project.Paths(class.scripts), 5))
	}
	member := strings.ReplaceAll(strings.ReplaceAll(strings.Join(parts[at+1:], "."), ".Array.data[", "["), "[", ".Array.data[")
	return target{
		Target: s.memberTarget(class, member), name: class.name + "." + member, member: member, class: class, isGuess: len(class.scripts)+len(class.types) == 0,
	}, nil
}

// class is what a typed name means. A script that can't be read has no type, and one of Unity's classes no script.
type class struct {
	name    string // without a namespace
	types   []*schema.Type
	scripts []project.Entry
}

// classNamed prefers the project's own classes to Unity's.
func (s *search) classNamed(typed string) class {
	c := class{name: typed[strings.LastIndexByte(typed, '.')+1:]}
	named := slices.DeleteFunc(slices.Clone(s.snapshot.Types().Named(typed)), func(t *schema.Type) bool { return t.Kind == schema.Enum })
	for _, t := range named {
		if e, _ := s.snapshot.Entry(t.File); e.Own {
			c.types = append(c.types, t)
			if !slices.Contains(c.scripts, e) {
				c.scripts = append(c.scripts, e)
			}
		}
	}
	if len(c.types) == 0 {
		c.types = named
		if len(named) == 0 || typed == c.name {
			c.scripts = s.snapshot.Where(func(e project.Entry) bool { return project.EndsWith(e.Path, c.name+".cs") })
		}
	}
	if len(c.types) > 0 {
		c.name = c.types[0].Name
	}
	slices.SortFunc(c.scripts, func(a, b project.Entry) int { return strings.Compare(a.Path, b.Path) })
	return c
}

// classPosition tells the class from its namespace and member. A namespace is often named like a class,
// but a field seldom is. Where nothing has the name, the class is before the field or the last part.
func (s *search) classPosition(parts []string) int {
	last := len(parts) - 1
	for i := last; i >= 0; i-- {
		if (i == 0 || isCapitalized(parts[i])) && len(s.classNamed(strings.Join(parts[:i+1], ".")).types) > 0 {
			return i
		}
	}
	hasScript := func(name string) bool { return len(s.classNamed(name).scripts) > 0 }
	for i := last - 1; i >= 0; i-- {
		if hasScript(parts[i]) && (i == 0 || isCapitalized(parts[i])) {
			return i
		}
	}
	if last == 0 || hasScript(parts[last]) && isCapitalized(parts[last]) {
		return last
	}
	if i := slices.IndexFunc(parts, func(part string) bool { return strings.HasPrefix(part, "m_") }); i > 0 {
		return i - 1
	}
	return last - 1
}

func isCapitalized(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return !unicode.IsLower(first)
}

func fullNames(types []*schema.Type, member ...string) (names []string) {
	for _, t := range types {
		names = append(names, strings.Join(append([]string{t.FullName()}, member...), "."))
	}
	return names
}

func (s *search) classTarget(text string, c class) (target, error) {
	types := s.snapshot.Types()
	switch {
	case len(c.scripts) > 1 && len(slices.Compact(slices.Sorted(slices.Values(fullNames(c.types))))) > 1:
		return target{}, fmt.Errorf("%q fits %d classes%s", text, len(c.types), nearest.Offer(fullNames(c.types)))
	case len(c.scripts) > 1:
		return target{}, s.snapshot.Ambiguous(text, c.scripts)
	case len(c.scripts) == 1 && (len(c.types) == 0 || c.types[0].File == "" || c.types[0].Is(types.File(c.scripts[0].Path))):
		return s.entryTarget(c.scripts[0]), nil
	case len(c.types) == 0: // assets may still name a class that is gone
		dot := max(strings.LastIndexByte(text, '.'), 0)
		return target{name: text, isGuess: true, Target: model.ClassNames(schema.SavedName{Name: c.name, Namespace: text[:dot]})}, nil
	}
	// A fresh clone has no packages on disk, but their common scripts are known.
	var guids []string
	all := slices.Clone(c.types)
	for _, t := range c.types {
		all = append(all, types.NativesDerived(t)...)
		if ref, ok := types.ScriptRef(t); ok && !ref.IsBuiltin() {
			guids = append(guids, ref.GUID)
		}
		if t.Kind == schema.Struct && t.File != "" {
			s.note("A value that is saved inside another names no class; ask for a field, as in %s.%s.", t.Name, firstField(t))
		}
	}
	s.noteDerived(c.types[0])
	t := target{name: c.name, Target: model.ClassesOf(all...)}
	if len(guids) > 0 {
		t.GUIDs = model.Assets(guids...).GUIDs
	}
	return t, nil
}

func firstField(t *schema.Type) string {
	for _, field := range t.Fields() {
		return schema.NameInCode(field.Name)
	}
	return "field"
}

// classesIn is the target of the names of the classes that the scripts among the entries declare. It is nil for none.
func (s *search) classesIn(entries []project.Entry) *model.Classes {
	var declared []*schema.Type
	for _, e := range entries {
		for _, t := range s.snapshot.Types().Declared(e.Path) {
			if t.File == e.Path { // else it is a lesser part
				declared = append(declared, t)
			}
		}
	}
	if len(declared) == 0 {
		return nil
	}
	return model.ClassesOf(declared...).Classes
}

// noteDerived takes nil too.
func (s *search) noteDerived(class *schema.Type) {
	if class == nil {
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

// memberTarget is of a class and its descendants. The member's name doesn't tell
// a field from a method or a property, so it is looked for as each.
func (s *search) memberTarget(c class, member string) model.Target {
	first, _, _ := strings.Cut(member, ".")
	rest := member[len(first):]
	fields := []string{member, schema.BackingField(first) + rest}
	for _, t := range c.types {
		field := fieldNamed(t, first)
		if field == nil {
			continue
		}
		fields = append(fields, field.Name+rest)
		for _, former := range field.Former {
			fields = append(fields, former+rest)
			s.note("Values saved under its former name, %s, are included.", former)
		}
	}
	// A class that is not at hand has only its name to go by.
	isOf := model.Of(c.types...)
	return model.Members(slices.Compact(slices.Sorted(slices.Values(fields))), []string{member, "set_" + member}, func(other model.Class) bool {
		return isOf(other) || (len(c.types) == 0 || other.Type == nil && other.Saved.Name == "") && strings.EqualFold(other.Name, c.name)
	})
}

// fieldNamed knows an auto-property, and the name that C# has for one of Unity's fields: mass for m_Mass.
func fieldNamed(t *schema.Type, name string) *schema.Field {
	if field := t.Field(name); field != nil {
		return field
	}
	for _, field := range t.Fields() {
		if slices.Contains(field.Aliases, name) || field.File == "" && !isCapitalized(name) && strings.EqualFold(field.Name, "m_"+name) {
			return &field
		}
	}
	return nil
}

// memberUsers adds the scripts that name a method in a string to the assets that use the member.
func (s *search) memberUsers(ctx context.Context, t target) (err error) {
	t.In = s.inScope
	if s.skipped, err = s.snapshot.SearchTexts(ctx, s.collect(t.Target, nil)); err != nil {
		return err
	}
	if slices.ContainsFunc(t.class.types, func(class *schema.Type) bool { return fieldNamed(class, t.member) != nil }) {
		return nil
	}
	literals, err := s.snapshot.MethodLiterals(ctx, t.member, t.class.types)
	for _, l := range literals {
		detail := fmt.Sprintf("%s(%q)", l.Member, l.Text)
		if l.Kind == model.MessageName {
			detail += ", for any script with that method"
		}
		if s.inScope(l.File) {
			s.found = append(s.found, Reference{File: l.File, Line: l.Line, Component: l.Class, Detail: detail, ByName: true})
		}
	}
	return err
}
