package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
)

func (ed *editor) insertItem(op Op) error {
	if op.Property == "" {
		return errors.New(`give the list's "property", as in {"op": "insert_item", "object": "Tank", "property": "gears", "index": 0, "value": 5}`)
	}
	return ed.shiftItems(op, func(a *assignment, list inspector.Property, given *int) (int, error) {
		count := len(list.Children)
		index := *cmp.Or(given, &count)
		switch {
		case index < 0 || index > count:
			return 0, fmt.Errorf("%s has %s, so the index must be from 0 to %d", list.Path, prose.Count(count, "item"), count)
		case count >= maxItems:
			return 0, list.Refusal("takes at most %d items", maxItems)
		}
		var like *scene.Value
		if count > 0 {
			like = list.Children[min(index, count-1)]
		}
		item, err := a.newItem(list, index, like)
		if err != nil {
			return 0, err
		}
		list.Children = slices.Insert(list.Children, index, item.Value)
		if op.Value == nil && a.shapeless[item.Value] {
			return 0, fmt.Errorf(`the form of the items of %s is unknown; give the "value"`, list.Path)
		} else if op.Value == nil {
			if item.Element.Instance != nil && item.Kind == scene.Struct {
				a.given[item.Value] = passedThrough // so that it keeps each field, which would otherwise be the prefab's
			}
			return index, nil
		}
		in, err := inspector.ParseJSON(op.Value)
		if err != nil {
			return 0, err
		}
		return index, a.assign(item, in)
	})
}

func (ed *editor) removeItem(op Op) error {
	if op.Property == "" {
		return errors.New(`give the list's "property", as in {"op": "remove_item", "object": "Tank", "property": "gears", "index": 0}`)
	}
	return ed.shiftItems(op, func(a *assignment, list inspector.Property, given *int) (int, error) {
		index, err := a.itemMeant(list, given, op.Value)
		if err == nil {
			deleteItem(list, index)
		}
		return index, err
	})
}

func deleteItem(list inspector.Property, index int) {
	list.Children = slices.Delete(list.Children, index, index+1)
	truncate(list, len(list.Children))
}

// shiftItems lets shift insert or remove one item, and return its index. An index may also end the property, as in gears[1].
func (ed *editor) shiftItems(op Op, shift func(a *assignment, list inspector.Property, given *int) (int, error)) error {
	e, err := ed.findHolder(op)
	if err != nil {
		return err
	}
	steps := scene.ParsePath(op.Property)
	switch last := steps[len(steps)-1]; {
	case last.Kind == scene.Size, last.Kind == scene.Item && op.Index != nil && *op.Index != last.Index:
		return fmt.Errorf(`give the list itself as the "property", without %s`, last)
	case last.Kind == scene.Item:
		steps, op.Index = steps[:len(steps)-1], &last.Index
	}
	return ed.change(e, false, func(properties *scene.Value) (string, error) {
		a := ed.assignmentTo(e, properties)
		list, err := a.follow(steps)
		if err == nil && list.Get("m_PersistentCalls") != nil {
			err = fmt.Errorf("%s is a UnityEvent; use add_listener or remove_listener", list.Path)
		}
		if err == nil {
			err = a.openList(list)
		}
		if err != nil {
			return "", err
		}
		index, err := shift(a, list, op.Index)
		if err != nil {
			return "", err
		}
		return "", a.finishShift(list, index)
	})
}

// openList readies a list for its items to move.
func (a *assignment) openList(list inspector.Property) error {
	if a.shapeless[list.Value] {
		list.Kind = scene.Array
	}
	if a.assumed[list.Value] {
		a.warn("%s was not saved yet and its initialiser can't be worked out, so it starts empty", list.Path)
	}
	if list.Kind == scene.Text && !list.Known() {
		return fmt.Errorf("%s is not a list, or else a packed one whose type is unknown", list.Path)
	}
	if err := requireList(list); err != nil {
		return err
	}
	a.resetPatterns() // a list whose form is borrowed starts empty
	a.given[list.Value] = assigned
	return nil
}

