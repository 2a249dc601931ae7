package guard

import (
	"maps"
	"slices"
)

// set is of paths, GUIDs or names.
type set map[string]bool

func (s set) add(items ...string) {
	for _, item := range items {
		s[item] = true
	}
}

func (s set) sorted() []string { return slices.Sorted(maps.Keys(s)) }

func keysOfBoth[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
