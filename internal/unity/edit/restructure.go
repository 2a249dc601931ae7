package edit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Unpack, extract and apply change which file holds an object, and nothing of what the Hierarchy shows.
// Each keeps every fileID that something may refer to, so that other files need no change.

// restructure is commit for edits that hand a fileID from one document to another.
func (ed *editor) restructure(edits ...patch.Edit) {
	if ed.commit(); ed.err == nil {
		ed.err = ed.draft.Restructure(edits...)
		ed.asset = ed.draft.Asset()
	}
}

func (ed *editor) isPrefab() bool { return project.IsPrefab(ed.path) }

func fullName(e *scene.Element) string { return e.Asset().Describe(yaml.Ref{ID: e.ID}) }

// relabel lets the labels of an element follow it to another fileID.
func (ed *editor) relabel(from, to int64) {
	for name, l := range ed.labels {
		if l == (label{ed.path, from}) {
			ed.labels[name] = label{ed.path, to}
		}
	}
}

// noteRenumbered says that the addresses at and below an object mean what they did, though in a scene some may have other fileIDs.
func (ed *editor) noteRenumbered(id int64) {
	ed.addresses.placed = append(ed.addresses.placed, ed.object(id).ID)
}

// standing is where an object stands and what is below it, to be restored and compared once its documents are replaced.
type standing struct {
	object, parent int64
	father         int64 // the fileID by which it names its parent
	siblings       []int64
	rootIndex      int // in the scene's list of roots, or -1
	outline        []string
}

func (ed *editor) standingOf(o *scene.Object) standing {
	s := standing{object: o.ID, parent: parentID(o), father: hostField(o.Transform()).Ref().ID, siblings: idsOf(o.Siblings(), 0), outline: outlineOf(o)}
	s.rootIndex = slices.IndexFunc(slices.Collect(ed.asset.RootList().Children()), func(item yaml.Node) bool { return ed.listed(item) == o })
	return s
}

func outlineOf(top *scene.Object) (lines []string) {
	for o := range top.Walk() {
		words := []string{fmt.Sprintf("%q with %d children and", o.Name, len(o.Children))}
		for _, c := range o.Components {
			words = append(words, c.Type)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return lines
}

// restore hangs the object that now has the fileID where the former one was.
func (ed *editor) restore(s standing, id int64) error {
	if ed.err != nil {
		return ed.err
	}
	edits := ed.draft.Merge(hostField(ed.object(id).Transform()), local("", s.father))
	if s.rootIndex >= 0 {
		edits = append(edits, ed.draft.Merge(ed.asset.RootList().At(s.rootIndex), ed.listItem(id, 0))...)
	}
	ed.commit(edits...)
	ed.noteRenumbered(id)
	s.siblings[slices.Index(s.siblings, s.object)] = ed.object(id).ID
	if !slices.Equal(s.siblings, idsOf(ed.children(s.parent), 0)) {
		ed.renumber(s.siblings)
	}
	return cmp.Or(ed.err, requireOutline(ed.object(id), s.outline))
}

// requireOutline turns a case that was not foreseen into a refusal.
func requireOutline(top *scene.Object, was []string) error {
	now := outlineOf(top)
	for i := range min(len(was), len(now)) { // the lines count the children, so one differs before either ends
		if was[i] != now[i] {
			return fmt.Errorf("the hierarchy would change: %s would become %s; see what check says, or do this in the Editor", was[i], now[i])
		}
	}
	return nil
}

// groups are the texts of new documents, by the object or the instance that they stand with.
type groups map[group]string

type group struct {
	id         int64
	isInstance bool
}

// groupOf returns the group of one of an asset's documents, which must be part of the hierarchy.
func groupOf(asset *scene.Asset, doc *yaml.Document) group {
	o := asset.Element(doc.ID).Owner
	if o.Instance != nil {
		return group{o.Instance.Doc.ID, true}
	}
	return group{o.ID, false}
}

// insertGroups is insertGroup for several, which may go to the same place.
func (ed *editor) insertGroups(all groups) (edits []patch.Edit) {
	rank := func(g group) int {
		if g.isInstance && ed.isPrefab() {
			return 1
		}
		return 0
	}
	for _, g := range slices.SortedFunc(maps.Keys(all), func(x, y group) int { return cmp.Or(rank(x)-rank(y), cmp.Compare(x.id, y.id)) }) {
		edits = append(edits, ed.insertGroup(g.id, g.isInstance, all[g]))
	}
	return edits
}
