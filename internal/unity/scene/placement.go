package scene

import "slices"

// Placement is what every instance overrides on its root's Transform, in Unity's order.
var Placement = []string{
	"m_LocalPosition.x", "m_LocalPosition.y", "m_LocalPosition.z",
	"m_LocalRotation.w", "m_LocalRotation.x", "m_LocalRotation.y", "m_LocalRotation.z",
	"m_LocalEulerAnglesHint.x", "m_LocalEulerAnglesHint.y", "m_LocalEulerAnglesHint.z",
}

// RectPlacement comes before that on a RectTransform; its last two come after the rotation.
var RectPlacement = []string{
	"m_Pivot.x", "m_Pivot.y", "m_AnchorMax.x", "m_AnchorMax.y", "m_AnchorMin.x", "m_AnchorMin.y", "m_SizeDelta.x", "m_SizeDelta.y",
	"m_AnchoredPosition.x", "m_AnchoredPosition.y",
}

// IsDefaultOverride reports whether the instance that the element is part of keeps that override whatever its value.
func (e *Element) IsDefaultOverride(property string) bool {
	switch root := e.Instance.Root; {
	case e == root.Element:
		return property == "m_Name"
	case e == root.Transform():
		return property == "m_RootOrder" || slices.Contains(Placement, property) || slices.Contains(RectPlacement, property)
	}
	return false
}
