package show

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/scene"
)

// propertyAt returns the value at a path, and what to call it: the path as typed if that has the real names.
func propertyAt(e *scene.Element, typed string) (value *scene.Value, name string, err error) {
	value, name, err = e.Property(typed)
	if slices.Equal(scene.ParsePath(name), scene.ParsePath(typed)) {
		name = typed
	}
	return value, name, err
}

// inspectProperty shows Property on each picked element that has it. A loose spelling counts only where no exact one does.
func (v *view) inspectProperty(picked, all []*scene.Element) error {
	type match struct {
		element *scene.Element
		value   *scene.Value
		name    string
	}
	var exact, loose []match
	var closest error // of an element that has at least the first part of the path
	for _, e := range picked {
		value, name, err := propertyAt(e, v.Property)
		missing, isMissing := errors.AsType[*scene.NoPropertyError](err)
		switch {
		case err == nil && name == v.Property:
			exact = append(exact, match{e, value, name})
		case err == nil:
			loose = append(loose, match{e, value, name})
		case !isMissing || missing.In != e.Type:
			closest = cmp.Or(closest, err)
		}
	}
	if len(exact) == 0 {
		exact = loose
	}
	for _, m := range exact {
		v.add(0, v.heading(m.element))
		v.value(m.name, m.value, 1, true)
	}
	if len(exact) > 0 {
		return nil
	}
	return cmp.Or(closest, noProperty(v.Property, picked, all))
}

func noProperty(typed string, picked, all []*scene.Element) error {
	namesOf := func(e *scene.Element) []string { return e.Properties().Names() }
	offer := scene.OfferProperties(typed, all, namesOf)
	switch {
	case offer != "":
	case len(picked) == 1:
		offer = nearest.Suggest(typed, namesOf(picked[0]))
	default:
		offer = "; leave it out to see those that there are"
	}
	return fmt.Errorf("there is no property %q%s", typed, offer)
}
