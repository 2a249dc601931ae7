package show

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/scene"
)

func (v *view) inspectNamed() error {
	e, err := v.asset.Find(v.Object)
	if err != nil {
		return err
	}
	if !e.IsObject() {
		return v.inspect([]*scene.Element{e})
	}
	o := e.Owner
	v.addObject(0, o, v.title(o, o.Path()))
	if err := v.inspect(slices.Concat([]*scene.Element{e}, o.Components, o.Hidden())); err != nil || v.Component != "" || v.Property != "" {
		return err
	}
	if in := o.Instance; in != nil && in.Root == o {
		for _, removed := range in.Removed {
			object, component := removed.Place()
			v.add(0, strings.TrimSpace("Removed from the prefab: "+object+" "+component))
		}
		if len(in.Stale) > 0 {
			v.add(0, fmt.Sprintf("%d overrides have no target in the prefab, and Unity ignores them", len(in.Stale)))
		}
	}
	if len(o.Children) > 0 {
		v.add(0, "Children:")
		v.tree(o.Children, 1)
	}
	return nil
}

// inspectAll answers for a component or a property of no particular object: each object that has it.
func (v *view) inspectAll() error {
	if v.Property == "" {
		if err := v.search(); err != nil {
			return err
		}
	}
	var elements []*scene.Element
	for o := range v.asset.Objects() {
		elements = append(append(elements, o.Element), o.Components...)
	}
	if v.Property == "" && !slices.ContainsFunc(elements, v.picks) {
		return nil // the search has said so
	}
	return v.inspect(append(elements, v.asset.Others...))
}

func (v *view) picks(e *scene.Element) bool { return v.Component == "" || e.IsCalled(v.Component) }

// inspect lists the properties of elements, or those that Component and Property pick.
func (v *view) inspect(elements []*scene.Element) error {
	picked := slices.DeleteFunc(slices.Clone(elements), func(e *scene.Element) bool { return !v.picks(e) })
	switch {
	case len(elements) == 0:
		v.add(0, v.asset.Path+" holds no objects")
		return nil
	case len(picked) == 0:
		return fmt.Errorf("there is no component %q%s", v.Component, nearest.Suggest(v.Component, labelsOf(elements)))
	case v.Property != "":
		return v.inspectProperty(picked, elements)
	}
	for _, e := range picked {
		if !v.full() {
			v.add(0, v.heading(e))
			v.element(e)
		}
	}
	return nil
}

func labelsOf(elements []*scene.Element) (labels []string) {
	for _, e := range elements {
		if !e.IsObject() {
			labels = append(labels, e.Label())
		}
	}
	return labels
}

func (v *view) heading(e *scene.Element) string {
	label := e.Label()
	if e.Type == scene.UnknownScript {
		label = typeName(e)
	}
	if v.Object == "" && e.Owner != nil {
		label = e.Owner.Path() + "/" + label
	}
	heading := fmt.Sprintf("%s%s #%d", label, v.mark(e), e.ID)
	if e.Doc == nil {
		heading += " (opaque: only overrides are known)"
	}
	return heading
}
