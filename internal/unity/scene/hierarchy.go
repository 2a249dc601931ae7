package scene

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"cc4u/internal/unity/yaml"
)

// arrange hangs each object under the parent that its transform names, in the order that the parent gives.
func (b *builder) arrange(sceneRoots yaml.Node) error {
	listed := map[*Object]int{}
	list := func(refs yaml.Node) {
		for item := range refs.Children() {
			if e := b.local(item); e != nil && e.Owner != nil {
				listed[e.Owner] = len(listed) + 1
			}
		}
	}
	list(sceneRoots)
	for _, o := range b.objects {
		if t := o.Transform(); o.Instance == nil && t != nil && t.Doc != nil {
			list(t.Doc.Body.Get("m_Children"))
		}
	}
	added := b.addedOrder("m_AddedGameObjects")
	type entry struct {
		*Object
		addition
		rank, rootOrder int
	}
	entries := make([]entry, len(b.objects))
	for i, o := range b.objects {
		entries[i] = entry{Object: o, rank: cmp.Or(listed[o], math.MaxInt), rootOrder: rootOrder(o)}
		if t := o.Transform(); t != nil {
			entries[i].addition = added[t.ID]
		}
	}
	slices.SortStableFunc(entries, func(x, y entry) int {
		return cmp.Or(cmp.Compare(x.rank, y.rank), cmp.Compare(x.position, y.position), cmp.Compare(x.rootOrder, y.rootOrder))
	})

	for _, o := range entries {
		o.Parent = b.parentOf(o.Object)
	}
	breakCycles(b.objects)
	for _, o := range entries {
		if o.Parent == nil {
			b.Roots = append(b.Roots, o.Object)
		} else {
			o.Parent.Children = insert(o.Parent.Children, o.Object, o.addition)
		}
	}
	return b.number(b.Roots, 1)
}

func (b *builder) parentOf(o *Object) *Object {
	var father yaml.Node
	if o.Instance != nil {
		father = Modification(o.Instance.Doc, "m_TransformParent")
	} else if t := o.Transform(); t != nil && t.Doc != nil {
		father = t.Doc.Body.Get("m_Father")
	}
	if e := b.local(father); e != nil {
		return e.Owner
	}
	return nil
}

// rootOrder is an object's place among its siblings in files from before 2022.2.
func rootOrder(o *Object) int {
	t := o.Transform()
	if t == nil {
		return math.MaxInt
	}
	for _, override := range t.Overrides {
		if order, err := strconv.Atoi(override.Value); override.Property == "m_RootOrder" && err == nil {
			return order
		}
	}
	if t.Instance == nil && t.Doc.Body.Get("m_RootOrder").Exists() {
		return int(t.Doc.Body.Get("m_RootOrder").Int())
	}
	return math.MaxInt
}

// breakCycles makes a root of one object in each ring of parents. Only the given objects' links can be wrong.
func breakCycles(objects []*Object) {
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
			o.Parent = nil
		}
	}
}

// number tells apart siblings of the same name.
func (b *builder) number(siblings []*Object, depth int) error {
	if len(siblings) > 0 && depth > MaxHierarchyDepth {
		return tooLarge(b.Path, "objects nest deeper than the limit of %d", MaxHierarchyDepth)
	}
	seen := map[string]int{}
	for _, o := range siblings {
		seen[o.Name]++
		o.nth = seen[o.Name]
		if err := b.number(o.Children, depth+1); err != nil {
			return err
		}
	}
	return nil
}
