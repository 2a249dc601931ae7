package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/schema"
)

// managedClass returns the class that a name means for a [SerializeReference] field. The name may have
// a namespace, an outer class, and an assembly as Unity or C# writes it.
func (ed *editor) managedClass(field inspector.Property, typed string) (*schema.Type, error) {
	name, assembly, _ := strings.Cut(typed, ", ")
	if space := strings.LastIndexByte(name, ' '); space >= 0 {
		assembly, name = name[:space], name[space+1:]
	}
	named := slices.DeleteFunc(slices.Clone(ed.snapshot.Types().Named(strings.NewReplacer("/", ".", "+", ".").Replace(name))),
		func(t *schema.Type) bool { return assembly != "" && t.Assembly != assembly })
	fitting := slices.DeleteFunc(slices.Clone(named), func(t *schema.Type) bool { return whyUnfit(t, baseOf(field)) != "" })
	switch {
	case len(named) == 0:
		return nil, field.Refusal("can't hold a %.80s: no script at hand declares that class%s", typed, ed.offerClasses(field, name))
	case len(fitting) == 0:
		return nil, field.Refusal("can't hold a %s: %s%s", named[0], whyUnfit(named[0], baseOf(field)), ed.offerClasses(field, name))
	case len(fitting) > 1:
		names := make([]string, len(fitting))
		for i, t := range fitting {
			names[i] = t.FullName() + ", " + t.Assembly
		}
		return nil, fmt.Errorf("%q fits %d classes%s", typed, len(fitting), nearest.Offer(names))
	}
	class := fitting[0]
	if class.Kind == schema.Unknown || class.AssignableTo(baseOf(field)) == schema.Unsure {
		ed.warn("not all that %s and %s depend on is at hand, so the class was taken on trust", field.Path, class)
	}
	if owner := field.Whole().Type; class.EditorOnly && (owner == nil || !owner.EditorOnly) {
		ed.warn("%s exists only in the Editor, so in a player %s is null", class, field.Path)
	}
	return class, nil
}

// baseOf returns the type that a [SerializeReference] field is declared with, or nil.
func baseOf(field inspector.Property) *schema.Type {
	if field.Is(schema.Managed) {
		return field.Type.Elem
	}
	return nil
}

// whyUnfit is "" for a class that a field of the base may hold.
func whyUnfit(class, base *schema.Type) string {
	switch {
	case class.Kind == schema.Object:
		return "that is a UnityEngine.Object, which needs a plain reference"
	case class.Abstract:
		return "that is abstract"
	case class.Generic:
		return "that is generic"
	case class.AssignableTo(base) == schema.No:
		return "that is no " + base.String()
	case class.Kind != schema.Struct && class.Kind != schema.Unknown:
		return cmp.Or(class.Why, "that is no class")
	case class.Assembly == "":
		return "its assembly is unknown"
	}
	return ""
}

// offerClasses ends an error with the project's classes that a field can hold, those like a wrong name first.
func (ed *editor) offerClasses(field inspector.Property, typed string) string {
	const most = 20
	base := baseOf(field)
	if base == nil {
		return ""
	}
	var names []string
	for _, t := range append([]*schema.Type{base}, ed.snapshot.Types().Derived(base)...) {
		if t.File != "" && whyUnfit(t, base) == "" {
			names = append(names, t.String())
		}
	}
	if len(names) == 0 {
		return ""
	}
	alike := nearest.Names(typed, names)
	names = slices.Concat(alike, slices.DeleteFunc(names, func(name string) bool { return slices.Contains(alike, name) }))
	return "; these fit: " + prose.List(names, most)
}
