package merge

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Noise is what Unity changes by itself when it saves. It gives way to the other side's change, and is never a conflict.

const (
	rotationKey  = "m_LocalRotation"
	eulerHintKey = "m_LocalEulerAnglesHint"
)

// isNoise reports whether any value at a place is Unity's own doing.
func (m *merger) isNoise(at place, n yaml.Node) bool {
	outermost, _, _ := strings.Cut(at.field, ".") // an override's property may be a path
	return isGenerated(outermost, n) || isGenerated(at.field[strings.LastIndexByte(at.field, '.')+1:], n) || strings.Contains(at.path, ".m_textInfo.") ||
		at.field == eulerHintKey || m.isDriven(at, n)
}

// withoutNoise returns the side to take, if at most one has made a change of its own.
func (m *merger) withoutNoise(at place, n nodes) (Side, bool) {
	return m.severalWithoutNoise(at, single(n))
}

func single(n nodes) (items [3][]yaml.Node) {
	for side, node := range n {
		if node.Exists() {
			items[side] = []yaml.Node{node}
		}
	}
	return items
}

func (m *merger) severalWithoutNoise(at place, items [3][]yaml.Node) (Side, bool) {
	if side, oneSided := unchallenged(items, func(a, b []yaml.Node) bool { return slices.EqualFunc(a, b, same) }); oneSided {
		return side, true
	}
	if at.field == eulerHintKey {
		return m.sideOfRotation(at), true
	}
	ourEdit, theirEdit := !m.allResaved(at, items[Base], items[Ours]), !m.allResaved(at, items[Base], items[Theirs])
	switch {
	case !ourEdit && !theirEdit && len(items[Base]) > 0 && len(items[Theirs]) == 0: // a removal wins over noise
		return Theirs, true
	case !theirEdit:
		return Ours, true
	case !ourEdit:
		return Theirs, true
	}
	return Ours, m.allResaved(at, items[Ours], items[Theirs]) && m.allResaved(at, items[Theirs], items[Ours])
}

// sideOfRotation tells whose Euler angles belong to the merged rotation, which every version of Unity writes before them.
func (m *merger) sideOfRotation(hint place) Side {
	rotation := place{hint.doc, strings.Replace(hint.path, eulerHintKey, rotationKey, 1), rotationKey}
	if d := m.disputes[m.idOf(rotation, bothChanged)]; d != nil {
		return d.choice.side()
	}
	var rotations [3][]yaml.Node
	for side, doc := range m.versionsOf(hint.doc) {
		switch {
		case doc == nil:
		case doc.Class != scene.ClassPrefabInstance:
			rotations[side] = []yaml.Node{doc.Body.Get(rotationKey)}
		default:
			for item := range scene.Modification(doc, modificationsKey).Children() {
				if strings.HasSuffix(rotation.path, "["+wholeValue(overrideKey(item))+"]") {
					rotations[side] = append(rotations[side], item)
				}
			}
		}
	}
	if m.allResaved(rotation, rotations[Base], rotations[Ours]) && !m.allResaved(rotation, rotations[Base], rotations[Theirs]) {
		return Theirs
	}
	return Ours
}

// allResaved is resaved for the items of a stretch or the overrides of a value. With none before, a field may be new.
func (m *merger) allResaved(at place, was, now []yaml.Node) bool {
	all := slices.Concat(was, now)
	switch {
	case !slices.ContainsFunc(all, func(n yaml.Node) bool { return !m.isNoise(at, n) }):
		return true
	case isOverride(all[0]) && len(was) != len(now):
		return m.overridesResaved(at, was, now)
	case len(was) == 0 && len(now) == 1 && now[0].Key() != "" && !strings.HasSuffix(at.path, "]"):
		return isUnassigned(now[0])
	case len(was) != len(now):
		return false
	}
	for i := range was {
		if !m.resaved(at, was[i], now[i]) {
			return false
		}
	}
	return true
}

// overridesResaved allows for overrides of generated fields among those of an array's items.
func (m *merger) overridesResaved(at place, was, now []yaml.Node) bool {
	own := func(items []yaml.Node) []yaml.Node {
		return slices.DeleteFunc(slices.Clone(items), func(item yaml.Node) bool { return m.isNoise(place{at.doc, "", propertyOf(item)}, item) })
	}
	return slices.EqualFunc(own(was), own(now), func(a, b yaml.Node) bool { return m.resaved(at, a, b) })
}

