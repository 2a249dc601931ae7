package inspector

import (
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

const extentKey = "m_Extent"

var byteType = &schema.Type{Kind: schema.Integer, Name: "byte", Bits: 8}

// Derived is a part that C# has and that no file does: a channel of a Color32, or the size of a Bounds.
// Its Value is a copy, and is empty where it can't be worked out.
type Derived struct {
	Property
	SavedPath string // of the field that holds it
}

// Derived returns the part of that kind that a typed name means.
func (p Property) Derived(typed string) (d Derived, found bool) {
	name := strings.ToLower(typed)
	switch channel := slices.Index(channels[:], name); {
	case channel >= 0 && isColor32(p):
		d = Derived{p.below(name), p.below("rgba").Path}
		d.Type, d.Value = byteType, &scene.Value{Key: name}
		if rgba, ok := bytesOf(p); ok {
			d.Text = strconv.Itoa(int(rgba[channel]))
		}
	case name == "size" && p.IsEngine("Bounds"):
		extent := p.Child(extentKey)
		d = Derived{p.below(name), extent.Path}
		d.Type, d.Value = extent.Type, &scene.Value{Key: name, Kind: scene.Struct}
		for _, axis := range axes[:3] {
			d.Children = append(d.Children, &scene.Value{Key: axis, Text: scaled(extent.Get(axis).String(), 2)})
		}
	default:
		return d, false
	}
	return d, true
}

// Input returns what gives the parent the part's numbers, and leaves alone the ones that it lacks.
func (d Derived) Input() Input {
	if d.Kind == scene.Text {
		return Members(number(d.Text).As(d.Key))
	}
	extent := Members()
	for _, axis := range d.Children {
		if half := scaled(axis.Text, 0.5); half != "" {
			extent.Children = append(extent.Children, number(half).As(axis.Key))
		}
	}
	return Members(extent.As(extentKey))
}

// scaled is "" for a text that is no number.
func scaled(text string, factor float64) string {
	if n, isFinite := parseFinite(text); isFinite {
		return strconv.FormatFloat(n*factor, 'f', -1, 32)
	}
	if IsNumber(text) {
		return text
	}
	return ""
}
