package inspector

import (
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/scene"
)

// The marks of an alias in the tables that leads into its field.
const (
	inlined   = "*"   // the field's own fields go by their names, as a Text's fontSize does
	firstItem = "[0]" // after a name for a list's first item, as in material[0]
)

// Shortcut returns the two steps to what C# and the Inspector offer as a struct's own, though it is saved inside
// one of its fields. It is nil if the typed name means no such thing, or a field of the struct.
func (p Property) Shortcut(typed string) []scene.Step {
	if name, _, err := p.Name(typed); name != "" || err != nil {
		return nil
	}
	for _, name := range p.Names() {
		f := fieldOf(p.Type, name)
		if f == nil {
			continue
		}
		if slices.ContainsFunc(f.Aliases, func(alias string) bool { return namesFirstItem(typed, alias) }) {
			return []scene.Step{{Key: name}, {Kind: scene.Item}}
		}
		if slices.Contains(f.Aliases, inlined) {
			if inner, _, _ := p.Child(name).Name(typed); inner != "" {
				return []scene.Step{{Key: name}, {Key: inner}}
			}
		}
	}
	return nil
}

// IsInlined reports whether the property's fields pass for those of its parent.
func (p Property) IsInlined() bool {
	return p.Field != nil && slices.Contains(p.Field.Aliases, inlined)
}

func namesFirstItem(typed, alias string) bool {
	name, isItem := strings.CutSuffix(alias, firstItem)
	return isItem && len(nearest.Same(typed, []string{name})) > 0
}
