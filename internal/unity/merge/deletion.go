package merge

import (
	"slices"
	"strconv"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// keeps reports whether a document is in the result.
func (m *merger) keeps(id int64) bool {
	if _, dropped := m.dropped[id]; dropped {
		return false
	}
	inOurs, inTheirs := m.sides[Ours].has(id), m.sides[Theirs].has(id)
	return inOurs && inTheirs || m.restored[id] != Base || !m.sides[Base].has(id) && (inOurs || inTheirs)
}

// deletion is documents that one side deleted, and that refer to each other, so that they stay or go together.
type deletion struct {
	docs   []*yaml.Document // as the base has them
	edits  []*yaml.Document // those of them that the other side changed, as it has them
	users  []use            // the other side's new references to them
	extras []int64          // the stripped documents that it added for them
}

// use is a reference, and the document that it leads to.
type use struct {
	node   yaml.Node
	target int64
}

// settleDeletions finds where one side deleted what the other went on working with.
func (m *merger) settleDeletions() {
	for _, deleter := range bothSides {
		groups, groupOf := m.deletionsBy(deleter)
		uses := m.newUses(deleter.other(), groupOf)
		for _, g := range groups {
			m.settleDeletion(deleter, g)
		}
		// Unity drops a stripped document when nothing refers to it, which says nothing of the object that it stands for.
		for _, u := range append(uses, m.usesByRestored(deleter)...) {
			if doc := m.sides[Base].byID[u.target]; doc != nil && doc.Stripped && !m.sides[deleter].has(doc.ID) && groupOf[doc.ID] == nil {
				m.restored[doc.ID] = deleter
			}
		}
	}
	m.dropOrphans()
}

// deletionsBy groups what only that side deleted.
func (m *merger) deletionsBy(deleter Side) (groups []*deletion, groupOf map[int64]*deletion) {
	base, keeper := m.sides[Base], m.sides[deleter.other()]
	isDeleted := func(id int64) bool {
		doc := base.byID[id]
		return doc != nil && !m.sides[deleter].has(id) && keeper.has(id) && (!doc.Stripped || !m.sides[deleter].has(scene.InstanceOf(doc).ID))
	}
	deleted := slices.DeleteFunc(base.ids(), func(id int64) bool { return !isDeleted(id) })
	neighbours := map[int64][]int64{}
	for _, id := range deleted {
		for _, target := range localTargets(base.byID[id].Body) {
			if isDeleted(target) {
				neighbours[id], neighbours[target] = append(neighbours[id], target), append(neighbours[target], id)
			}
		}
	}
	groupOf = map[int64]*deletion{}
	for _, start := range deleted {
		if groupOf[start] != nil {
			continue
		}
		g := &deletion{}
		groups = append(groups, g)
		for queue := []int64{start}; len(queue) > 0; queue = queue[1:] {
			id := queue[0]
			if groupOf[id] != nil {
				continue
			}
			groupOf[id], g.docs, queue = g, append(g.docs, base.byID[id]), append(queue, neighbours[id]...)
			if now := keeper.byID[id]; !now.Stripped && !m.resaved(place{doc: id}, base.byID[id].Body, now.Body) {
				g.edits = append(g.edits, now)
			}
		}
	}
	return groups, groupOf
}

// newUses returns the references that a side has added, and tells each deleted group of those that lead into it.
func (m *merger) newUses(side Side, groupOf map[int64]*deletion) (uses []use) {
	changed := m.sides[side].changedFrom(m.sides[Base])
	for _, doc := range changed {
		if g := groupOf[scene.InstanceOf(doc).ID]; doc.Stripped && g != nil && groupOf[doc.ID] == nil {
			groupOf[doc.ID], g.extras = g, append(g.extras, doc.ID)
		}
	}
	for _, doc := range changed {
		if doc.Stripped || doc.Class == scene.ClassSceneRoots {
			continue
		}
		had := map[int64]int{}
		if was := m.sides[Base].byID[doc.ID]; was != nil {
			for _, u := range usesIn(was) {
				had[u.target]++
			}
		}
		for _, u := range usesIn(doc) {
			if had[u.target]--; had[u.target] >= 0 {
				continue
			}
			if uses = append(uses, u); groupOf[u.target] != nil && groupOf[doc.ID] != groupOf[u.target] {
				groupOf[u.target].users = append(groupOf[u.target].users, u)
			}
		}
	}
	return uses
}

func usesIn(doc *yaml.Document) (uses []use) {
	for node, ref := range doc.Body.Refs() {
		if ref.IsLocal() {
			uses = append(uses, use{node, ref.ID})
		}
	}
	return uses
}

func (m *merger) usesByRestored(deleter Side) (uses []use) {
	for id, side := range m.restored {
		if side == deleter {
			uses = append(uses, usesIn(m.sides[deleter.other()].byID[id])...)
		}
	}
	return uses
}

func (m *merger) settleDeletion(deleter Side, g *deletion) {
	stays := false
	if len(g.edits)+len(g.users) > 0 {
		at := place{doc: g.docs[0].ID, path: "deleted by " + strconv.Itoa(int(deleter))}
		stays = m.decide(&dispute{kind: deletedAndChanged, at: at, deleter: deleter, deletion: g}).side() != deleter
		m.relinked = true
	}
	if stays {
		for _, doc := range g.docs {
			m.restored[doc.ID] = deleter
		}
		return
	}
	for _, id := range g.extras {
		m.dropped[id] = 0
	}
}

// dropOrphans leaves out what a side added to objects that are not kept.
func (m *merger) dropOrphans() {
	if !m.relinked {
		return
	}
	for again := true; again; {
		again = false
		for _, side := range bothSides {
			v := m.sides[side]
			for _, doc := range v.changedFrom(m.sides[Base]) {
				if owner := v.ownerOf(doc); owner != nil && !m.sides[Base].has(doc.ID) && m.keeps(doc.ID) && !m.keeps(owner.ID) {
					m.dropped[doc.ID], again = 0, true
				}
			}
		}
	}
}
