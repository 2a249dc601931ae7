package find

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/importer"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// A value is cut beyond these; show prints the whole.
const (
	maxValueRunes = 200
	maxValueItems = 12
)

// Value is a property that a query names, in the Inspector's words.
type Value struct{ Property, Text string }

// Values are in the order of the query.
type Values []Value

// with adds those of properties that are not there yet.
func (values Values) with(more Values) Values {
	if len(values) == 0 {
		return more
	}
	for _, v := range more {
		if !slices.ContainsFunc(values, func(old Value) bool { return old.Property == v.Property }) {
			values = append(values, v)
		}
	}
	return values
}

// MarshalJSON writes an object.
func (values Values) MarshalJSON() ([]byte, error) {
	byProperty := make(map[string]string, len(values))
	for _, v := range values {
		byProperty[v.Property] = v.Text
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(byProperty)
	return out.Bytes(), err
}

func valueOf(p inspector.Property) Value { return Value{nameOf(p), shortened(textOf(p))} }

// nameOf is the saved path, or the name by which show lists an importer's setting or a material's property.
func nameOf(p inspector.Property) string {
	if project.IsMeta(p.Element.Asset().Path) && p.Value != nil && p.Key != "" {
		if name := (importer.Settings{Property: p.Whole()}).NameOf(p); name != "" {
			return name
		}
	}
	if strings.HasPrefix(p.Path, "m_SavedProperties.") {
		for _, shaded := range p.Whole().ShaderProperties() {
			if rest, ok := strings.CutPrefix(p.Path, shaded.Path); ok && (rest == "" || rest[0] == '.') {
				return shaded.Name + strings.TrimSuffix(rest, ".m_Texture")
			}
		}
	}
	return shortPath(p.Path)
}

func shortPath(path string) string { return strings.ReplaceAll(path, ".Array.data[", "[") }

func textOf(p inspector.Property) string {
	if p.Value == nil {
		return "(unknown)"
	}
	return oneLine(p.Element.Asset(), p.InWords(maxValueItems))
}

func oneLine(asset *scene.Asset, v *scene.Value) string {
	switch {
	case v.Kind == scene.Reference, importer.IsNone(v):
		return asset.Describe(v.Ref)
	case v.Kind == scene.Text:
		return v.Text
	case v.Get("m_PersistentCalls") != nil:
		return asset.DescribeListeners(v.Listeners())
	}
	var parts []string
	for i, child := range v.Children {
		if i == maxValueItems {
			parts = append(parts, fmt.Sprintf("%s %d more", inspector.Ellipsis, len(v.Children)-i))
			break
		}
		text := oneLine(asset, child)
		if child.Kind == scene.Text {
			text = inspector.Quoted(text)
		}
		if child.Key != inspector.VersionKey {
			parts = append(parts, strings.TrimPrefix(child.Key+": ", ": ")+text)
		}
	}
	if v.Kind == scene.Array {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func shortened(text string) string {
	if short := fmt.Sprintf("%.*s", maxValueRunes, text); len(short) < len(text) {
		return short + inspector.Ellipsis
	}
	return text
}

func formatID(id int64) string { return strconv.FormatInt(id, 10) }
