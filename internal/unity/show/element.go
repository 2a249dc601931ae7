package show

import (
	"fmt"
	"math"
	"slices"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
)

const (
	unsavedMark    = " (unsaved)"
	unknownDefault = "(its initialiser can't be worked out)"
)

// mostAskedFor are the fields of Unity's own classes that show even at their defaults.
var mostAskedFor = []string{
	"m_Name", "m_IsActive", "m_Layer", "m_TagString", "m_Enabled",
	"m_LocalPosition", "m_LocalRotation", "m_LocalScale", "m_AnchoredPosition", "m_SizeDelta",
	"m_Mass", "m_UseGravity", "m_GravityScale", "m_IsKinematic", "m_BodyType", "m_IsTrigger", "m_Size", "m_Radius", "m_Height",
	"m_Mesh", "m_Materials", "m_Sprite", "m_Color", "m_Type", "m_Intensity", "field of view", "m_audioClip", "m_Volume", "m_Controller",
	"m_Text", "m_text", "m_Interactable", "m_OnClick", "m_Value", "m_IsOn", "tags", "m_Scenes", "m_Gravity",
}

// visible returns an element's properties without the bookkeeping.
func visible(properties *scene.Value) *scene.Value {
	properties.Children = slices.DeleteFunc(slices.Clone(properties.Children), func(field *scene.Value) bool { return isHidden(properties, field) })
	return properties
}

func isHidden(properties, field *scene.Value) bool {
	return properties.IsBookkeeping(field) || field.Key == "m_Name" && field.Text == ""
}

// element lists the saved properties and then the unsaved ones. Unless a component was asked for, it only counts those at their defaults.
func (v *view) element(e *scene.Element) {
	whole := inspector.Of(v.snapshot, e, e.Properties())
	if names, s := v.leftOvers(whole); s != nil {
		v.leftOver = names
		defer v.material(whole, s)
	}
	var saved []inspector.Property
	for i, field := range whole.Children {
		if !isHidden(whole.Value, field) && field != whole.Registry().Value { // its objects stand in their fields
			saved = append(saved, whole.Part(i))
		}
	}
	unsaved := whole.Unsaved()
	all := len(saved) + len(unsaved)
	if !v.All && v.Component == "" {
		saved, unsaved = slices.DeleteFunc(saved, v.mayFold), slices.DeleteFunc(unsaved, v.mayFold)
	}
	for _, p := range saved {
		v.property(p.Key, p, false)
	}
	for _, p := range unsaved {
		v.hasUnsaved = true
		v.property(p.Field.Name+unsavedMark, p, false)
	}
	if folded := all - len(saved) - len(unsaved); folded > 0 {
		v.hasDefaults = true
		v.add(1, fmt.Sprintf("(%d more at default)", folded))
	}
}

// mayFold is false of every field of the project's own scripts.
func (v *view) mayFold(p inspector.Property) bool {
	if p.Field == nil || slices.Contains(mostAskedFor, p.Field.Name) || p.Listing() != nil {
		return false
	}
	if script, _ := v.snapshot.Entry(p.Field.File); p.Scripted && script.Own {
		return false
	}
	return p.Value == nil || !p.Changed() && p.IsDefault()
}

func (v *view) property(name string, p inspector.Property, asked bool) {
	// A page holds fewer lines than this, and of a longer list only a material's properties aren't cut.
	mostItems := 1000
	if asked || v.All {
		mostItems = math.MaxInt
	}
	switch listing := p.Listing(); {
	case v.full():
	case listing != nil:
		v.add(1, name+":")
		for _, line := range listing {
			v.add(2, line)
		}
	case p.Value == nil:
		v.add(1, name+": "+unknownDefault)
	default:
		v.value(name, p.InWords(mostItems), 1, asked)
	}
}
