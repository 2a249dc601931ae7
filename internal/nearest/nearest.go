// Package nearest finds the names that someone who wrote a wrong one may have meant.
package nearest

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"cc4u/internal/filename"
)

const (
	maxNames    = 5
	minLikeness = 0.5 // exclusive
	maxCompared = 128 // characters of a name; comparing costs their square
)

// Same returns the names that differ from want only in letter case, separators and Unity's m_ prefix,
// as m_IsKinematic does from "is kinematic". If want itself is there, it is the only one.
func Same(want string, have []string) (same []string) {
	if slices.Contains(have, want) {
		return []string{want}
	}
	wanted := plain(want)
	for _, name := range have {
		if wanted != "" && plain(name) == wanted && !slices.Contains(same, name) {
			same = append(same, name)
		}
	}
	return same
}

// Names returns up to five names that are like want, the most alike first.
func Names(want string, have []string) []string {
	return best(have, likenessTo(want))
}

// IsSlip reports whether one wrong, missing, extra or swapped key explains typed. Few slips are in the first letter,
// and how is no slip for show.
func IsSlip(typed, name string) bool {
	a, b := []rune(strings.ToLower(typed)), []rune(strings.ToLower(name))
	if min(len(a), len(b)) < 2 || max(len(a), len(b)) > maxCompared {
		return false
	}
	return (a[0] == b[0] || a[0] == b[1] && a[1] == b[0]) && distance(a, b) <= 1
}

// best returns the few names with the highest scores. Those that are right but for their spelling leave no room for others.
func best(have []string, score func(name string) float64) (names []string) {
	type scored struct {
		name  string
		score float64
	}
	var alike []scored
	for _, name := range have {
		if s := score(name); s > minLikeness {
			alike = append(alike, scored{name, s})
		}
	}
	slices.SortStableFunc(alike, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for _, next := range alike {
		if len(names) == maxNames || (alike[0].score >= 1 && next.score < 1) {
			break
		}
		if !slices.Contains(names, next.name) {
			names = append(names, next.name)
		}
	}
	return names
}

// likenessTo returns a score from 0 to 1, which is for the Same name.
func likenessTo(want string) func(name string) float64 {
	wanted := plain(want)
	return func(name string) float64 {
		short, long := wanted, plain(name)
		if len(short) > len(long) {
			short, long = long, short
		}
		a, b := []rune(short), []rune(long)
		size := float64(max(len(a), len(b)))
		switch {
		case short == "":
			return 0
		case short == long:
			return 1
		case len(short) >= 3 && strings.Contains(long, short): // three letters, or one Chinese character
			return 0.6 + 0.35*float64(len(a))/size
		case size > maxCompared || float64(min(len(a), len(b))) < size*minLikeness:
			return 0
		}
		likeness := 1 - float64(distance(a, b))/size
		if len(long) > 2*len(b) { // a Chinese word has two characters, and one that fits says much
			likeness += (1 - likeness) / 10
		}
		return likeness
	}
}

func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return r
	}, strings.TrimPrefix(filename.Fold(name), "m_"))
}

// distance counts the characters to add, drop, replace or swap with a neighbour to make b of a.
func distance(a, b []rune) int {
	var rows [3][maxCompared + 1]uint8
	older, above, row := &rows[0], &rows[1], &rows[2]
	for j := range len(b) + 1 {
		above[j] = uint8(j)
	}
	for i := range a {
		row[0] = uint8(i + 1)
		for j := range b {
			row[j+1] = min(above[j], above[j+1], row[j]) + 1
			if a[i] == b[j] {
				row[j+1] = above[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, above, row = above, row, older
	}
	return int(above[len(b)])
}
