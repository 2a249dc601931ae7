package find

import (
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
)

// MatchesElsewhere reports whether an element of an instance, or a component of it, would match but for the terms
// that pick the file or the prefab in which to look. Whoever changes a prefab that was picked so means its instances too.
func (s *Search) MatchesElsewhere(e *scene.Element) (matches bool) {
	subject := (&subject{snapshot: s.snapshot}).load(e)
	for _, c := range s.clauses {
		relaxed := *c
		relaxed.ofSubject = slices.DeleteFunc(slices.Clone(c.ofSubject), condition.picksPlace)
		relaxed.ofPart = slices.DeleteFunc(slices.Clone(c.ofPart), condition.picksPlace)
		relaxed.match(subject, func(p *part, _ Values) {
			matches = matches || e.IsObject() || p.Element == e || len(relaxed.types)+len(relaxed.ofPart) == 0
		})
	}
	return matches
}

// picksPlace is false of -in:, which asks to keep something out.
func (c condition) picksPlace() bool {
	if c.negated {
		return c.is("instance") || c.is("variant")
	}
	return c.inFile != nil || c.is("variant") || c.is("override") || strings.EqualFold(c.key, "t") && strings.EqualFold(c.value, "prefab")
}
