package merge

import (
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/yaml"
)

// nodes is a field or an item as each side has it. Any may be absent.
type nodes = [3]yaml.Node

// place is where a value stands, in terms that every side shares.
type place struct {
	doc   int64
	path  string
	field string // the innermost field's name; of an override, the property that it sets
}

func (p place) inField(name string) place { return place{p.doc, p.path + "." + name, name} }

func (p place) inItem(key string) place { return place{p.doc, p.path + "[" + key + "]", p.field} }

// value merges a field or an item.
func (m *merger) value(at place, n nodes) piece {
	if m.relinked && refersLocally(n) {
		n = m.relink(at, n)
	} else if side, oneSided := unchallenged(n, same); oneSided {
		return pieceOf(n[side])
	}
	switch kind := divisibleKind(at, n); kind {
	case yaml.Mapping:
		return m.compose(n, m.keyed(at, n, listRule{key: fieldKey}))
	case yaml.Sequence:
		return m.compose(n, m.list(at, n))
	}
	side, settled := m.withoutNoise(at, n)
	if settled {
		return pieceOf(n[side])
	}
	d := &dispute{kind: bothChanged, at: at, nodes: single(n)}
	if choice := m.decide(d); choice.Kind == UseValue {
		return m.withValue(d, choice.Value)[0]
	}
	return pieceOf(n[d.choice.side()])
}

// divisibleKind is Absent for a value that can only be taken whole.
func divisibleKind(at place, n nodes) yaml.Kind {
	kind := n[Ours].Kind()
	for side, node := range n {
		switch {
		case Side(side) == Base && !node.Exists():
		case node.Kind() != kind, node.IsFlow() && node.Len() > 0, isSingleValue(at, node):
			return yaml.Absent
		}
	}
	if !slices.ContainsFunc(n[:], isBlock) {
		return yaml.Absent
	}
	return kind
}

// isSingleValue is true of a block whose parts mean nothing alone: a curve's keys, a gradient, a Rect, a listener.
func isSingleValue(at place, n yaml.Node) bool {
	if n.Kind() == yaml.Sequence {
		return at.field == "m_Curve" || at.field == "m_Conditions"
	}
	return n.Get("m_NumColorKeys", "m_MethodName", "m_Extent").Exists() || n.Get("width").Exists() && n.Get("x").Exists() && n.Len() <= 5
}

// same compares meanings: quoting, wrapping and line ends don't count.
func same(a, b yaml.Node) bool {
	switch {
	case a.Kind() != b.Kind():
		return false
	case a.Raw() == b.Raw():
		return true
	case a.Kind() == yaml.Scalar:
		return a.Text() == b.Text()
	case a.IsRef() && b.IsRef():
		return refKey(a) == refKey(b)
	}
	return slices.EqualFunc(childrenOf(a), childrenOf(b), func(x, y yaml.Node) bool { return x.Key() == y.Key() && same(x, y) })
}

func childrenOf(n yaml.Node) []yaml.Node { return slices.Collect(n.Children()) }

// refKey leaves out a reference's type, which follows from the asset and has changed between versions of Unity.
func refKey(n yaml.Node) string {
	ref := n.Ref()
	if ref.IsNull() {
		return "0"
	}
	return strconv.FormatInt(ref.ID, 10) + ref.GUID
}

// canonical spells a value so that two which are the same have one text.
func canonical(n yaml.Node) string {
	switch {
	case n.IsRef():
		return refKey(n)
	case n.Kind() <= yaml.Scalar:
		return strconv.Quote(n.Text())
	}
	var out strings.Builder
	for child := range n.Children() {
		out.WriteString(child.Key() + "(" + canonical(child) + ")")
	}
	return out.String()
}

// localTargets returns the fileIDs that a value refers to in its own file.
func localTargets(n yaml.Node) (ids []int64) {
	if ref := n.Ref(); ref.IsLocal() {
		return []int64{ref.ID}
	}
	for _, ref := range n.Refs() {
		if ref.IsLocal() {
			ids = append(ids, ref.ID)
		}
	}
	return ids
}

func refersLocally(n nodes) bool {
	return slices.ContainsFunc(n[:], func(node yaml.Node) bool { return len(localTargets(node)) > 0 })
}
