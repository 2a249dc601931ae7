package edit

import (
	"slices"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// pattern is a copy of another value, such as a list's last item, that lends its form and must keep none of its content.
type pattern struct {
	inspector.Property
	isItem bool
}

// resetPatterns takes out of each pattern what the operation did not give.
func (a *assignment) resetPatterns() {
	for _, p := range a.patterns {
		var zeroed []string
		a.reset(p.Property, p.isItem, &zeroed)
		if len(zeroed) > 0 {
			a.warn("the defaults of %s are unknown, so these are 0 or empty: %s", p.Path, strings.Join(zeroed, ", "))
		}
	}
	a.patterns = nil
}

// reset reports whether the value should stay. Unity itself supplies a script's field that is left out,
// except in an instance, where a new item starts as a copy of the last.
func (a *assignment) reset(p inspector.Property, inItem bool, zeroed *[]string) (keep bool) {
	switch {
	case p.Key == inspector.VersionKey, isManaged(p) && a.given[p.Value] != notGiven:
	case a.given[p.Value] == notGiven:
		return a.resetWhole(p, inItem, zeroed)
	case p.Kind == scene.Array:
		for a.given[p.Value] == passedThrough && len(p.Children) > 0 && a.given[p.Children[len(p.Children)-1]] == notGiven {
			p.Children = p.Children[:len(p.Children)-1]
		}
		for i := range p.Children {
			a.reset(p.Part(i), true, zeroed)
		}
	case p.Kind == scene.Struct:
		var kept []*scene.Value
		for i, child := range p.Children {
			if a.reset(p.Part(i), inItem, zeroed) {
				kept = append(kept, child)
			}
		}
		p.Children = kept
	}
	return true
}

func (a *assignment) resetWhole(p inspector.Property, inItem bool, zeroed *[]string) (keep bool) {
	of := *p.Parent
	isPart := vectorParts(of) != nil
	isScripts := p.Element.Class == scene.ClassMonoBehaviour && of.Kind == scene.Struct && !isPart
	isAlone := !slices.ContainsFunc(of.Children, func(sibling *scene.Value) bool { return a.given[sibling] != notGiven })
	v, _ := p.New()
	switch {
	case of.Is(schema.Map):
		return false
	case v != nil:
		v.Key = p.Key
		*p.Value = *v
	case isPart && !inItem:
		p.Text = unknown
	case isScripts && !isAlone && (p.Element.Instance == nil || !inItem):
		return false
	case isManaged(p): // it is null by now
	default:
		clearValue(p.Value)
		*zeroed = append(*zeroed, p.Path)
	}
	return true
}

func clearValue(v *scene.Value) {
	switch {
	case v.Key == inspector.VersionKey:
	case v.Key == "rid" && v.Text == scene.NullRID:
	case v.Kind == scene.Struct:
		for _, field := range v.Children {
			clearValue(field)
		}
	case holdsNumber(v):
		v.Text = "0"
	default:
		*v = scene.Value{Key: v.Key, Kind: v.Kind}
	}
}
