package merge

import (
	"slices"
	"strings"

	"cc4u/internal/unity/yaml"
)

const (
	modificationsKey = "m_Modifications"
	arraySize        = ".Array.size"
)

func overrideKey(item yaml.Node) string { return refKey(item.Get("target")) + " " + propertyOf(item) }

func propertyOf(override yaml.Node) string { return override.Get("propertyPath").Text() }

func isOverride(n yaml.Node) bool { return n.Get("propertyPath").Exists() && n.Get("target").Exists() }

// overrideValue returns the reference or the text that an override sets.
func overrideValue(override yaml.Node) yaml.Node {
	if ref := override.Get("objectReference"); !ref.Ref().IsNull() {
		return ref
	}
	return override.Get("value")
}

// wholeValue cuts an axis or a channel off an override's key or property.
func wholeValue(path string) string {
	if cut := len(path) - 2; cut > 0 && path[cut] == '.' && strings.ContainsAny(path[cut+1:], "xyzwrgba") {
		return path[:cut]
	}
	return path
}

// overrideGroups are the overrides that make up one value each, by the key of that.
type overrideGroups struct {
	itemSides
	resized []string // the arrays whose items may have shifted, the shortest key first
}

func groupOverrides(n nodes) *overrideGroups {
	g := &overrideGroups{itemSides: indexSides(n, overrideKey)}
	for _, side := range bothSides {
		for _, key := range append(slices.Clip(g.itemSides[side].keys), g.itemSides[Base].keys...) {
			if array, isSize := strings.CutSuffix(key, arraySize); isSize && !same(g.at(key)[Base], g.at(key)[side]) {
				g.resized = append(g.resized, array)
			}
		}
	}
	slices.SortFunc(g.resized, func(a, b string) int { return len(a) - len(b) })
	return g
}

func (g *overrideGroups) groupOf(key string) string {
	for _, array := range g.resized {
		if strings.HasPrefix(key, array+".Array.") {
			return array
		}
	}
	return wholeValue(key)
}

// members returns each group's overrides, sorted by key, since Unity reorders them as it likes.
func (g *overrideGroups) members() map[string]*[3][]yaml.Node {
	groups := map[string]*[3][]yaml.Node{}
	for side, all := range g.itemSides {
		for _, key := range slices.Sorted(slices.Values(all.keys)) {
			group := g.groupOf(key)
			if groups[group] == nil {
				groups[group] = new([3][]yaml.Node)
			}
			groups[group][side] = append(groups[group][side], all.byKey[key])
		}
	}
	return groups
}

func overridePlace(list place, group string) place {
	_, property, _ := strings.Cut(group, " ")
	return place{list.doc, list.path + "[" + group + "]", property}
}

// overrides merges an instance's modifications.
func (m *merger) overrides(at place, n nodes) (parts []piece) {
	g := groupOverrides(n)
	members, taken := g.members(), map[string]piece{}
	keys := mergeOrder(g.keys(), nil)
	for _, key := range keys {
		group := g.groupOf(key)
		if items := members[group]; items != nil {
			delete(members, group)
			m.takeOverrides(overridePlace(at, group), m.relinkItems(*items), taken)
		}
	}
	for _, key := range keys {
		part := taken[key]
		part.gap = g.itemSides[Ours].gaps[key]
		parts = append(parts, part)
	}
	return parts
}

// takeOverrides settles one group, and notes what stays of it by key.
func (m *merger) takeOverrides(at place, items [3][]yaml.Node, taken map[string]piece) {
	side, settled := m.severalWithoutNoise(at, items)
	var parts []piece
	if !settled {
		d := &dispute{kind: bothChanged, at: at, nodes: items}
		choice := m.decide(d)
		if side = choice.side(); choice.Kind == UseValue {
			side, parts = d.valueModel(), m.withValue(d, choice.Value)
		}
	}
	for i, item := range items[side] {
		if taken[overrideKey(item)] = pieceOf(item); parts != nil {
			taken[overrideKey(item)] = parts[i]
		}
	}
}
