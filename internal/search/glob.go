package search

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"cc4u/internal/filename"
)

// Glob selects files by name. It ignores case, because exporters write .FBX and .PNG.
type Glob struct {
	pattern  string
	anchored bool
	negated  bool
}

// ParseGlob accepts *, ?, [a-z], {a,b} and **, and a leading ! for the opposite.
// A pattern without a slash matches a file's name at any depth.
func ParseGlob(pattern string) (Glob, error) {
	rest, negated := strings.CutPrefix(pattern, "!")
	if rest == "" || !doublestar.ValidatePattern(rest) {
		return Glob{}, fmt.Errorf("%q is not a valid glob; write one such as *.cs or Assets/**/*.{unity,prefab}", pattern)
	}
	return Glob{
		pattern:  filename.Fold(strings.TrimPrefix(rest, "./")),
		anchored: strings.Contains(rest, "/"),
		negated:  negated,
	}, nil
}

// Match takes one or more spellings of a file's relative path, with forward slashes.
func (g Glob) Match(spellings ...string) bool {
	return g.negated != slices.ContainsFunc(spellings, func(rel string) bool {
		if !g.anchored {
			rel = path.Base(rel)
		}
		return doublestar.MatchUnvalidated(g.pattern, filename.Fold(rel))
	})
}
