package show

import (
	"fmt"
	"slices"
	"strings"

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
	v.add(0, v.title(o, o.Path()))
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

// inspect lists the properties of elements, or those that Component and Property pick.
func (v *view) inspect(elements []*scene.Element) error {
	var labels, keys []string
	found := false
	for _, e := range elements {
		if labels = append(labels, e.Label()); v.full() || (v.Component != "" && !isCalled(e, v.Component)) {
			continue
		}
		properties := visible(e.Properties())
		if v.Property == "" {
			found = true
			v.add(0, v.heading(e))
			v.fields(properties, 1)
			continue
		}
		for _, field := range properties.Children {
			keys = append(keys, field.Key)
		}
		if value := propertyAt(e, v.Property); value != nil {
			found = true
			v.add(0, v.heading(e))
			v.value(v.Property, value, 1, true)
		}
	}
	switch {
	case found:
		return nil
	case len(keys) > 0:
		return noProperty(v.Property, keys)
	case len(labels) > 0:
		return fmt.Errorf("there is no component %q; there is %s", v.Component, shorten(strings.Join(labels, ", "), maxLineChars))
	}
	v.add(0, v.asset.Path+" holds no objects")
	return nil
}

func (v *view) heading(e *scene.Element) string {
	label := e.Label()
	if e.Type == scene.UnknownScript {
		label = typeName(e)
	}
	heading := fmt.Sprintf("%s%s #%d", label, v.mark(e), e.ID)
	if e.Doc == nil {
		heading += " (opaque: only overrides are known)"
	}
	return heading
}

// bookkeeping is what the Inspector hides, and the hierarchy already says.
var bookkeeping = []string{
	"m_ObjectHideFlags", "m_EditorHideFlags", "m_EditorClassIdentifier", "serializedVersion", "m_Icon",
	"m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset", "m_PrefabParentObject", "m_PrefabInternal",
	"m_GameObject", "m_Component", "m_Father", "m_RootOrder",
}

// visible removes the bookkeeping from an element's properties.
func visible(properties *scene.Value) *scene.Value {
	isTransform := properties.Get("m_Father") != nil
	properties.Children = slices.DeleteFunc(properties.Children, func(field *scene.Value) bool {
		return slices.Contains(bookkeeping, field.Key) || (field.Key == "m_Children" && isTransform) || (field.Key == "m_Name" && field.Text == "")
	})
	return properties
}
