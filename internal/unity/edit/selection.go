package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/scene"
)

// selection is what an apply is about.
type selection struct {
	top       *scene.Element
	nest      nest
	isWhole   bool // all that the instance changes
	overrides []scene.Override
	removals  []removal // by their fileIDs in the instance's prefab
	additions []*scene.Element
}

func (ed *editor) selectOverrides(op Op) (s selection, err error) {
	if err := ed.requireModern(); err != nil {
		return s, err
	}
	if s.top, err = ed.findHolder(op); err != nil {
		return ed.selectRemoval(op, err)
	}
	host := s.top
	switch {
	case s.top.Instance != nil:
	case s.top.Owner == nil || !s.top.Added():
		return s, fmt.Errorf("%s is no part of a prefab instance, nor added to one; extract makes a prefab of an object", fullName(s.top))
	case op.Property != "":
		return s, fmt.Errorf(`%s was added to the instance, and can be applied only as a whole; leave out the "property"`, fullName(s.top))
	case s.top.IsObject():
		host = s.top.Owner.Parent.Element
	default:
		host = s.top.Owner.Element
	}
	if s.nest, err = ed.nestOf(host, op.Prefab); err != nil {
		return s, err
	}
	in, scope := host.Instance, partsBelow(s.top)
	if op.Property != "" {
		s.overrides, err = ed.overridesAt(s.top, op.Property)
		return s, err
	}
	s.isWhole = s.top == in.Root.Element && len(s.nest) == 1
	for _, o := range in.Overrides() {
		if e := in.Element(o.Target); (e == nil && s.isWhole) || (scope.has(e) && !s.nest.isPlacement(e, o.Property)) {
			s.overrides = append(s.overrides, o)
		}
	}
	for _, list := range []string{listRemovedComponents, listRemovedObjects} {
		for _, ref := range scene.Modification(in.Doc, list).Refs() {
			if s.isWhole || scope.has(hostOfRemoved(in, ref.ID)) {
				s.removals = append(s.removals, removal{target{id: ref.ID}, list})
			}
		}
	}
	s.additions = slices.DeleteFunc(additionsTo(in), func(e *scene.Element) bool { return !scope.has(e) })
	return s, nil
}

// hostOfRemoved returns the object that an instance has taken a component or a child from, or nil.
func hostOfRemoved(in *scene.Instance, sourceID int64) *scene.Element {
	switch e := in.Source.Element(sourceID); {
	case e == nil || e.Owner == nil:
		return nil
	case e.IsObject():
		return in.Element(parentID(e.Owner))
	default:
		return in.Element(e.Owner.ID)
	}
}

// selectRemoval finds a component that can't be looked up because the instance has removed it.
func (ed *editor) selectRemoval(op Op, notFound error) (s selection, err error) {
	o, err := ed.findObject(op.Object)
	if err != nil || o.Instance == nil || op.Property != "" {
		return s, notFound
	}
	for _, e := range o.Instance.Removed {
		if !e.IsObject() && e.IsCalled(op.Component) && hostOfRemoved(o.Instance, e.ID) == o.Element {
			s.top, s.removals = o.Element, []removal{{target{id: e.ID}, listRemovedComponents}}
			s.nest, err = ed.nestOf(o.Element, op.Prefab)
			return s, err
		}
	}
	return s, notFound
}

// overridesAt returns an element's overrides of one property. As in the Editor, an item goes with its whole list if that has another size.
func (ed *editor) overridesAt(e *scene.Element, property string) (found []scene.Override, err error) {
	property = ed.overriddenPath(e, property)
	if use := structural[property]; use != "" || (property == "m_Name" && e.IsDefaultOverride(property)) {
		return nil, errors.New("a prefab's root is named after its file, and has no place among siblings; those can't be applied")
	}
	var have []string
	for _, o := range e.Overrides {
		if have = append(have, o.Property); isWithin(o.Property, property) {
			found = append(found, o)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("this file has no such override on %s%s", e.Type, cmp.Or(nearest.Suggest(property, have), "; it has none"))
	}
	list := outerList(found[0].Property)
	isResized := slices.ContainsFunc(e.Overrides, func(o scene.Override) bool { return isSize(o) && outerList(o.Property) == list })
	isNeeded := func(o scene.Override) bool {
		first := scene.ParsePath(o.Property)[0]
		return (isResized && outerList(o.Property) == list) ||
			(first.Kind == scene.Managed && slices.ContainsFunc(found, func(user scene.Override) bool { return user.Value == first.Key }))
	}
	for count := 0; count < len(found); { // a [SerializeReference] object may hold another
		count = len(found)
		for _, o := range e.Overrides {
			if isNeeded(o) && !slices.Contains(found, o) {
				found = append(found, o)
			}
		}
	}
	return found, nil
}
