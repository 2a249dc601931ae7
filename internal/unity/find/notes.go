package find

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/prose"
)

// notes say what the answer may lack.
func (s *Search) notes(matches int) (notes []string) {
	var unread []string
	for cause, paths := range s.skipped {
		unread = append(unread, prose.Few(slices.Compact(slices.Sorted(slices.Values(paths))), 3)+": "+cause)
	}
	for _, problem := range s.snapshot.Problems() {
		unread = append(unread, problem.Error())
	}
	slices.Sort(unread)
	for _, files := range prose.Abridge(unread, 6) {
		notes = append(notes, "Not searched: "+files+".")
	}
	if slices.Sort(s.doubtful); len(s.doubtful) > 0 {
		notes = append(notes, fmt.Sprintf("Can't tell of %s (%s): %s.", prose.Count(len(s.doubtful), "more object"), prose.Few(s.doubtful, 1), s.whyDoubtful()))
	}
	if s.placesModels && s.hasTerm(func(t *term) bool { return t.class != nil && t.class.mayBeInModel() }) {
		notes = append(notes, "The components inside model files can't be read, and are not listed.")
	}
	if s.hasTerm(func(t *term) bool { return t.is("null") }) && !s.hasTerm(func(t *term) bool { return t.class != nil && !t.class.isGeneral() }) {
		notes = append(notes, "An unassigned reference is listed only in the project's own scripts and in listeners; for one of Unity's classes name it, as in t:Image is:null. "+
			"is:missing lists only what is gone.")
	}
	if s.unused != nil {
		notes = append(notes, s.unused.Notes...)
	}
	for _, t := range s.terms {
		switch {
		case matches > 0:
		case strings.EqualFold(t.key, "name") && !strings.Contains(t.value, anyValue):
			notes = append(notes, fmt.Sprintf("name: takes a whole name; for a part of one write name:%s.", quote("*"+t.value+"*")))
		case t.property != nil && t.property.refusal != nil:
			notes = append(notes, fmt.Sprintf("%s: %v", t.word, t.property.refusal))
		}
	}
	return notes
}

func (s *Search) hasTerm(fits func(*term) bool) bool { return slices.ContainsFunc(s.terms, fits) }

// is reports whether the term is that state, as in is:null.
func (t *term) is(state string) bool {
	return (strings.EqualFold(t.key, "is") || t.key == "*") && strings.EqualFold(t.value, state)
}

func (s *Search) whyDoubtful() string {
	asksForMissing := func(t *term) bool {
		return slices.Contains([]string{"null", "none", "missing"}, strings.ToLower(t.value))
	}
	if why := s.whyGUIDsIncomplete(); why != "" && s.hasTerm(asksForMissing) {
		return "no asset has the GUIDs of some references; " + why
	}
	return "the value is inside a model file, or comes from an initialiser that can't be worked out"
}
