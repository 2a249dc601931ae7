package edit

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/scene"
)

// structural are the fields that must stay in step with others, and the operation that keeps them so.
var structural = map[string]string{
	"m_Father": "reparent", "m_Children": "reparent", "m_RootOrder": "reparent", "m_Roots": "reparent",
	"m_Component": "add_component or remove_component", "m_GameObject": "add_component or remove_component",
	"m_CorrespondingSourceObject": "instantiate", "m_PrefabInstance": "instantiate", "m_PrefabAsset": "instantiate",
	"m_PrefabParentObject": "instantiate", "m_PrefabInternal": "instantiate", "serializedVersion": "the Editor",
}

// unknown is the value of a property that can't be read.
const unknown = "\x00"

func (ed *editor) set(op Op) error {
	if op.Property == "" || op.Value == nil {
		return errors.New(`give the "property" and the "value"`)
	}
	e, err := ed.findHolder(op)
	if err != nil {
		return err
	}
	return ed.change(e, op.Override, func(properties *scene.Value) (string, error) {
		return ed.assignPath(e, properties, op.Property, op.Value)
	})
}

// change lets modify alter an element's properties, and writes the difference: into the element's document,
// or as overrides. With pin, the path that modify returns becomes an override even where nothing changed.
func (ed *editor) change(e *scene.Element, pin bool, modify func(properties *scene.Value) (path string, err error)) error {
	before := e.Properties()
	if e.Doc == nil {
		addModelDefaults(e, before)
	}
	after := before.Clone()
	path, err := modify(after)
	if err != nil {
		return err
	}
	if !pin {
		path = ""
	}
	changed := differences(before, after, "", path)
	if e.Instance == nil {
		if i := slices.IndexFunc(changed, leaf.isUnknown); i >= 0 {
			return fmt.Errorf("give %s too: the file doesn't have that field yet, so only its script knows the other parts", changed[i].path)
		}
		ed.commit(ed.draft.Merge(e.Doc.Body, after)...)
	} else if err := ed.override(e, before, after, path); err != nil {
		return err
	}
	for _, leaf := range changed {
		ed.anchorAll(leaf.Value)
	}
	return nil
}

// assignPath sets the property at a path, and returns that path as Unity spells it.
func (ed *editor) assignPath(e *scene.Element, properties *scene.Value, path string, value []byte) (string, error) {
	steps := scene.ParsePath(path)
	place := ed.slotOf(e, properties)
	var err error
	if steps[0].Kind == scene.Field { // the refusals below go by the real name
		if steps[0].Key, err = ed.realName(place, steps[0].Key); err != nil {
			return "", err
		}
	}
	if use := structural[steps[0].Key]; use != "" && (steps[0].Key != "m_Children" || e.IsTransform()) {
		return "", fmt.Errorf("%s can't be set by itself; use %s", steps[0].Key, use)
	}
	if steps[0].Key == "m_Script" && e.Instance != nil {
		return "", errors.New("an instance can't override a script; change the prefab")
	}
	for _, step := range steps {
		if step.Kind == scene.Size {
			return place.path + ".Array.size", ed.resize(place, value)
		}
		next, err := ed.step(place, step)
		if err != nil {
			return "", err
		}
		place = next
	}
	return place.path, ed.assign(place, value)
}

func (ed *editor) step(from slot, step scene.Step) (slot, error) {
	switch step.Kind {
	case scene.Field:
		return ed.field(from, step.Key)
	case scene.Managed:
		if data := from.Follow([]scene.Step{step}); data != nil {
			return slot{Value: data, element: from.element, path: "managedReferences[" + step.Key + "]"}, nil
		}
		return slot{}, fmt.Errorf("there is no managed reference %s", step.Key)
	}
	if err := from.requireArray(); err != nil {
		return slot{}, err
	}
	if step.Index > len(from.Children) {
		return slot{}, fmt.Errorf("%s has %d items, so %d is past its end; set its Array.size first", from.path, len(from.Children), step.Index)
	}
	ed.grow(from, step.Index+1)
	return from.item(step.Index), nil
}

func (ed *editor) resize(array slot, value []byte) error {
	size, err := strconv.Atoi(strings.Trim(string(value), `"`))
	if err != nil || size < 0 || size > maxItems {
		return fmt.Errorf("a size is a whole number from 0 to %d", maxItems)
	}
	if err := array.requireArray(); err != nil {
		return err
	}
	ed.grow(array, size)
	array.Children = array.Children[:size]
	if slices.ContainsFunc(array.Children, func(item *scene.Value) bool { return ed.shapeless[item] }) {
		return fmt.Errorf("%s is empty, so the form of its items is unknown; set the whole list instead", array.path)
	}
	return nil
}
