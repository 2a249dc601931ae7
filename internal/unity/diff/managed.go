package diff

import (
	"slices"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
)

// withObjects returns the properties of two versions of an element, with each [SerializeReference] object in its field.
// Where that would hide a change to the registry itself, they stay as they are saved.
func (c *comparison) withObjects(was, now *scene.Element) (from, to *scene.Value) {
	from, to = was.Properties(), now.Properties()
	old, next := from.Registry(), to.Registry()
	changesVersion := old.Value != nil && next.Value != nil && old.Get("version").String() != next.Get("version").String()
	if old.Value == nil && next.Value == nil || changesVersion || !usesEachEntry(from) || !usesEachEntry(to) {
		return from, to
	}
	return inspector.Of(c.now.Project, was, from).Inlined(), inspector.Of(c.now.Project, now, to).Inlined()
}

// usesEachEntry reports whether the ids in an element's fields are just those of its registry.
func usesEachEntry(properties *scene.Value) bool {
	registry := properties.Registry()
	reached, entries := registry.Reached(properties), registry.Entries()
	return len(reached) == len(entries) && !slices.ContainsFunc(entries, func(entry *scene.Value) bool { return !reached[registry.IDOf(entry)] })
}

// changesClass is true of two [SerializeReference] objects whose fields have nothing to do with each other.
func changesClass(was, now *scene.Value) bool {
	return was.Get(inspector.ClassKey).String() != now.Get(inspector.ClassKey).String()
}

// overriddenObjects compares the fields that hold [SerializeReference] objects as wholes, since their overrides go by rid.
// It returns a test of the overrides that it has so told.
func (c *comparison) overriddenObjects(was, now *scene.Instance, target int64) (told func(property string) bool) {
	var keys []string
	told = func(property string) bool {
		first := scene.ParsePath(property)[0]
		return len(keys) > 0 && first.Kind == scene.Managed || slices.Contains(keys, first.Key)
	}
	e := now.Element(target)
	if e == nil || e.Doc == nil || e.Class != scene.ClassMonoBehaviour {
		return told
	}
	from, to := c.bothOverridden(was, e)
	if from.Registry().Value == nil && to.Registry().Value == nil {
		return told
	}
	for _, side := range []inspector.Property{to, from} {
		for i, field := range side.Children {
			holdsObjects := false
			side.Part(i).EachManaged(func(inspector.Property) { holdsObjects = true })
			if !holdsObjects || slices.Contains(keys, field.Key) {
				continue
			}
			count := len(c.changes)
			if c.compare(at(e).field(field.Key).noting("override"), from.Child(field.Key).Inlined(), to.Child(field.Key).Inlined()); len(c.changes) > count {
				keys = append(keys, field.Key)
			}
		}
	}
	return told
}
