package merge

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// renumber parts the new documents that share a fileID and are different objects, and joins those that are the same.
func (m *merger) renumber() error {
	clashes, yielding := m.clashingIDs(), Theirs
	if len(clashes) > 0 && m.isAddressedByOtherFiles() {
		first := clashes[0]
		yielding = m.decide(&dispute{kind: sharedFileID, at: place{doc: first, path: "fileID"}, nodes: single(bodiesOf(m.versionsOf(first)))}).side().other()
	}
	ids, taken := map[int64]int64{}, map[int64]bool{}
	for _, id := range clashes {
		next := id
		for next == 0 || taken[next] || m.anyVersion(next) != nil {
			next = next%math.MaxInt64 + 1
		}
		ids[id], taken[next] = next, true
	}
	if err := m.renumberSide(yielding, ids); err != nil {
		return err
	}
	return m.renumberSide(Theirs, m.twinStripped())
}

func (m *merger) renumberSide(side Side, ids map[int64]int64) error {
	if len(ids) == 0 {
		return nil
	}
	return m.rewrite(side, renumbered(m.sides[side].File, ids))
}

// isAddressedByOtherFiles is false of scenes and controllers, into which no asset can refer.
func (m *merger) isAddressedByOtherFiles() bool {
	return !m.sides[Ours].isScene() && !m.sides[Ours].hasClass(animation.ClassController)
}

// clashingIDs returns the fileIDs under which both sides added different objects. Mostly it is the same one, by a cherry-pick.
func (m *merger) clashingIDs() (clashes []int64) {
	ours, theirs := m.sides[Ours], m.sides[Theirs]
	var shared []*yaml.Document
	for _, doc := range ours.changedFrom(m.sides[Base]) {
		if !m.sides[Base].has(doc.ID) && theirs.has(doc.ID) && len(m.sides[Base].Docs) > 0 {
			shared = append(shared, doc)
		}
	}
	differs := map[int64]bool{}
	for again := true; again; {
		again = false
		for _, doc := range shared {
			object := doc.Body.Get("m_GameObject").Ref().ID
			if doc.Stripped {
				object = scene.InstanceOf(doc).ID
			}
			if !differs[doc.ID] && (differs[object] || identity(doc) != identity(theirs.byID[doc.ID])) {
				differs[doc.ID], clashes, again = true, append(clashes, doc.ID), true
			}
		}
	}
	return clashes
}

// identity is what an edit seldom changes. Unity draws a large fileID at random, so two sides share one only by sharing the object.
func identity(doc *yaml.Document) string {
	const smallestDrawn = 1 << 31
	fields := []string{doc.Type(), refKey(doc.Body.Get("m_GameObject")), scene.SourceOf(doc).GUID, fmt.Sprint(scene.CorrespondentOf(doc).ID)}
	if isSmall := -smallestDrawn < doc.ID && doc.ID < smallestDrawn; isSmall && !doc.Stripped {
		fields = append(fields, refKey(doc.Body.Get("m_Script")), doc.Body.Get("m_Name").Text())
	}
	return strings.Join(fields, " ")
}

// twinStripped finds their new stripped documents that stand for the same object as one of ours. In a scene each has a random fileID.
func (m *merger) twinStripped() map[int64]int64 {
	type counterpart struct{ instance, source int64 }
	ours, ids := map[counterpart]int64{}, map[int64]int64{}
	for _, doc := range m.sides[Ours].changedFrom(m.sides[Base]) {
		if doc.Stripped && !m.sides[Base].has(doc.ID) && !m.sides[Theirs].has(doc.ID) {
			ours[counterpart{scene.InstanceOf(doc).ID, scene.CorrespondentOf(doc).ID}] = doc.ID
		}
	}
	for _, doc := range m.sides[Theirs].changedFrom(m.sides[Base]) {
		key := counterpart{scene.InstanceOf(doc).ID, scene.CorrespondentOf(doc).ID}
		if id, found := ours[key]; found && doc.Stripped && !m.sides[Base].has(doc.ID) && !m.sides[Ours].has(doc.ID) {
			ids[doc.ID] = id
			delete(ours, key)
		}
	}
	return ids
}

func renumbered(file *yaml.File, ids map[int64]int64) string {
	var splices []splice
	for i := range file.Docs {
		doc := &file.Docs[i]
		if id, changes := ids[doc.ID]; changes {
			start := doc.Span.Start + strings.IndexByte(doc.Text(), '&') + 1
			splices = append(splices, splice{yaml.Span{Start: start, End: start + len(strconv.FormatInt(doc.ID, 10))}, strconv.FormatInt(id, 10)})
		}
		for _, u := range usesIn(doc) {
			if id, changes := ids[u.target]; changes {
				splices = append(splices, splice{u.node.Get("fileID").Span(), strconv.FormatInt(id, 10)})
			}
		}
	}
	return spliced(file.Text, 0, splices)
}
