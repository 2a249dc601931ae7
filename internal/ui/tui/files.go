package tui

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// mostNamed is the kinds of file that a user is likeliest to mean, the likeliest last.
var mostNamed = []string{".asset", ".unity", ".prefab", ".cs"}

// bestFiles returns the files whose paths hold what is typed, which is in lower case.
// A whole name comes before the start of one, that before its middle, and that before a folder's.
func bestFiles(files []string, typed string, most int) (best []string) {
	type match struct {
		file            string
		fit, kind, size int
	}
	var matches []match
	for _, file := range files {
		lower := strings.ToLower(file)
		if !strings.Contains(lower, typed) {
			continue
		}
		name, extension := path.Base(lower), path.Ext(lower)
		wanted := typed[strings.LastIndex(typed, "/")+1:]
		fit := rank(name == wanted || name == wanted+extension) + rank(strings.HasPrefix(name, wanted)) + rank(strings.Contains(name, wanted))
		matches = append(matches, match{file, fit, slices.Index(mostNamed, extension), len(name)})
	}
	slices.SortFunc(matches, func(a, b match) int {
		if order := cmp.Or(b.fit-a.fit, b.kind-a.kind, a.size-b.size, len(a.file)-len(b.file)); order != 0 {
			return order
		}
		return strings.Compare(a.file, b.file)
	})
	for _, m := range matches[:min(len(matches), most)] {
		best = append(best, m.file)
	}
	return best
}
