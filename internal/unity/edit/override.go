package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// leaf is what one override sets.
type leaf struct {
	path string
	*scene.Value
}

func (l leaf) isUnknown() bool { return l.Text == unknown }

func sameLeaf(a, b *scene.Value) bool {
	return a != nil && b != nil && a.Kind == b.Kind && a.Text == b.Text && a.Ref == b.Ref
}

// differences returns the leaves of after that before lacks, and all those at or below the pinned path.
func differences(before, after *scene.Value, path, pinned string) (leaves []leaf) {
	if path == pinned && path != "" {
		before = nil
	}
	switch after.Kind {
	case scene.Struct:
		for i, field := range after.Children {
			if field.Key != "serializedVersion" {
				leaves = append(leaves, differences(childOf(before, i, field.Key), field, strings.TrimPrefix(path+"."+field.Key, "."), pinned)...)
			}
		}
	case scene.Array:
		if before == nil || len(before.Children) != len(after.Children) || pinned == path+".Array.size" {
			leaves = append(leaves, leaf{path + ".Array.size", sizeOf(after)})
		}
		for i, item := range after.Children {
			leaves = append(leaves, differences(childOf(before, i, ""), item, path+"."+yaml.ItemPath(i), pinned)...)
		}
	default:
		if !sameLeaf(before, after) {
			leaves = []leaf{{path, after}}
		}
	}
	return leaves
}

// childOf goes by position first, since old files repeat keys.
func childOf(v *scene.Value, position int, key string) *scene.Value {
	switch {
	case v != nil && position < len(v.Children) && v.Children[position].Key == key:
		return v.Children[position]
	case key == "":
		return nil
	}
	return v.Get(key)
}

func sizeOf(array *scene.Value) *scene.Value { return text("", strconv.Itoa(len(array.Children))) }

func leafAt(properties *scene.Value, path string) *scene.Value {
	steps := scene.ParsePath(path)
	if v := managedLeaf(properties, steps); v != nil {
		return v
	}
	v := properties.Follow(steps)
	if v != nil && strings.HasSuffix(path, ".Array.size") {
		return sizeOf(v)
	}
	return v
}

// override makes an instance say what after says of one of its elements. An override that comes back
// to the prefab's value goes, so that a change and its reverse leave the file as it was.
func (ed *editor) override(e *scene.Element, before, after *scene.Value, pinned string) error {
	if !isCertain(e) {
		return errOpaque(e.Owner)
	}
	leaves, err := overrideLeaves(before, after, pinned)
	if err != nil {
		return err
	}
	id, inherited := e.ID, ed.asOverridden(e, e.Inherited())
	gone := map[string]bool{}
	var kept []leaf
	for _, changed := range slices.DeleteFunc(leaves, leaf.isUnknown) {
		if gone[changed.path] = pinned == "" && !e.IsDefaultOverride(changed.path) && sameLeaf(leafAt(inherited, changed.path), changed.Value); !gone[changed.path] {
			kept = append(kept, changed)
		}
	}
	ed.removeOverrides(e, func(path string) bool {
		return gone[path] || (leafAt(before, path) != nil && leafAt(after, path) == nil)
	})
	ed.setOverrides(ed.asset.Element(id), kept...)
	return nil
}

func overrideEntry(target yaml.Ref, l leaf) *scene.Value {
	return fields("", reference("target", target), text("propertyPath", l.path), text("value", l.Text), reference("objectReference", l.Ref))
}

// setOverrides keeps the list sorted by target, as Unity does.
func (ed *editor) setOverrides(e *scene.Element, leaves ...leaf) {
	var edits []patch.Edit
	var added []*scene.Value
	for _, l := range leaves {
		exists := false
		for _, existing := range e.Overrides {
			if existing.Property == l.path {
				exists = true
				edits = append(edits, ed.draft.Merge(existing.Node.Get("value"), text("", l.Text))...)
				edits = append(edits, ed.draft.Merge(existing.Node.Get("objectReference"), reference("", l.Ref))...)
			}
		}
		if !exists {
			added = append(added, overrideEntry(sourceRef(e), l))
		}
	}
	if list, position := scene.Modification(e.Instance.Doc, "m_Modifications"), 0; len(added) > 0 {
		for i, item := range slices.Collect(list.Children()) {
			if target := item.Get("target").Ref().ID; target == e.SourceID || (target < e.SourceID && len(e.Overrides) == 0) {
				position = i + 1
			}
		}
		edits = append(edits, ed.draft.InsertItems(list, position, added...))
	}
	ed.commit(edits...)
}

// removeOverrides returns how many of an element's overrides matched.
func (ed *editor) removeOverrides(e *scene.Element, match func(path string) bool) (count int) {
	ed.commit(ed.draft.RemoveItems(scene.Modification(e.Instance.Doc, "m_Modifications"), func(_ int, item yaml.Node) bool {
		matches := item.Get("target").Ref().ID == e.SourceID && match(item.Get("propertyPath").Text())
		if matches {
			count++
		}
		return matches
	})...)
	return count
}

// overriddenPath spells a typed property as its overrides do.
func (ed *editor) overriddenPath(e *scene.Element, typed string) string {
	isExact := func(o scene.Override) bool { return strings.HasPrefix(o.Property+".", typed+".") }
	if found, _, err := ed.propertiesOf(e).Find(typed); err == nil && !slices.ContainsFunc(e.Overrides, isExact) {
		return found.Path
	}
	return typed
}

// isWithin reports whether a path is that of a property, or of a part of it.
func isWithin(path, property string) bool {
	steps, wanted := scene.ParsePath(path), scene.ParsePath(property)
	return len(steps) >= len(wanted) && slices.Equal(steps[:len(wanted)], wanted)
}

func (ed *editor) revert(op Op) error {
	e, err := ed.findHolder(op)
	if err != nil {
		return err
	}
	if e.Instance == nil {
		return errors.New("only what comes from a prefab has overrides")
	}
	op.Property = ed.overriddenPath(e, op.Property)
	if use := structural[op.Property]; use != "" {
		return fmt.Errorf("%s can't be reverted by itself; use %s", op.Property, use)
	}
	wanted := scene.ParsePath(op.Property)
	whole := ed.propertiesOf(e)
	id, objects := e.ID, whole.Registry().Reached(whole.Follow(wanted))
	var have []string
	count := ed.removeOverrides(e, func(path string) bool {
		have = append(have, path)
		if op.Property != "" {
			return isWithin(path, op.Property)
		}
		return !e.IsDefaultOverride(path)
	})
	if count += ed.revertManaged(id, objects); count == 0 {
		return fmt.Errorf("this file has no such override on %s%s", e.Type, cmp.Or(nearest.Suggest(op.Property, have), "; it has none"))
	}
	return nil
}
