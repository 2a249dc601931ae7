package scene

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"cc4u/internal/unity/yaml"
)

// arrange hangs each object under the parent that its transform names, in the order that the parent gives.
func (b *builder) arrange() error {
	for _, o := range b.objects {
		o.Parent = b.parentOf(o)
	}
	b.irregular = breakCycles(b.objects) || b.irregular
	parents := map[*Object]bool{}
	for _, o := range b.objects {
		b.appendToParent(o)
		parents[o.Parent] = true
	}
	added := b.addedOrder("m_AddedGameObjects", b.Instances)
	for parent := range parents {
		b.sortChildren(parent, added)
	}
	err := b.numberBelow(b.Roots, 1)
	b.settleEscapes()
	return err
}

// childrenOf takes nil for the top of the hierarchy.
func (a *Asset) childrenOf(parent *Object) *[]*Object {
	if parent == nil {
		return &a.Roots
	}
	return &parent.Children
}

func (b *builder) appendToParent(o *Object) {
	siblings := b.childrenOf(o.Parent)
	*siblings = append(*siblings, o)
}

// While its siblings are sorted, an object has one of these in place of its number.
const unsorted, sorted = -1, 0

// sortChildren puts first those that the parent inherits or lists. It drops any that have left, and leaves the rest to be numbered.
func (b *builder) sortChildren(parent *Object, added map[int64]addition) {
	children := b.childrenOf(parent)
	result := make([]*Object, 0, len(*children))
	for _, o := range *children {
		switch {
		case o.IsInherited():
			result = append(result, o)
		case o.Parent == parent && b.has(o.Element):
			o.nth = unsorted
		}
	}
	result = b.appendListed(result, b.childList(parent), *children)
	var unlisted []unlistedChild
	for _, o := range *children {
		if o.nth != unsorted {
			continue
		}
		o.nth = sorted
		child := unlistedChild{Object: o, rootOrder: rootOrder(o)}
		if t := o.Transform(); t != nil {
			child.addition = added[t.ID]
		}
		unlisted = append(unlisted, child)
	}
	slices.SortFunc(unlisted, b.compareUnlisted)
	for _, child := range unlisted {
		result = insert(result, child.Object, child.addition)
	}
	*children = result
}

// appendListed adds the unsorted children that a list names. An edited list is mostly in the order that they had,
// which saves looking its items up.
func (b *builder) appendListed(result []*Object, list yaml.Node, expected []*Object) []*Object {
	for item := range list.Children() {
		for len(expected) > 0 && expected[0].nth != unsorted {
			expected = expected[1:]
		}
		var o *Object
		ref := item.Ref()
		switch {
		case !ref.IsLocal():
		case len(expected) > 0 && expected[0].listedAs == ref.ID:
			o = expected[0]
		case len(expected) > 1 && expected[1].listedAs == ref.ID: // the first has been taken off the list
			o, expected = expected[1], expected[1:]
		case b.Element(ref.ID) != nil:
			o = b.Element(ref.ID).Owner
		}
		if o != nil && o.nth == unsorted {
			o.nth, o.listedAs, result = sorted, ref.ID, append(result, o)
		}
	}
	return result
}

// has is false of an element that a Mutable has dropped.
func (a *Asset) has(e *Element) bool { return a.elements[e.index] == e }

func (b *builder) childList(parent *Object) yaml.Node {
	if parent == nil {
		return b.RootList()
	}
	if t := parent.Transform(); parent.Instance == nil && t != nil && t.Doc != nil {
		return t.Doc.Body.Get("m_Children")
	}
	return yaml.Node{}
}

type unlistedChild struct {
	*Object
	addition
	rootOrder int
}

// compareUnlisted falls back on the file's order, with instances last.
func (b *builder) compareUnlisted(x, y unlistedChild) int {
	switch order := cmp.Or(cmp.Compare(x.position, y.position), cmp.Compare(x.rootOrder, y.rootOrder)); {
	case order != 0:
		return order
	case x.Instance == nil && y.Instance == nil:
		return b.compareDocuments(x.Doc, y.Doc)
	case x.Instance == nil:
		return -1
	case y.Instance == nil:
		return 1
	}
	return b.compareDocuments(x.Instance.Doc, y.Instance.Doc)
}

func (b *builder) parentOf(o *Object) *Object {
	if e := b.local(fatherOf(o)); e != nil {
		return e.Owner
	}
	return nil
}

func fatherOf(o *Object) yaml.Node {
	if o.Instance != nil {
		return Modification(o.Instance.Doc, "m_TransformParent")
	}
	if t := o.Transform(); t != nil && t.Doc != nil {
		return t.Doc.Body.Get("m_Father")
	}
	return yaml.Node{}
}

// rootOrder is an object's place among its siblings in files from before 2022.2.
func rootOrder(o *Object) int {
	t := o.Transform()
	if t == nil {
		return math.MaxInt
	}
	for _, override := range t.Overrides {
		if override.Property != "m_RootOrder" {
			continue
		}
		if order, err := strconv.Atoi(override.Value); err == nil {
			return order
		}
	}
	if t.Instance == nil {
		if order := t.Doc.Body.Get("m_RootOrder"); order.Exists() {
			return int(order.Int())
		}
	}
	return math.MaxInt
}

// breakCycles makes a root of one object in each ring of parents. Only the given objects' links can be wrong.
func breakCycles(objects []*Object) (found bool) {
	reachedFrom := make(map[*Object]*Object, len(objects))
	above := func(o *Object) *Object { // the next of the given objects on the way up
		if o.Parent != nil && o.Parent.Instance != nil {
			return o.Parent.Instance.Root
		}
		return o.Parent
	}
	for _, start := range objects {
		o := start
		for ; o != nil && reachedFrom[o] == nil; o = above(o) {
			reachedFrom[o] = start
		}
		if o != nil && reachedFrom[o] == start {
			o.Parent, found = nil, true
		}
	}
	return found
}

// numberBelow numbers siblings and all below them.
func (b *builder) numberBelow(siblings []*Object, depth int) error {
	if len(siblings) > 0 && depth > MaxHierarchyDepth {
		return tooLarge(b.Path, "objects nest deeper than the limit of %d", MaxHierarchyDepth)
	}
	b.number(siblings)
	for _, o := range siblings {
		if err := b.numberBelow(o.Children, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// number tells apart siblings of the same name.
func (b *builder) number(siblings []*Object) {
	const many = 64
	if len(siblings) > many {
		siblings = numberUnique(siblings)
	}
	counts := make(map[string]int, len(siblings))
	for _, o := range siblings {
		counts[o.Name]++
		o.nth = counts[o.Name]
	}
	for _, o := range siblings {
		if o.contested, o.escaped = !o.key.isPlain && mayCollide(o.Name, counts), false; o.contested {
			b.contestedNames = append(b.contestedNames, o)
		}
	}
}
