package show

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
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
		if v.Object == "" && (containsFold(name, v.Find) || containsFold(kind, v.Find)) && (v.Component == "" || e.IsCalled(v.Component)) {
			others = append(others, strings.TrimSpace(fmt.Sprintf("#%d %s %s", e.ID, kind, name)))
		}
	}
	header := fmt.Sprintf("%s: found %s", v.asset.Path, prose.Count(len(objects)+len(others), "object"))
	if len(objects)+len(others) == 0 {
		header += v.offerForSearch()
	}
	v.add(0, header)
	for _, o := range objects {
		v.addObject(0, o, v.summary(o, o.Path()))
	}
	for _, line := range others {
		v.add(0, line)
	}
	return nil
}

// offerForSearch names what is like the text or the component that a search didn't find.
func (v *view) offerForSearch() string {
	var names []string
	for o := range v.asset.Objects() {
		if v.Find != "" {
			names = append(names, o.Name)
		}
		for _, c := range o.Components {
			names = append(names, c.Type)
		}
	}
	typed := cmp.Or(v.Find, v.Component)
	return nearest.Offer(slices.DeleteFunc(nearest.Names(typed, names), func(name string) bool { return name == typed }))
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
	return slices.ContainsFunc(o.Components, func(c *scene.Element) bool { return c.IsCalled(name) })
}

func containsFold(text, part string) bool {
	return part == "" || strings.Contains(strings.ToLower(text), strings.ToLower(part))
}