// resaved reports whether Unity could have made now from was with no one's edit.
func (m *merger) resaved(at place, was, now yaml.Node) bool {
	switch {
	case same(was, now), m.isHierarchyList(at):
		return true
	case !was.Exists() || !now.Exists():
		return false
	case m.isNoise(at, was) && m.isNoise(at, now):
		return true
	case at.field == modificationsKey:
		for group, items := range groupOverrides(nodes{was, now, was}).members() {
			if !m.allResaved(overridePlace(at, group), items[Base], items[Ours]) {
				return false
			}
		}
		return true
	case isOverride(was) && isOverride(now):
		return overrideKey(was) == overrideKey(now) && m.resaved(at, overrideValue(was), overrideValue(now))
	case was.IsRef():
		ref := was.Ref() // Unity clears a reference to what has been deleted
		return isBlank(now) && ref.IsLocal() && !m.sides[Ours].has(ref.ID) && !m.sides[Theirs].has(ref.ID)
	case was.Kind() != now.Kind():
		return isBlank(was) && isBlank(now)
	case now.Kind() == yaml.Scalar:
		return isJitter(at.field, was.Text(), now.Text())
	case now.Kind() == yaml.Sequence:
		return m.allResaved(at.inItem(""), childrenOf(was), childrenOf(now))
	}
	return m.fieldsResaved(at, was, now)
}

// fieldsResaved lets fields go, as they do when a script loses them, and lets them come if nobody can have set them.
func (m *merger) fieldsResaved(at place, was, now yaml.Node) bool {
	for field := range now.Children() {
		inner := at.inField(field.Key())
		if now.IsFlow() {
			inner.field = at.field // an axis is judged as its vector
		}
		if old := was.Get(field.Key()); old.Exists() {
			if !m.resaved(inner, old, field) {
				return false
			}
		} else if !isBlank(field) && !m.isNoise(inner, field) && !isUnitys(now.Document()) {
			return false
		}
	}
	return true
}

// isUnitys is true of an engine's or a package's component, which gains fields only from an upgrade.
func isUnitys(doc *yaml.Document) bool {
	const classMixerSnapshot = 245
	if doc.Class == scene.ClassMonoBehaviour {
		return scene.KnownScript(doc.Body.Get("m_Script").Ref()) != ""
	}
	return !slices.Contains([]int{scene.ClassMaterial, classMixerSnapshot, classOfMeta}, doc.Class) // their keys are people's work too
}

// isBlank is true of zeros, empty texts and lists, null references, and what holds nothing else.
func isBlank(n yaml.Node) bool {
	switch {
	case n.IsRef():
		return n.Ref().IsNull()
	case n.Kind() == yaml.Scalar:
		return n.Text() == "" || n.Text() == "0"
	case n.Kind() == yaml.Sequence:
		return n.Len() == 0
	}
	return !slices.ContainsFunc(childrenOf(n), func(field yaml.Node) bool { return !isGenerated(field.Key(), field) && !isBlank(field) })
}

// isUnassigned is true of a new field that is certainly as Unity made it. A zero may be someone's choice against an initialiser.
func isUnassigned(n yaml.Node) bool {
	switch {
	case n.IsRef(), n.Kind() == yaml.Sequence:
		return isBlank(n)
	case n.Kind() == yaml.Scalar:
		return isGenerated(n.Key(), n)
	}
	return !slices.ContainsFunc(childrenOf(n), func(field yaml.Node) bool { return !isUnassigned(field) })
}

// isJitter is true of two floats that differ only by rounding. What is worked out from a world position carries
// the error of that larger number.
func isJitter(field, a, b string) bool {
	const floatDigits = 7 // a shorter number is one that somebody typed
	x, errX := strconv.ParseFloat(a, 32)
	y, errY := strconv.ParseFloat(b, 32)
	isRounded := func(text string) bool { return text == "-0" || len(text) >= floatDigits && strings.Contains(text, ".") }
	if errX != nil || errY != nil || !isRounded(a) && !isRounded(b) {
		return false
	}
	if !strings.HasPrefix(field, "m_") { // a script's number may be a double, such as a longitude
		return x == y && max(len(a), len(b)) <= len("-0.100000001") && math.Abs(x) < 1
	}
	tolerance := 1e-6 * max(math.Abs(x), math.Abs(y))
	switch field {
	case "m_AnchoredPosition", "m_SizeDelta":
		tolerance = max(tolerance, 1e-3)
	case "m_LocalPosition", "m_LocalScale", rotationKey, "m_Center", "m_Size", "m_AnchorMin", "m_AnchorMax", "m_Pivot":
		tolerance = max(tolerance, 1e-5)
	}
	return math.Abs(x-y) <= tolerance
}
