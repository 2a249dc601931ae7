package merge

import (
	"cmp"
	"fmt"
	"slices"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Unity saves each link of the hierarchy twice. The member's own field decides, and its owner's list follows.

// isHierarchyList goes by the class too, since a Timeline's track, a mixer's group and any script may have m_Children.
func (m *merger) isHierarchyList(at place) bool {
	switch at.field {
	case "m_Children":
		return m.isOfClass(at, scene.ClassTransform, scene.ClassRectTransform)
	case "m_Component":
		return m.isOfClass(at, scene.ClassGameObject)
	case "m_Roots":
		return m.isOfClass(at, scene.ClassSceneRoots)
	case "m_AddedGameObjects", "m_AddedComponents":
		return m.isOfClass(at, scene.ClassPrefabInstance)
	}
	return false
}

func (m *merger) isOfClass(at place, classes ...int) bool {
	return slices.Contains(classes, m.anyVersion(at.doc).Class)
}

func isParentKey(field string) bool {
	return field == "m_Father" || field == "m_TransformParent" || field == "m_GameObject"
}

// parentField is a Transform's or an instance's parent, or another component's object.
func parentField(doc *yaml.Document) yaml.Node {
	if doc.Class == scene.ClassPrefabInstance {
		return scene.Modification(doc, "m_TransformParent")
	}
	return doc.Body.Get("m_Father", "m_GameObject")
}

// ownerOf returns the document without which this one makes no sense, or nil.
func (v *version) ownerOf(doc *yaml.Document) *yaml.Document {
	switch {
	case doc.Stripped:
		return v.byID[scene.InstanceOf(doc).ID]
	case doc.Class == scene.ClassGameObject:
		return v.local(doc.Body.Get("m_Component").At(0).At(0)) // its Transform
	case doc.Class == animation.ClassStateTransition, doc.Class == animation.ClassTransition:
		return cmp.Or(v.local(doc.Body.Get("m_DstState")), v.local(doc.Body.Get("m_DstStateMachine")))
	}
	return v.local(parentField(doc))
}

func countRoots(file *yaml.File) (roots int) {
	for i := range file.Docs {
		if parent := parentField(&file.Docs[i]); parent.Exists() && parent.Key() != "m_GameObject" && parent.Ref().IsNull() {
			roots++
		}
	}
	return roots
}

// anyVersion returns a document as some side has it, or nil.
func (m *merger) anyVersion(id int64) *yaml.Document { return m.versionsOf(id)[Ours] }

// placed returns the document that holds a member's parent: for the stripped root of an instance, the instance.
func (m *merger) placed(id int64) int64 {
	if docs := m.versionsOf(id); docs[Ours] != nil && docs[Ours].Stripped && docs[Theirs].Stripped {
		return scene.InstanceOf(docs[Ours]).ID
	}
	return id
}

// parentFields allows for an object that is an instance's root on one side only, since it was extracted or unpacked.
func (m *merger) parentFields(id int64) (fields nodes) {
	for side, doc := range m.versionsOf(id) {
		if doc != nil && doc.Stripped {
			doc = m.versionsOf(scene.InstanceOf(doc).ID)[side]
		}
		if doc != nil {
			fields[side] = parentField(doc)
		}
	}
	return fields
}

// parentOf returns a document's parent in the result, or 0.
func (m *merger) parentOf(id int64) int64 {
	fields := m.relink(place{doc: id, field: "m_Father"}, m.parentFields(id))
	side, _ := unchallenged(fields, same)
	return fields[side].Ref().ID
}

// settleParents finds the objects that both sides moved, and those that would end up below themselves.
func (m *merger) settleParents() {
	m.relinked = m.relinked || m.sides[Ours].hasClass(scene.ClassSceneRoots) != m.sides[Theirs].hasClass(scene.ClassSceneRoots)
	var moved []int64
	seen := map[int64]bool{}
	for _, side := range bothSides {
		for _, doc := range m.sides[side].changedFrom(m.sides[Base]) {
			fields := m.parentFields(doc.ID)
			if doc.Stripped || !m.keeps(doc.ID) || same(fields[Ours], fields[Theirs]) || seen[doc.ID] {
				continue
			}
			moved, seen[doc.ID] = append(moved, doc.ID), true
			if _, oneSided := unchallenged(m.relink(place{doc: doc.ID}, fields), same); !oneSided {
				m.parents[doc.ID] = m.decide(&dispute{kind: bothMoved, at: place{doc: doc.ID, path: "parent"}, nodes: single(fields)}).side()
				m.relinked = true
			}
		}
	}
	for _, id := range moved {
		if ring := m.ringThrough(id); ring != nil {
			side := m.decide(&dispute{kind: movedIntoEachOther, at: place{doc: id, path: "ring"}, nodes: single(m.parentFields(id))}).side()
			for _, member := range ring {
				m.parents[member] = side
			}
			m.relinked = true
		}
	}
}

func (m *merger) ringThrough(start int64) (ring []int64) {
	for id := start; id != 0 && !slices.Contains(ring, id); {
		if ring, id = append(ring, id), m.placed(m.parentOf(id)); id == start {
			return ring
		}
	}
	return nil
}

// belongs says whether an item is in a keyed list, where that follows from what has become of the document that it names.
func (m *merger) belongs(list place, item nodes) (belongs, known bool) {
	present := item[max(0, slices.IndexFunc(item[:], yaml.Node.Exists))]
	member := present.Get("addedObject", "m_State", "m_StateMachine")
	switch {
	case list.field == "m_Component":
		member = present.At(0)
	case present.IsRef():
		member = present
	}
	id := member.Ref().ID
	switch {
	case !m.relinked || !member.Ref().IsLocal() || m.anyVersion(id) == nil:
		return false, false
	case !m.keeps(id):
		return false, true
	case !m.isHierarchyList(list):
		return false, false
	case list.field == "m_Component":
		owners := bodiesOf(m.versionsOf(id))
		return owners[Ours].Get("m_GameObject").Ref().ID == list.doc || owners[Theirs].Get("m_GameObject").Ref().ID == list.doc, true
	case list.field == "m_Roots":
		return m.parentOf(m.placed(id)) == 0, true
	case list.field == "m_Children":
		return m.parentOf(m.placed(id)) == list.doc, true
	}
	return m.placed(m.parentOf(m.placed(id))) == list.doc, true
}

// settleTwinComponents finds the objects to which both sides added the same kind of component. Unity refuses two of many kinds.
func (m *merger) settleTwinComponents() {
	var added [3]map[string]*yaml.Document
	var kinds []string
	for _, side := range bothSides {
		added[side] = map[string]*yaml.Document{}
		for _, doc := range m.sides[side].changedFrom(m.sides[Base]) {
			object := doc.Body.Get("m_GameObject").Ref().ID
			if object == 0 || doc.Stripped || m.sides[Base].has(doc.ID) || m.sides[side.other()].has(doc.ID) || !m.keeps(doc.ID) {
				continue
			}
			kind := fmt.Sprint(object, doc.Class, refKey(doc.Body.Get("m_Script")))
			if added[side][kind] == nil && side == Ours {
				kinds = append(kinds, kind)
			}
			added[side][kind] = doc
		}
	}
	for _, kind := range kinds {
		twins := [3]*yaml.Document{nil, added[Ours][kind], added[Theirs][kind]}
		if twins[Theirs] == nil {
			continue
		}
		choice := m.decide(&dispute{kind: bothAddedComponent, at: place{doc: twins[Ours].ID, path: "twin"}, nodes: single(bodiesOf(twins))})
		if choice.Kind != UseBoth {
			m.dropped[twins[choice.side().other()].ID], m.relinked = twins[choice.side()].ID, true
		}
	}
}
