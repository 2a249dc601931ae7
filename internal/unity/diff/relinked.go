package diff

import (
	"cmp"
	"slices"

	"cc4u/internal/unity/scene"
)

// relinked returns the other version of an object that has no twin because it has been unpacked, or made a prefab.
// It has the same path, and either the same fileID or a prefab of which the other is a variant.
func relinked(other *side, e *scene.Element) *scene.Object {
	if !e.IsObject() {
		return nil
	}
	there := other.Element(e.ID)
	if there == nil && e.Instance != nil {
		if o := other.AtPath(e.Owner.Path()); o != nil && (isVariant(e, o.Element) || isVariant(o.Element, e)) {
			there = o.Element
		}
	}
	if there == nil || !there.IsObject() || prefabOf(there) == prefabOf(e) || there.Owner.Path() != e.Owner.Path() {
		return nil
	}
	if entry := other.entry(there); entry == nil || entry.twin != nil {
		return nil
	}
	return there.Owner
}

func isVariant(e, base *scene.Element) bool {
	return e.Source != nil && e.Source.Instance != nil && base.Instance != nil && e.Source.Instance.GUID == base.Instance.GUID
}

func prefabOf(e *scene.Element) string {
	if e.Instance == nil {
		return "None"
	}
	return cmp.Or(e.Instance.Path, e.Instance.GUID)
}

// relinkedParts compares what the Hierarchy shows of such an object, since its documents tell nothing. What has a twin is left to that.
func (c *comparison) relinkedParts(was, now *scene.Object) {
	partsOf := func(s *side, o *scene.Object) []*scene.Element {
		return slices.DeleteFunc(slices.Concat(o.Components, elements(o.Children)), func(e *scene.Element) bool {
			return s.entry(e) != nil && s.entry(e).twin != nil
		})
	}
	c.relinkedValues(was.Element, now.Element)
	former := partsOf(c.before, was)
	for _, e := range partsOf(c.after, now) {
		i := slices.IndexFunc(former, func(old *scene.Element) bool {
			return old.Type == e.Type && (!e.IsObject() || old.Owner.Name == e.Owner.Name)
		})
		switch {
		case i < 0:
			c.report(at(e).as(Added, "", "").noting(c.after.contents(e)))
			continue
		case e.IsObject():
			c.relinkedParts(former[i].Owner, e.Owner)
		default:
			c.relinkedValues(former[i], e)
		}
		former = slices.Delete(former, i, i+1)
	}
	for _, e := range former {
		c.report(at(e).as(Removed, "", "").noting(c.before.contents(e)))
	}
}

func (c *comparison) relinkedValues(was, now *scene.Element) {
	from, to := meaningful(was, was.Properties()), meaningful(now, now.Properties())
	c.matchReferences(from, to)
	c.compare(at(now), from, to)
}

// matchReferences makes those references equal that lead to the same place by another fileID, or that led to nothing the asset has.
func (c *comparison) matchReferences(was, now *scene.Value) {
	if was.Ref.IsLocal() && (c.before.Element(was.Ref.ID) == nil || c.before.Describe(was.Ref) == c.after.Describe(now.Ref)) {
		was.Ref = now.Ref
	}
	for i, child := range was.Children[:min(len(was.Children), len(now.Children))] {
		if child.Key == now.Children[i].Key {
			c.matchReferences(child, now.Children[i])
		}
	}
}
