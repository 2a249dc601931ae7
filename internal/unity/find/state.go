package find

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/scene"
)

// States lists what may follow is:.
func States() []string { return slices.Sorted(maps.Keys(new(Search).states())) }

func (s *Search) stateTerm(typed string) (*term, error) {
	if t := s.states()[strings.ToLower(typed)]; t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("is: takes %s%s", strings.Join(States(), ", "), nearest.Offer(nearest.Names(typed, States())))
}

func (s *Search) states() map[string]*term {
	return map[string]*term{
		"active":    objectTerm(func(p *part) bool { return isActive(p.Owner) }),
		"root":      objectTerm(func(p *part) bool { return p.Owner.Parent == nil }),
		"leaf":      objectTerm(func(p *part) bool { return len(p.Owner.Children) == 0 }),
		"static":    objectTerm(func(p *part) bool { return strings.Trim(p.properties().Get("m_StaticEditorFlags").String(), "0") != "" }),
		"instance":  objectTerm(func(p *part) bool { return p.Instance != nil }).marked(placesAnything),
		"variant":   objectTerm(func(p *part) bool { return isPrefabRoot(p.Element) && p.Instance != nil }).marked(placesAnything),
		"enabled":   {level: ofProperty, test: enabled, importer: noImporter},
		"override":  {level: ofContent, test: overrides, importer: noImporter, marker: placesAnything},
		unusedState: fileTerm(func(path string) bool { return s.isUnused[path] }),
		"null":      {level: ofContent, test: s.nullReferences},
		"missing":   {level: ofContent, test: s.missingReferences},
	}
}

func (t *term) marked(m marker) *term {
	t.marker = m
	return t
}

// isActive is C#'s activeInHierarchy.
func isActive(o *scene.Object) bool { return o == nil || o.Active && isActive(o.Parent) }

func enabled(p *part) (verdict, Values) {
	if p.Owner == nil || p.IsObject() || p.properties().Get("m_Enabled") == nil {
		return inapplicable, nil
	}
	return verdictOf(p.properties().Get("m_Enabled").Text != "0"), nil
}

// overrides lists what the part's own file changes in a prefab instance, but for where the instance stands and what it is called.
func overrides(p *part) (verdict, Values) {
	var values Values
	if p.Owner == nil {
		return inapplicable, nil
	}
	if p.Added() && (p.IsObject() || p.Owner.Instance != nil) {
		values = append(values, Value{"added", "true"})
	}
	for _, o := range p.Overrides {
		if p.IsDefaultOverride(o.Property) {
			continue
		}
		if found := p.properties().At(o.Property); found.Value != nil {
			values = append(values, valueOf(found))
		} else {
			values = append(values, Value{shortPath(o.Property), o.Value})
		}
	}
	if p.Instance != nil && p.Instance.Root.Element == p.Element && len(p.Instance.Removed) > 0 {
		var removed []string
		for _, e := range p.Instance.Removed {
			object, component := e.Place()
			removed = append(removed, strings.TrimSpace(object+" "+component))
		}
		values = append(values, Value{"removed", strings.Join(removed, ", ")})
	}
	return verdictOf(len(values) > 0), values
}