// finishShift is finish for a list whose items have moved from an index on.
func (a *assignment) finishShift(list inspector.Property, index int) error {
	if err := a.finish(); err != nil {
		return err
	}
	if e := list.Element; e.Instance != nil {
		if err := requireOverridable(list, e.Inherited().Follow(scene.ParsePath(list.Path))); err != nil {
			return err
		}
	}
	return a.warnOfItemOverrides(list, index)
}

// requireOverridable refuses an item that lacks a field which the prefab's item in its place has, and would so take that one's.
func requireOverridable(list inspector.Property, inherited *scene.Value) error {
	if inherited == nil || len(inherited.Children) == 0 {
		return nil
	}
	for i, item := range list.Children {
		if key := keyLacking(item, inherited.Children[min(i, len(inherited.Children)-1)]); key != "" {
			return fmt.Errorf("the prefab saves %s in only some items of %s, so they can't be moved by overrides; set it in each of the prefab's", key, list.Path)
		}
	}
	return nil
}

// keyLacking returns a field of other, at any depth of structs, that v does not have.
func keyLacking(v, other *scene.Value) string {
	if other.Kind != scene.Struct {
		return ""
	}
	for _, key := range inspector.Keys(other) {
		if v.Get(key) == nil {
			return key
		}
		if inner := keyLacking(v.Get(key), other.Get(key)); inner != "" {
			return key + "." + inner
		}
	}
	return ""
}

// itemMeant returns the index of the one item that fits what was given of an index and a value.
func (a *assignment) itemMeant(list inspector.Property, index *int, value []byte) (int, error) {
	switch count := len(list.Children); {
	case count == 0:
		return 0, fmt.Errorf("%s is empty", list.Path)
	case index != nil && (*index < 0 || *index >= count):
		return 0, fmt.Errorf("%s has %s, so the index must be from 0 to %d", list.Path, prose.Count(count, "item"), count-1)
	case value == nil && index == nil:
		return 0, fmt.Errorf(`give the "index", from 0 to %d, or the "value" of the item`, count-1)
	case value == nil:
		return *index, nil
	}
	in, err := inspector.ParseJSON(value)
	if err != nil {
		return 0, err
	}
	fitting, err := a.itemsHolding(list, in)
	switch {
	case err != nil:
		return 0, err
	case len(fitting) == 0:
		return 0, fmt.Errorf(`no item of %s has that value; show lists them, and an "index" picks one`, list.Path)
	case index != nil && !slices.Contains(fitting, *index):
		return 0, fmt.Errorf("item %d of %s does not have that value, but item %d does", *index, list.Path, fitting[0])
	case index != nil:
		return *index, nil
	case len(fitting) > 1:
		numbers := make([]string, len(fitting))
		for i, n := range fitting {
			numbers[i] = strconv.Itoa(n)
		}
		return 0, fmt.Errorf(`%d items of %s have that value; give the "index" of one: %s`, len(fitting), list.Path, prose.List(numbers, maxUsersNamed))
	}
	return fitting[0], nil
}

// itemsHolding returns the items that setting to a value would not change. So a value is read as set reads it,
// and a struct is matched by the fields that are given.
func (a *assignment) itemsHolding(list inspector.Property, in inspector.Input) (fitting []int, err error) {
	defer func(warnings []string) { a.warnings = warnings }(slices.Clone(a.warnings))
	trial := a.assignmentTo(list.Element, a.whole.Clone())
	copied, refusals := trial.whole.At(list.Path), 0
	for i := range copied.Children {
		item := copied.Item(i)
		if refusal := trial.assign(item, in); refusal != nil {
			err, refusals = cmp.Or(err, refusal), refusals+1
		} else if len(differences(list.Item(i).Inlined(), item.Inlined(), "", "")) == 0 {
			fitting = append(fitting, i)
		}
	}
	if refusals < len(list.Children) {
		err = nil // the items may be of several classes
	}
	return fitting, err
}
