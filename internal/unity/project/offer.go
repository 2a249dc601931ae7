package project

import (
	"fmt"
	"slices"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/prose"
)

// Nearest returns the project's own paths that are like a typed one. With extensions, it looks only at such files.
func (s *Snapshot) Nearest(name string, extensions ...string) []string {
	var paths []string
	for _, e := range s.OwnEntries() {
		if (len(extensions) == 0 || slices.Contains(extensions, Ext(e.Path))) && s.MayOffer(e) {
			paths = append(paths, e.Path)
		}
	}
	slices.Sort(paths)
	return nearest.Paths(name, paths)
}

// Offer words Nearest as the end of an error. It is empty if no path is near.
func (s *Snapshot) Offer(name string, extensions ...string) string {
	return nearest.Offer(s.Nearest(name, extensions...))
}

// MayOffer is false for a hidden file, and for a folder whose files are all hidden whatever their names.
func (s *Snapshot) MayOffer(e Entry) bool {
	hides := s.Project.Hides
	return hides == nil || (!hides(s.Abs(e.Path)) && (!e.IsDir || !hides(s.Abs(e.Path+"/any"))))
}

// Ambiguous is the error for a name that fits several entries.
func (s *Snapshot) Ambiguous(name string, entries []Entry) error {
	offered := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return !s.MayOffer(e) })
	if len(offered) == 0 {
		return fmt.Errorf("%q fits %d assets, and a rule forbids reading them", name, len(entries))
	}
	return fmt.Errorf("%q fits %d assets; use one of %s", name, len(entries), prose.List(Paths(offered), 8))
}
