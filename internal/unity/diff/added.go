package diff

import (
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
)

const maxStartingValues = 8

// startingValues spares a second look at what was added: where an object stands, and what was set on it.
func startingValues(e *scene.Element) string {
	elements := []*scene.Element{e}
	if e.IsObject() {
		elements = nil
		for o := range e.Owner.Walk() {
			if o == e.Owner || o.Instance != nil && o.Instance == e.Instance {
				elements = append(elements, o.Components...)
			}
		}
	}
	var values []string
	for _, c := range elements {
		if c.Instance != nil && len(c.Overrides) == 0 || c.Instance == nil && !c.IsTransform() && c.Class != scene.ClassMonoBehaviour {
			continue
		}
		properties := c.Properties()
		for _, field := range properties.Children {
			if len(values) == maxStartingValues {
				return strings.Join(append(values, ellipsis), ", ")
			}
			if !properties.IsBookkeeping(field) && wasSet(c, field) {
				values = append(values, field.Key+" "+startingValue(c.Asset(), field))
			}
		}
	}
	return strings.Join(values, ", ")
}

func wasSet(e *scene.Element, field *scene.Value) bool {
	switch {
	case e.IsTransform():
		return field.Key == "m_LocalPosition" && slices.ContainsFunc(field.Children, func(axis *scene.Value) bool { return axis.Text != "0" })
	case e.Instance != nil:
		return field.Changed()
	}
	return !strings.HasPrefix(field.Key, "m_") // the rest are Unity's, and mostly at their defaults
}

func startingValue(asset *scene.Asset, field *scene.Value) string {
	if listeners := field.Listeners(); len(listeners) > 0 {
		return asset.DescribeListeners(listeners)
	}
	return literal(describe(asset, Change{}, field), 0)
}
