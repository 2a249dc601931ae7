package diff

import (
	"cmp"
	"slices"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
)

// instance compares what two versions of a prefab instance say themselves.
func (c *comparison) instance(was, now *scene.Instance) {
	if was.GUID != now.GUID {
		source := func(in *scene.Instance) *scene.Value {
			return &scene.Value{Kind: scene.Reference, Ref: scene.SourceOf(in.Doc)}
		}
		c.replace(at(now.Root.Element).field("m_SourcePrefab"), Changed, source(was), source(now))
	}
	before, after := overridesOf(was), overridesOf(now)
	arrays, objects := map[slot]bool{}, map[int64]func(string) bool{}
	for _, s := range slices.Concat(after.order, before.order) {
		from, to := before.values[s], after.values[s]
		if from == nil && to == nil || from != nil && to != nil && equal(from, to) {
			continue
		}
		delete(before.values, s)
		delete(after.values, s)
		if objects[s.target] == nil {
			objects[s.target] = c.overriddenObjects(was, now, s.target)
		}
		if objects[s.target](s.property) {
			continue
		}
		if name, _, inArray := strings.Cut(s.property, ".Array."); inArray {
			array := slot{s.target, s.foreign, name}
			if _, tried := arrays[array]; !tried {
				arrays[array] = c.overriddenArray(was, now, array)
			}
			if arrays[array] {
				continue
			}
		}
		c.override(was, now, s, from, to)
	}
	c.omissions(was, now)
}

// slot is what an override sets.
type slot struct {
	target   int64
	foreign  string // the target's GUID, where it is not the instance's source
	property string
}

type overrides struct {
	order  []slot
	values map[slot]*scene.Value
}

// overridesOf reads the document, not the expanded elements, so that stale overrides count too.
func overridesOf(in *scene.Instance) overrides {
	all := overrides{values: map[slot]*scene.Value{}}
	for item := range scene.Modification(in.Doc, "m_Modifications").Children() {
		target := item.Get("target").Ref()
		s := slot{target: target.ID, property: item.Get("propertyPath").Text()}
		if target.GUID != in.GUID {
			s.foreign = target.GUID
		}
		value := &scene.Value{Text: item.Get("value").Text()}
		if ref := item.Get("objectReference").Ref(); !ref.IsNull() {
			value = &scene.Value{Kind: scene.Reference, Ref: ref}
		}
		if s.property != "m_RootOrder" {
			all.order, all.values[s] = append(all.order, s), value
		}
	}
	return all
}

// override reports one override. Where a version has none, its value is the prefab's.
func (c *comparison) override(was, now *scene.Instance, s slot, from, to *scene.Value) {
	kind, place := Changed, within(now, s.target)
	switch {
	case from == nil:
		kind, from = Overridden, inherited(was, s)
	case to == nil:
		kind, to = Reverted, inherited(now, s)
		if now.Element(s.target) == nil || isHidden(was.Element(s.target)) {
			place = within(was, s.target)
		}
	}
	if s.property == "m_Name" && place.Component == "" && from != nil && to != nil && from.Text != to.Text {
		c.report(place.as(Renamed, from.Text, to.Text))
		return
	}
	c.replace(place.field(s.property), kind, orNone(from, to), orNone(to, from))
}

// orNone reads a blank override of a reference as None, which is written the same way.
func orNone(v, other *scene.Value) *scene.Value {
	if v != nil && other != nil && other.Kind == scene.Reference && v.Kind == scene.Text && v.Text == "" {
		return &scene.Value{Kind: scene.Reference}
	}
	return v
}

// inherited returns the value that a slot has with no override, or nil if that can't be read.
func inherited(in *scene.Instance, s slot) *scene.Value {
	e := in.Element(s.target)
	if e == nil || strings.HasSuffix(s.property, ".Array.size") {
		return nil
	}
	return withOverrides(e, nil).Follow(scene.ParsePath(s.property))
}

func withOverrides(e *scene.Element, overrides []scene.Override) *scene.Value {
	copied := *e
	copied.Overrides = overrides
	return copied.Properties()
}

// overriddenArray compares an array as a whole, since one insertion rewrites the overrides of all later items.
// It reports whether it found any.
func (c *comparison) overriddenArray(was, now *scene.Instance, array slot) bool {
	e := now.Element(array.target)
	if e == nil || e.Doc == nil {
		return false
	}
	steps := scene.ParsePath(array.property)
	earlier, later := c.bothOverridden(was, e)
	from, to := earlier.Follow(steps), later.Follow(steps)
	if from == nil || to == nil {
		return false
	}
	count := len(c.changes)
	c.compare(at(e).field(array.property).noting("override"), from, to)
	return len(c.changes) > count
}

// bothOverridden returns an element with an earlier instance's overrides, and with its own.
// Both go on the same prefab, to keep its own changes out.
func (c *comparison) bothOverridden(was *scene.Instance, e *scene.Element) (from, to inspector.Property) {
	var earlier []scene.Override
	if twin := was.Element(e.SourceID); twin != nil {
		earlier = twin.Overrides
	}
	return inspector.Of(c.now.Project, e, withOverrides(e, earlier)), inspector.Of(c.now.Project, e, e.Properties())
}

// omissions compares the prefab's objects and components that the instance leaves out.
func (c *comparison) omissions(was, now *scene.Instance) {
	tell := func(kind Kind, note string, having, lacking *scene.Instance) {
		known := omitted(having)
		for _, id := range omitted(lacking) {
			if !slices.Contains(known, id) {
				place := within(having, id)
				c.report(place.as(kind, "", "").noting(cmp.Or(place.Note, note)))
			}
		}
	}
	tell(Removed, "override", was, now)
	tell(Added, "override reverted", now, was)
}

func omitted(in *scene.Instance) (ids []int64) {
	for _, list := range []string{"m_RemovedGameObjects", "m_RemovedComponents"} {
		for _, ref := range scene.Modification(in.Doc, list).Refs() {
			ids = append(ids, ref.ID)
		}
	}
	return ids
}
