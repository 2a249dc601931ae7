package model

import (
	"cmp"
	"fmt"
	"strings"

	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/yaml"
)

// ValueText describes the saved value of a field's use, in a few words.
func (u Use) ValueText() string {
	const longest = 80
	switch n := u.Node; {
	case n.IsRef():
		return u.Element.Asset().Describe(n.Ref())
	case n.Kind() == yaml.Sequence:
		return prose.Count(n.Len(), "item")
	case n.Kind() == yaml.Mapping && !n.IsFlow():
		return prose.Count(n.Len(), "field")
	case n.Kind() == yaml.Mapping:
		return shortened(strings.Join(strings.Fields(n.Raw()), " "), longest)
	}
	return cmp.Or(shortened(u.Node.Text(), longest), "(empty)")
}

func shortened(text string, runes int) string {
	if short := fmt.Sprintf("%.*s", runes, text); short != text {
		return short + "..."
	}
	return text
}
