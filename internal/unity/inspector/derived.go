package inspector

import (
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

const (
	extentKey      = "m_Extent"
	constraintsKey = "m_Constraints"
	blendCurveKey  = "panLevelCustomCurve"
)

var (
	byteType     = &schema.Type{Kind: schema.Integer, Name: "byte", Bits: 8}
	sliderType   = &schema.Type{Kind: schema.Float, Name: "float", Bits: 32}
	checkBoxType = &schema.Type{Kind: schema.Bool, Name: "bool", Bits: 8}
)

// Derived is a part that C# has and that no file does: a channel of a Color32, the size of a Bounds, a rigidbody's freezeRotation,
// or an AudioSource's spatialBlend. Its Value is a copy, and is empty where it can't be worked out.
type Derived struct {
	Property
	SavedPath string // of the field that holds it

	flags Property // the field of which a check box is a part
	mask  uint64   // its bits there
}

// Derived returns the part of that kind that a typed name means.
func (p Property) Derived(typed string) (d Derived, found bool) {
	name := strings.ToLower(typed)
	switch channel := slices.Index(channels[:], name); {
	case channel >= 0 && isColor32(p):
		d = Derived{Property: p.below(name), SavedPath: p.below("rgba").Path}
		d.Type, d.Value = byteType, &scene.Value{Key: name}
		if rgba, ok := bytesOf(p); ok {
			d.Text = strconv.Itoa(int(rgba[channel]))
		}
	case name == "size" && p.IsEngine("Bounds"):
		extent := p.Child(extentKey)
		d = Derived{Property: p.below(name), SavedPath: extent.Path}
		d.Type, d.Value = extent.Type, &scene.Value{Key: name, Kind: scene.Struct}
		for _, axis := range axes[:3] {
			d.Children = append(d.Children, &scene.Value{Key: axis, Text: scaled(extent.Get(axis).String(), 2)})
		}
	case p.IsEngine("Rigidbody") || p.IsEngine("Rigidbody2D"):
		return p.constraint(typed)
	case p.IsEngine("AudioSource") && len(nearest.Same(typed, []string{"spatialBlend"})) > 0:
		d = Derived{Property: p.below(typed), SavedPath: p.below(blendCurveKey).Path}
		d.Type, d.Value = sliderType, &scene.Value{Key: typed}
		if keys := p.Get(blendCurveKey).Get("m_Curve"); keys != nil && len(keys.Children) == 1 {
			d.Text = keys.Children[0].Get("value").String()
		}
	default:
		return d, false
	}
	return d, true
}

// HasDerived reports whether Derived finds a part.
func (p Property) HasDerived(typed string) bool {
	_, found := p.Derived(typed)
	return found
}

// constraint returns one of the check boxes under a rigidbody's Constraints.
func (p Property) constraint(typed string) (d Derived, found bool) {
	saved := p.Child(constraintsKey)
	if saved.Value == nil || saved.Type == nil {
		return d, false
	}
	for _, member := range saved.Type.Members {
		if member.Value != 0 && len(nearest.Same(typed, []string{member.Name})) > 0 {
			d = Derived{Property: p.below(typed), SavedPath: saved.Path, flags: saved, mask: bitsOf(saved.Type, member)}
			d.Type, d.Value = checkBoxType, &scene.Value{Key: typed, Text: "0"}
			if flags, _ := ParseWhole(saved.Type, saved.Text); flags&d.mask == d.mask {
				d.Text = "1"
			}
			return d, true
		}
	}
	return d, false
}

// Input returns what gives the parent the part's numbers, and leaves alone the ones that it lacks.
func (d Derived) Input() Input {
	if d.mask != 0 {
		flags, _ := ParseWhole(d.flags.Type, d.flags.Text) // as it is now, since one operation may set several
		if flags &^= d.mask; d.Text == "1" {
			flags |= d.mask
		}
		return Members(number(strconv.FormatUint(flags, 10)).As(constraintsKey))
	}
	if d.SavedPath == blendCurveKey { // the slider stands for a curve of one key
		key := Members(number("0").As("time"), number(d.Text).As("value"))
		return Members(Input{Key: blendCurveKey, Kind: List, Children: []Input{key}})
	}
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
