package find

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// sighting records that something has been true at least once.
type sighting struct{ atomic.Bool }

func (s *sighting) note(isTrue bool) bool {
	if isTrue && !s.Load() {
		s.Store(true)
	}
	return isTrue
}

// suspicion is a name that the project doesn't define. It is a mistake unless some file has it all the same.
type suspicion struct {
	*term
	seen    *sighting
	explain func() error
}

func (s *Search) suspect(t *term, seen *sighting, explain func() error) {
	s.suspicions = append(s.suspicions, suspicion{t, seen, explain})
}

// mistake returns an error for a term that means nothing in the project, so that a typing error never passes for an empty answer.
// The other terms may have kept the search from all that a term fits, so it first searches again without them.
func (s *Search) mistake(ctx context.Context) error {
	for _, doubt := range s.suspicions {
		probe := &clause{}
		if probe.add(doubt.term, false); !doubt.seen.Load() {
			if err := s.probe(ctx, probe); err != nil || !doubt.seen.Load() {
				return cmp.Or(err, fmt.Errorf("%s: %w", doubt.word, doubt.explain()))
			}
		}
	}
	for _, t := range s.terms {
		if t.property == nil || t.property.understood.Load() {
			continue
		}
		if err := s.vetProperty(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

func (s *Search) probe(ctx context.Context, clauses ...*clause) error {
	other := &Search{lookups: s.lookups, terms: s.terms, clauses: clauses}
	_, err := other.search(ctx)
	return err
}

func (s *Search) vetProperty(ctx context.Context, t *term) error {
	var probes []*clause
	var types []string
	isExhausted := true // the search has already shown the term all that it could fit
	asFilter := *t
	asFilter.level = ofProperty
	for _, c := range s.clauses {
		if !slices.Contains(c.shown, t) && !slices.ContainsFunc(c.ofPart, func(cond condition) bool { return cond.term == t }) {
			continue
		}
		isExhausted = isExhausted && len(c.ofSubject) == 0 && len(c.types) <= 1 && len(c.ofPart) == 1 && t.level == ofProperty
		if len(c.types) == 0 {
			probes = append(probes, &clause{ofPart: []condition{{term: &asFilter}}})
		}
		for _, named := range c.types {
			probes, types = append(probes, &clause{types: []*term{named}, ofPart: []condition{{term: &asFilter}}}), append(types, named.value)
			s.tryOnNew(t, named.class)
		}
	}
	test := t.property
	if !isExhausted && !test.understood.Load() {
		if err := s.probe(ctx, probes...); err != nil {
			return err
		}
	}
	switch names := slices.Sorted(maps.Keys(test.names)); {
	case test.understood.Load():
		return nil
	case test.refusal != nil:
		return fmt.Errorf("%s: %w", t.word, test.refusal)
	case len(types) > 0 && len(names) == 0: // nothing is of that type, and its fields are unknown
		return nil
	case len(types) > 0:
		return fmt.Errorf("%s: %s has no property %q%s; another component's is written as Rigidbody.mass", t.word,
			prose.List(slices.Compact(types), 3), test.steps[0].Key, cmp.Or(offerFilters(t), nearest.Suggest(test.steps[0].Key, names)))
	default:
		return fmt.Errorf("%s: nothing has a property %q%s", t.word, test.steps[0].Key,
			cmp.Or(offerFilters(t), nearest.Offer(nearest.Names(test.steps[0].Key, names)), "; the other terms are "+strings.Join(filters, ": ")+":"))
	}
}

func offerFilters(t *term) string {
	if t.op != ":" || t.level == showOnly {
		return ""
	}
	alike := nearest.Names(t.key, filters[1:])
	if slices.Contains([]string{"type", "component", "class"}, strings.ToLower(t.key)) {
		alike = []string{"t"}
	}
	for i := range alike {
		alike[i] += ":" + t.value
	}
	return nearest.Offer(alike)
}

// tryOnNew applies a term to a new object of each class, of which the project may have none yet.
func (s *Search) tryOnNew(t *term, c *class) {
	if c == nil {
		return
	}
	for _, class := range append(slices.Clone(c.types), s.snapshot.Types().Class(scene.ClassGameObject)) {
		if class == nil || class.Kind != schema.Object || strings.HasSuffix(class.Name, "Importer") || len(c.types) == 0 {
			continue
		}
		file, _ := yaml.Parse("", fmt.Sprintf("%s--- !u!%d &1\nNew:\n  m_Name:\n", patch.Header, scene.ClassMonoBehaviour))
		asset, _ := s.snapshot.Build(file)
		e := asset.Element(1)
		e.Class, e.Type = class.ClassID, class.Name
		fields, _ := inspector.NewFields(class)
		whole := inspector.Of(s.snapshot, e, fields)
		whole.Type = class
		t.test(&part{Element: e, whole: &whole})
	}
}
