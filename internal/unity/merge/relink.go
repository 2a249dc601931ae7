package merge

import (
	"slices"
	"strconv"

	"cc4u/internal/unity/yaml"
)

// relink undoes what a side did only because of a deletion that is turned down, and prefers a reference that still leads somewhere.
func (m *merger) relink(at place, n nodes) nodes {
	for _, side := range bothSides {
		if m.refersToRestored(n[Base], side) && (!n[side].Exists() || m.isOnlyCleared(n[Base], n[side], side)) {
			n[side] = n[Base]
		}
	}
	if side, chosen := m.parents[at.doc]; chosen && isParentKey(at.field) {
		return nodes{n[side], n[side], n[side]}
	}
	for _, side := range bothSides {
		if other := n[side.other()]; m.isLost(n[side]) && other.Exists() && !m.isLost(other) {
			return nodes{other, other, other}
		}
	}
	return n
}

// relinkItems is relink for items that are taken together.
func (m *merger) relinkItems(items [3][]yaml.Node) [3][]yaml.Node {
	if !m.relinked {
		return items
	}
	for _, side := range bothSides {
		isRestored := func(item yaml.Node) bool { return m.refersToRestored(item, side) }
		rest := slices.DeleteFunc(slices.Clone(items[Base]), isRestored)
		cleared := slices.EqualFunc(items[Base], items[side], func(was, now yaml.Node) bool { return m.isOnlyCleared(was, now, side) })
		if len(rest) < len(items[Base]) && (cleared || slices.EqualFunc(rest, items[side], same)) {
			items[side] = items[Base]
		}
	}
	return items
}

// isOnlyCleared is true if a value has lost no more than its references to restored documents.
func (m *merger) isOnlyCleared(was, now yaml.Node, deleter Side) bool {
	if was.IsRef() || was.Kind() == yaml.Scalar {
		return same(was, now) || m.refersToRestored(was, deleter) && now.Ref().IsNull()
	}
	return slices.EqualFunc(childrenOf(was), childrenOf(now), func(a, b yaml.Node) bool { return m.isOnlyCleared(a, b, deleter) })
}

func (m *merger) refersToRestored(n yaml.Node, deleter Side) bool {
	return slices.ContainsFunc(localTargets(n), func(id int64) bool { return m.restored[id] == deleter })
}

// isLost is true of a reference to a document that a side has, and that the result lacks with nothing in its place.
func (m *merger) isLost(n yaml.Node) bool {
	ref := n.Ref()
	return ref.IsLocal() && !m.keeps(ref.ID) && m.dropped[ref.ID] == 0 && (m.sides[Ours].has(ref.ID) || m.sides[Theirs].has(ref.ID))
}

// withoutLostReferences clears the references to what the choices have left out, as deleting it in the Editor would.
func (m *merger) withoutLostReferences(merged *yaml.File) (*yaml.File, error) {
	var splices []splice
	for i := range merged.Docs {
		for _, u := range usesIn(&merged.Docs[i]) {
			if successor := m.dropped[u.target]; successor != 0 || m.isLost(u.node) {
				splices = append(splices, splice{u.node.Get("fileID").Span(), strconv.FormatInt(successor, 10)})
			}
		}
	}
	if len(splices) == 0 {
		return merged, nil
	}
	return m.sides[Ours].reparse(spliced(merged.Text, 0, splices))
}
