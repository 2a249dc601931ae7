package scene

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/yaml"
)

// bookkeeping is what the Inspector hides, and the hierarchy already says.
var bookkeeping = []string{
	"m_ObjectHideFlags", "m_EditorHideFlags", "m_EditorClassIdentifier", "serializedVersion", "m_Icon",
	"m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset", "m_PrefabParentObject", "m_PrefabInternal",
	"m_GameObject", "m_Component", "m_Father", "m_RootOrder",
}

// IsBookkeeping reports whether a field of the struct is one that only Unity has use for.
func (v *Value) IsBookkeeping(field *Value) bool {
	return slices.Contains(bookkeeping, field.Key) || (field.Key == "m_Children" && v.Get("m_Father") != nil) ||
		(field.Key == "m_Name" && field.Text == "" && v.Get("m_Script") != nil)
}

// Names returns what a loosely typed property may mean: a struct's fields but for the bookkeeping, and a material's properties.
func (v *Value) Names() (names []string) {
	for _, field := range v.Children {
		if v.Kind == Struct && !v.IsBookkeeping(field) {
			names = append(names, field.Key)
		}
	}
	for _, p := range v.ShaderProperties() {
		names = append(names, p.Name)
	}
	return names
}

// NoPropertyError says that a struct lacks a field.
type NoPropertyError struct {
	In, Key string
	Names   []string
}

func (e *NoPropertyError) Error() string {
	return fmt.Sprintf("%s has no property %q%s", e.In, e.Key, nearest.Suggest(e.Key, e.Names))
}

// String is the step's part of a path, as Unity spells it.
func (s Step) String() string {
	switch s.Kind {
	case Item:
		return yaml.ItemPath(s.Index)
	case Size:
		return "Array.size"
	case Managed:
		return "managedReferences[" + s.Key + "]"
	}
	return s.Key
}

// OfferProperties words the properties of an object's elements that are like a typed one, as the end of an error.
func OfferProperties(typed string, elements []*Element, namesOf func(*Element) []string) string {
	const most = 4
	var all, offers []string
	names := make([][]string, len(elements))
	for i, e := range elements {
		names[i] = namesOf(e)
		all = append(all, names[i]...)
	}
	key := ParsePath(typed)[0].Key
	for _, name := range nearest.Names(key, all) {
		for i, e := range elements {
			offer := fmt.Sprintf(`"property": %q`, name+strings.TrimPrefix(typed, key))
			if !e.IsObject() {
				offer = fmt.Sprintf(`"component": %q, %s`, e.Label(), offer)
			}
			if slices.Contains(names[i], name) && !slices.Contains(offers, offer) {
				offers = append(offers, offer)
			}
		}
	}
	if len(offers) == 0 {
		return ""
	}
	return "; use " + strings.Join(offers[:min(len(offers), most)], " or ")
}
