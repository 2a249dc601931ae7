package find

import (
	"context"
	"slices"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

// mayHoldIn judges a file by the terms that are about nothing else.
func (c *clause) mayHoldIn(path string) bool {
	return !slices.ContainsFunc(c.ofSubject, func(cond condition) bool { return cond.inFile != nil && cond.inFile(path) == cond.negated })
}

func (s *Search) isInScope(path string) bool {
	return slices.ContainsFunc(s.clauses, func(c *clause) bool { return c.mayHoldIn(project.AssetOf(path)) })
}

// isAllOfType reports whether every clause names a type that fits.
func (s *Search) isAllOfType(fits func(*term) bool) bool {
	return !slices.ContainsFunc(s.clauses, func(c *clause) bool { return !slices.ContainsFunc(c.types, fits) })
}

// isReadable notes a file that a rule hides, whether or not it would match.
func (s *Search) isReadable(path string) bool {
	if hides := s.options.Hides; hides == nil || !hides(s.snapshot.Abs(path)) && !hides(s.snapshot.Abs(project.AssetOf(path))) {
		return true
	}
	s.skip(project.AssetOf(path), "a rule forbids reading it")
	return false
}

// importersToParse returns the .meta files of the imported assets that may match. Those of other assets
// hold next to nothing, and count only if the query names their type.
func (s *Search) importersToParse() (paths []string) {
	for _, c := range s.clauses {
		required := c.required()
		for _, e := range s.snapshot.OwnEntries() {
			isOut := func(t *term) bool { return t.importer != nil && !t.importer(e.Path) }
			if e.IsDir || !e.HasMeta || slices.ContainsFunc(required, isOut) || !c.mayHoldIn(e.Path) {
				continue
			}
			if kind := project.KindOf(e.Path); len(c.types) > 0 || !kind.IsNative() && kind != project.Script {
				paths = append(paths, e.Meta)
			}
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return !s.isReadable(path) })
}

// assetsToParse reads every text asset, and returns those in which some clause finds all its markers.
func (s *Search) assetsToParse(ctx context.Context) (paths []string, err error) {
	if s.isAllOfType((*term).isOfImporters) {
		return nil, nil
	}
	graph := placements{placedBy: map[string][]string{}, marked: map[*term][]string{}}
	skipped, err := s.snapshot.SearchTexts(ctx, s.reader.Visiting(func(file *model.File) {
		if !project.IsMeta(file.Path) && file.IsYAML() {
			graph.add(scan(s.snapshot, file), s.terms)
		}
	}))
	for _, file := range skipped {
		switch {
		case !s.isInScope(file.Path):
		case file.Err != nil:
			s.skip(file.Path, file.Err.Error())
		default:
			s.skip(file.Path, file.Format.String())
		}
	}
	graph.markUnscanned(s.snapshot, s.terms)
	reach := map[*term]map[string]bool{}
	for _, t := range s.terms {
		reach[t] = graph.reach(graph.marked[t])
	}
	for _, path := range graph.files {
		mayMatch := func(c *clause) bool {
			return c.mayHoldIn(path) && !slices.ContainsFunc(c.required(), func(t *term) bool { return t.marker != nil && !reach[t][path] })
		}
		if s.isInScope(path) && s.isReadable(path) && slices.ContainsFunc(s.clauses, mayMatch) {
			paths = append(paths, path)
		}
	}
	s.noteUnreadableSources(graph.placedBy)
	return paths, err
}

// noteUnreadableSources notes the models, and the prefabs that are not on disk, that files in the query's scope place.
func (s *Search) noteUnreadableSources(placedBy map[string][]string) {
	for source, users := range placedBy {
		for _, user := range users {
			switch {
			case project.IsPrefab(source) || !s.isInScope(user):
			case source != "":
				s.placesModels = true
			case !s.isAllOfType((*term).isOfAssets):
				s.skip(user, "only the instances whose prefab is not on disk")
			}
		}
	}
}

// placements is which files place which prefabs, and which have each term's marker.
type placements struct {
	mu       sync.Mutex
	files    []string
	placedBy map[string][]string
	marked   map[*term][]string
}

func (g *placements) add(f *scannedFile, terms []*term) {
	marked := slices.DeleteFunc(slices.Clone(terms), func(t *term) bool { return t.marker == nil || !t.marker(f) })
	g.mu.Lock()
	defer g.mu.Unlock()
	g.files = append(g.files, f.Path)
	for _, source := range f.sources {
		g.placedBy[source] = append(g.placedBy[source], f.Path)
	}
	for _, t := range marked {
		g.marked[t] = append(g.marked[t], f.Path)
	}
}

// markUnscanned lets a prefab of the package cache hold anything.
func (g *placements) markUnscanned(snapshot *model.Snapshot, terms []*term) {
	for source := range g.placedBy {
		if entry, _ := snapshot.Entry(source); project.IsPrefab(source) && !entry.Own {
			for _, t := range terms {
				g.marked[t] = append(g.marked[t], source)
			}
		}
	}
}

// reach returns the files, and all that place one of them at any depth.
func (g *placements) reach(paths []string) map[string]bool {
	reached := map[string]bool{}
	for ; len(paths) > 0; paths = paths[1:] {
		if !reached[paths[0]] {
			reached[paths[0]], paths = true, append(paths, g.placedBy[paths[0]]...)
		}
	}
	return reached
}
