package merge

import (
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// listRule says how the items of a list, or the fields of a mapping, are matched.
type listRule struct {
	key     func(item yaml.Node) string
	ordered bool // the order is the user's work
}

func fieldKey(n yaml.Node) string { return n.Key() }

func byFields(names ...string) func(yaml.Node) string {
	return func(item yaml.Node) string {
		var key strings.Builder
		for _, name := range names {
			key.WriteString(canonical(item.Get(name)))
		}
		return key.String()
	}
}

// firstValue is the key of "- component: {fileID: 1}", which old files have as "- 4: {fileID: 1}".
func firstValue(item yaml.Node) string { return canonical(item.At(0)) }

// propertyName is the key of a material's "- _Color: ...", which Unity 5 wrote as "- first: name: _Color".
func propertyName(item yaml.Node) string {
	if first := item.Get("first"); first.Exists() {
		return canonical(first)
	}
	return item.At(0).Key()
}

// scriptRule knows only names that no game would choose. Its tags or labels are lists like any other.
func scriptRule(field string) (rule listRule) {
	switch field {
	case "RefIds":
		rule.key = byFields("rid")
	case "m_SerializeEntries":
		rule.key = byFields("m_GUID")
	case "_sceneNetworkObjects":
		rule.key = canonical
	}
	return rule
}

func engineRule(field string) (rule listRule) {
	switch field {
	case "m_Children", "m_Transitions", "m_AnyStateTransitions", "m_EntryTransitions", "m_StateMachineBehaviours":
		rule = listRule{canonical, true}
	case "m_Component":
		rule = listRule{firstValue, true}
	case "m_Roots", "m_RemovedComponents", "m_RemovedGameObjects", "m_ValidKeywords", "m_InvalidKeywords", "disabledShaderPasses", "labels", "tags":
		rule.key = canonical
	case "m_AddedGameObjects", "m_AddedComponents":
		rule.key = byFields("addedObject")
	case "m_TexEnvs", "m_Floats", "m_Ints", "m_Colors", "internalIDToNameTable", "externalObjects", "platformData":
		rule.key = propertyName
	case "m_RotationCurves", "m_CompressedRotationCurves", "m_EulerCurves", "m_PositionCurves", "m_ScaleCurves", "m_FloatCurves",
		"m_PPtrCurves", "m_EditorCurves", "m_EulerEditorCurves", "genericBindings":
		rule.key = byFields("path", "attribute", "classID", "typeID", "script", "customType")
	case "m_AnimatorParameters":
		rule.key = byFields("m_Name")
	case "m_ChildStates", "m_ChildStateMachines":
		rule.key = byFields("m_State", "m_StateMachine")
	case "m_AnimatorLayers":
		rule = listRule{byFields("m_StateMachine"), true}
	case "m_Scenes":
		rule = listRule{byFields("guid"), true}
	case "m_SortingLayers":
		rule = listRule{byFields("uniqueID"), true}
	case "platformSettings":
		rule.key = byFields("buildTarget")
	}
	return rule
}

// list merges by keys where the list has them, and they prove unique.
func (m *merger) list(at place, n nodes) []piece {
	if at.field == modificationsKey {
		return m.overrides(at, n)
	}
	rule := engineRule(at.field)
	if m.isOfClass(at, scene.ClassMonoBehaviour) {
		rule = scriptRule(at.field)
	}
	if rule.key != nil && !slices.ContainsFunc(n[:], func(list yaml.Node) bool { return indexItems(list, rule.key).repeats }) {
		return m.keyed(at, n, rule)
	}
	return m.aligned(at, n)
}

// items is one side's children by key.
type items struct {
	keys    []string
	byKey   map[string]yaml.Node
	gaps    map[string]string
	repeats bool
}

// indexItems numbers a key that repeats, as data does in old materials.
func indexItems(n yaml.Node, keyOf func(yaml.Node) string) items {
	all := items{byKey: map[string]yaml.Node{}, gaps: map[string]string{}}
	counts := map[string]int{}
	var above yaml.Node
	for child := range n.Children() {
		key := keyOf(child)
		if key == "data" && child.Get("first").Exists() {
			key = propertyName(child)
		}
		if counts[key]++; counts[key] > 1 {
			key, all.repeats = key+"#"+strconv.Itoa(counts[key]), true
		}
		all.keys, all.byKey[key], all.gaps[key], above = append(all.keys, key), child, gapBetween(above, child), child
	}
	return all
}

type itemSides [3]items

func indexSides(n nodes, keyOf func(yaml.Node) string) (sides itemSides) {
	for side, node := range n {
		sides[side] = indexItems(node, keyOf)
	}
	return sides
}

func (s *itemSides) at(key string) nodes {
	return nodes{s[Base].byKey[key], s[Ours].byKey[key], s[Theirs].byKey[key]}
}

func (s *itemSides) keys() [3][]string {
	return [3][]string{s[Base].keys, s[Ours].keys, s[Theirs].keys}
}

func (m *merger) keyed(at place, n nodes, rule listRule) (parts []piece) {
	sides := indexSides(n, rule.key)
	keys := sides.keys()
	if rule.ordered && reorderedDifferently(keys) {
		if m.decide(&dispute{kind: bothReordered, at: at, nodes: single(n)}).side() == Theirs {
			keys[Base] = keys[Ours]
		}
	}
	for _, key := range mergeOrder(keys, nil) {
		var part piece
		if item := sides.at(key); n[Ours].Kind() == yaml.Mapping {
			part = m.value(at.inField(key), item)
		} else {
			part = m.item(at, key, item)
		}
		part.gap = sides[Ours].gaps[key]
		parts = append(parts, part)
	}
	return parts
}

// item merges one item of a keyed list.
func (m *merger) item(list place, key string, n nodes) piece {
	if belongs, known := m.belongs(list, n); known {
		if !belongs {
			return piece{}
		}
		for _, side := range []Side{Ours, Theirs, Base} {
			if n[side].Exists() && (!n[Ours].Exists() || !n[Theirs].Exists()) {
				return pieceOf(n[side])
			}
		}
	}
	if m.isOfClass(list, scene.ClassAnimationClip) && strings.HasSuffix(list.field, "Curves") {
		return m.curve(list.inItem(key), n)
	}
	return m.value(list.inItem(key), n)
}
