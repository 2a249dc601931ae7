package merge

import (
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// isDriven reports whether a component sets this field of a RectTransform, on both sides. Unity then saves
// either zeros or its last layout. A driver that only another file shows is not seen.
func (m *merger) isDriven(at place, n yaml.Node) bool {
	if !slices.Contains([]string{"m_AnchorMin", "m_AnchorMax", "m_AnchoredPosition", "m_SizeDelta", "m_Pivot", "m_LocalScale", "m_LocalPosition"}, at.field) {
		return false
	}
	seen := false
	for _, side := range bothSides {
		v := m.sides[side]
		if doc := v.byID[at.doc]; doc != nil {
			if seen = true; !v.drives(doc, n, at.field) {
				return false
			}
		}
	}
	return seen
}

func (v *version) drives(doc *yaml.Document, n yaml.Node, field string) bool {
	const classCanvas, worldSpace = 223, "2"
	if doc.Class == scene.ClassPrefabInstance {
		return isOverride(n) && overridesRoot(doc, n) && isAnchoredByLayout(doc, n) && v.layoutGroupDrives(v.local(parentField(doc)), field)
	}
	if doc.Class != scene.ClassRectTransform {
		return false
	}
	parent := v.local(parentField(doc))
	for _, c := range v.componentsBeside(doc) {
		switch script := scriptOf(c); {
		case c.Class == classCanvas && parent == nil && c.Body.Get("m_RenderMode").Raw() != worldSpace:
			return true
		case c.Body.Get("m_Enabled").Raw() == "0":
		case script == "ContentSizeFitter" && field == "m_SizeDelta" && !isBlank(c.Body.Get("m_HorizontalFit")) && !isBlank(c.Body.Get("m_VerticalFit")):
			return true
		case script == "LayoutElement" && c.Body.Get("m_IgnoreLayout").Raw() == "1":
			return false
		}
	}
	return v.layoutGroupDrives(parent, field)
}

func (v *version) layoutGroupDrives(parent *yaml.Document, field string) bool {
	for _, c := range v.componentsBeside(parent) {
		script := scriptOf(c)
		if !strings.HasSuffix(script, "LayoutGroup") || c.Body.Get("m_Enabled").Raw() != "1" {
			continue
		}
		controlsSize := script == "GridLayoutGroup" || c.Body.Get("m_ChildControlWidth").Raw() == "1" && c.Body.Get("m_ChildControlHeight").Raw() == "1"
		return strings.HasPrefix(field, "m_Anchor") || field == "m_SizeDelta" && controlsSize
	}
	return false
}

// overridesRoot tells the root's RectTransform by its pivot and rotation, which Unity always saves for that one.
func overridesRoot(instance *yaml.Document, override yaml.Node) bool {
	target, found := refKey(override.Get("target")), 0
	for item := range scene.Modification(instance, modificationsKey).Children() {
		if key := overrideKey(item); key == target+" m_Pivot.x" || key == target+" m_LocalRotation.w" {
			found++
		}
	}
	return found == 2
}

// isAnchoredByLayout tells an instance that a layout group has placed from one whose prefab ignores layouts.
func isAnchoredByLayout(instance *yaml.Document, override yaml.Node) bool {
	target, anchors := refKey(override.Get("target"))+" m_Anchor", map[string]string{}
	for item := range scene.Modification(instance, modificationsKey).Children() {
		if part, isAnchor := strings.CutPrefix(overrideKey(item), target); isAnchor {
			anchors[part] = item.Get("value").Text()
		}
	}
	return anchors["Min.x"] == "0" && anchors["Max.x"] == "0" && anchors["Min.y"] == anchors["Max.y"]
}

func (v *version) componentsBeside(transform *yaml.Document) (components []*yaml.Document) {
	if transform == nil {
		return nil
	}
	if object := v.local(transform.Body.Get("m_GameObject")); object != nil {
		for item := range object.Body.Get("m_Component").Children() {
			if c := v.local(item.At(0)); c != nil {
				components = append(components, c)
			}
		}
	}
	return components
}

func scriptOf(doc *yaml.Document) string { return scene.KnownScript(doc.Body.Get("m_Script").Ref()) }
