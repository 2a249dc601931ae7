package find

import (
	"context"
	"fmt"
	"slices"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/unused"
)

const unusedState = "unused"

// listUnused works out what is:unused means, if the query has it. It takes the snapshot in which no file is hidden,
// since what a hidden file uses is used.
func (s *Search) listUnused(ctx context.Context, whole *model.Snapshot) (err error) {
	if !s.hasTerm(func(t *term) bool { return t.is(unusedState) }) {
		return nil
	}
	if s.unused, err = unused.Find(ctx, whole, unused.Query{}); err != nil {
		return err
	}
	s.isUnused = map[string]bool{}
	for _, asset := range s.unused.Assets {
		s.isUnused[asset.Path] = true
	}
	return nil
}

// asksForUnusedFiles is true of a query that says nothing of what is in them, as is:unused in:Assets/Art.
func (s *Search) asksForUnusedFiles() bool {
	return !s.hasTerm(func(t *term) bool { return t.inFile == nil }) && !slices.ContainsFunc(s.clauses, func(c *clause) bool {
		return !slices.ContainsFunc(c.required(), func(t *term) bool { return t.is(unusedState) })
	})
}

// unusedFiles has a match for each, largest first.
func (s *Search) unusedFiles() *Result {
	r := &Result{Matches: []Match{}, query: s.query}
	var total int64
	for _, asset := range s.unused.Assets {
		if s.isInScope(asset.Path) {
			r.Matches, total = append(r.Matches, Match{File: asset.Path, Values: Values{{"bytes", fmt.Sprint(asset.Bytes)}}}), total+asset.Bytes
		}
	}
	if len(r.Matches) > 0 {
		r.Notes = []string{fmt.Sprintf("Nothing in the build reaches these, which have %d bytes in all.", total)}
	}
	r.Notes = append(r.Notes, s.unused.Notes...)
	return r
}
