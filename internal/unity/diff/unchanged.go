package diff

import (
	"iter"
	"slices"

	"cc4u/internal/unity/scene"
)

// markUnchanged finds the largest subtrees whose documents are the same in both versions. Most of a large scene is,
// and comparing text costs far less than indexing it.
func (c *comparison) markUnchanged(siblings []*scene.Object) {
	c.mark(slices.DeleteFunc(slices.Clone(siblings), func(o *scene.Object) bool { return !c.isUnchanged(o) }))
}

func (c *comparison) mark(unchanged []*scene.Object) {
	for _, o := range unchanged {
		c.before.unchanged[c.before.Element(o.ID).Owner], c.after.unchanged[o] = true, true
	}
}

// isUnchanged marks the unchanged children of an object that has changed.
func (c *comparison) isUnchanged(now *scene.Object) bool {
	var few [8]*scene.Object
	unchanged := few[:0]
	for _, child := range now.Children {
		if c.isUnchanged(child) {
			unchanged = append(unchanged, child)
		}
	}
	was := c.before.Element(now.ID)
	if len(unchanged) == len(now.Children) && was != nil && was.IsObject() && c.after.Element(now.ID) == now.Element &&
		isSame(was, now.Element) && slices.EqualFunc(was.Owner.Components, now.Components, isSame) &&
		slices.EqualFunc(was.Owner.Children, now.Children, func(x, y *scene.Object) bool { return x.ID == y.ID }) {
		return true
	}
	c.mark(unchanged)
	return false
}

// isSame is false of what is added to an instance, whose place depends on the prefab too.
func isSame(was, now *scene.Element) bool {
	if was.ID != now.ID || was.Added() || now.Added() {
		return false
	}
	before, after := documentOf(was), documentOf(now)
	return before == after || (before != nil && after != nil && before.Text() == after.Text())
}

// objects yields the GameObjects in the Hierarchy's order, less those below an unchanged one.
func (s *side) objects() iter.Seq[*scene.Object] {
	return func(yield func(*scene.Object) bool) {
		var walk func(o *scene.Object) (stopped bool)
		walk = func(o *scene.Object) bool {
			return !yield(o) || (!s.unchanged[o] && slices.ContainsFunc(o.Children, walk))
		}
		_ = slices.ContainsFunc(s.Roots, walk)
	}
}
