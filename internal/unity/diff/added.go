package diff

import (
	"slices"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
)

const (
	maxStartingValues = 8  // of those that nobody is known to have given
	maxGivenValues    = 32 // of an object and all below it
)

// startingValues spares a second look at what was added: where an object stands, and what was set on it and below it.
func (a Asset) startingValues(e *scene.Element) string {
	l := valueList{Asset: a, ofObject: e.IsObject()}
	if !e.IsObject() {
		l.add(e, true)
		return l.String()
	}
	for o := range e.Owner.Walk() {
		if a.Given != nil && o != e.Owner && o.Instance != nil && o.Instance.Root == o {
			l.addGiven(strings.TrimPrefix(o.Path(), e.Owner.Path()+"/") + " m_SourcePrefab " + o.Instance.Path)
		}
		for _, part := range append([]*scene.Element{o.Element}, o.Components...) {
			start := len(l.values)
			l.add(part, !part.IsObject() && (o == e.Owner || o.Instance != nil && o.Instance == e.Instance))
			for i := start; i < len(l.values) && o != e.Owner; i++ {
				l.values[i] = strings.TrimPrefix(o.Path(), e.Owner.Path()+"/") + " " + l.values[i]
			}
		}
	}
	return l.String()
}

type valueList struct {
	Asset
	ofObject       bool
	values         []string
	given, guessed int
}

func (l *valueList) String() string {
	if l.given > maxGivenValues || l.guessed > maxStartingValues {
		return strings.Join(append(l.values, ellipsis), ", ")
	}
	return strings.Join(l.values, ", ")
}

// add lists the values that an element was given, and with guess those that look as if they were set.
func (l *valueList) add(e *scene.Element, guess bool) {
	guess = guess && (len(e.Overrides) > 0 || e.Instance == nil && (e.IsTransform() || e.Class == scene.ClassMonoBehaviour))
	if !guess && len(l.Given[e.ID]) == 0 {
		return
	}
	whole := inspector.Of(l.Project, e, e.Properties())
	for i, field := range whole.Children {
		if whole.IsBookkeeping(field) || field.Key == "m_Name" || e.IsTransform() && field.Key == inspector.EulerHintKey {
			continue
		}
		given := partsGiven(whole.Part(i), l.Given[e.ID])
		for _, p := range given {
			l.addGiven(l.qualifier(e, field.Key) + startingValue(p))
		}
		if len(given) == 0 && guess && wasSet(e, field) {
			if l.guessed++; l.guessed <= maxStartingValues {
				l.values = append(l.values, startingValue(whole.Part(i)))
			}
		}
	}
}

// qualifier names the component if the list is of a whole object, and another of its components has that field too.
func (l *valueList) qualifier(e *scene.Element, key string) string {
	if l.ofObject && slices.ContainsFunc(e.Owner.Components, func(c *scene.Element) bool { return c != e && c.Doc != nil && c.Doc.Body.Get(key).Exists() }) {
		return e.Label() + "."
	}
	return ""
}

func (l *valueList) addGiven(value string) {
	if l.given++; l.given <= maxGivenValues {
		l.values = append(l.values, value)
	}
}

// partsGiven returns the property if one of the paths leads into it; of a large struct, only the parts into which they lead.
func partsGiven(p inspector.Property, paths []string) (parts []inspector.Property) {
	const mostOfAVector = 4
	if !slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(path+".", p.Path+".") }) {
		return nil
	}
	if p.Kind != scene.Struct || len(p.Children) <= mostOfAVector || p.Words() != "" {
		return []inspector.Property{p}
	}
	for i := range p.Children {
		parts = append(parts, partsGiven(p.Part(i), paths)...)
	}
	return parts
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

func startingValue(p inspector.Property) string {
	asset := p.Element.Asset()
	if listeners := p.Listeners(); len(listeners) > 0 {
		return p.Path + " " + asset.DescribeListeners(listeners)
	}
	return p.Path + " " + literal(describe(asset, Change{}, p.InWords(summaryBytes)), 0)
}
