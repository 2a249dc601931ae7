package show

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
)

func (v *view) search() error {
	objects, err := selectObjects(v.asset, v.Options)
	if err != nil {
		return err
	}
	var others []string
	for _, e := range v.asset.Others {
		name, kind := e.Place()
		if v.Object == "" && (containsFold(name, v.Find) || containsFold(kind, v.Find)) && (v.Component == "" || isCalled(e, v.Component)) {
			others = append(others, strings.TrimSpace(fmt.Sprintf("#%d %s %s", e.ID, kind, name)))
		}
	}
	v.add(0, fmt.Sprintf("%s: found %s", v.asset.Path, prose.Count(len(objects)+len(others), "object")))
	for _, o := range objects {
		v.add(0, v.summary(o, o.Path()))
	}
	for _, line := range others {
		v.add(0, line)
	}
	return nil
}

// selectObjects returns the objects at or below Object that match Find and Component, in the Hierarchy's order.
func selectObjects(asset *scene.Asset, o Options) ([]*scene.Object, error) {
	objects := asset.Objects()
	if o.Object != "" {
		e, err := asset.Find(o.Object)
		if err != nil || e.Owner == nil {
			return nil, err
		}
		objects = e.Owner.Walk()
	}
	var selected []*scene.Object
	for object := range objects {
		found := containsFold(object.Name, o.Find) || slices.ContainsFunc(object.Components, func(c *scene.Element) bool { return containsFold(c.Type, o.Find) })
		if found && (o.Component == "" || hasComponent(object, o.Component)) {
			selected = append(selected, object)
		}
	}
	return selected, nil
}

func hasComponent(o *scene.Object, name string) bool {
	return slices.ContainsFunc(o.Components, func(c *scene.Element) bool { return isCalled(c, name) })
}

func isCalled(component *scene.Element, name string) bool {
	return strings.EqualFold(component.Type, name) || (component.IsTransform() && strings.EqualFold(name, "Transform")) ||
		(strings.HasSuffix(name, "]") && strings.EqualFold(component.Label(), name))
}

func containsFold(text, part string) bool {
	return part == "" || strings.Contains(strings.ToLower(text), strings.ToLower(part))
}
