package merge

import (
	"slices"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// settleRemovals finds the parts of instances that one side removed, and the other changed or began to use.
// A removal that is turned down is taken out of its side.
func (m *merger) settleRemovals() error {
	for _, remover := range bothSides {
		var splices []splice
		for _, doc := range m.sides[remover].changedFrom(m.sides[Base]) {
			if doc.Class != scene.ClassPrefabInstance || !m.sides[Base].has(doc.ID) || !m.sides[remover.other()].has(doc.ID) {
				continue
			}
			for list := range doc.Body.Get("m_Modification").Children() {
				if list.Key() == "m_RemovedComponents" || list.Key() == "m_RemovedGameObjects" {
					splices = append(splices, m.turnedDownRemovals(remover, doc.ID, list)...)
				}
			}
		}
		if len(splices) > 0 {
			if err := m.rewrite(remover, spliced(m.sides[remover].Text, 0, splices)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *merger) turnedDownRemovals(remover Side, instance int64, list yaml.Node) []splice {
	isListed := func(side Side, item yaml.Node) bool {
		others := childrenOf(scene.Modification(m.sides[side].byID[instance], list.Key()))
		return slices.ContainsFunc(others, func(other yaml.Node) bool { return same(item, other) })
	}
	var kept []piece
	for item := range list.Children() {
		if !isListed(Base, item) && !isListed(remover.other(), item) && m.worksOn(remover.other(), instance, item.Ref().ID) {
			d := &dispute{kind: removedPart, at: place{doc: instance}.inItem(refKey(item)), deleter: remover}
			if d.nodes[remover] = []yaml.Node{item}; m.decide(d).side() != remover {
				continue
			}
		}
		kept = append(kept, pieceOf(item))
	}
	if len(kept) == list.Len() {
		return nil
	}
	return []splice{{entrySpan(list), m.compose(nodes{list, list, list}, kept).text}}
}

// worksOn reports whether a side has changed the overrides of a part of an instance, or newly refers to it.
func (m *merger) worksOn(side Side, instance, part int64) bool {
	was, now := scene.Modification(m.sides[Base].byID[instance], modificationsKey), scene.Modification(m.sides[side].byID[instance], modificationsKey)
	for group, items := range groupOverrides(nodes{was, now, was}).members() {
		isOfPart := len(items[Ours]) > 0 && items[Ours][0].Get("target").Ref().ID == part
		if isOfPart && !m.allResaved(overridePlace(place{doc: instance}, group), items[Base], items[Ours]) {
			return true
		}
	}
	return slices.ContainsFunc(m.sides[side].Docs, func(doc yaml.Document) bool {
		return doc.Stripped && !m.sides[Base].has(doc.ID) && scene.InstanceOf(&doc).ID == instance && scene.CorrespondentOf(&doc).ID == part
	})
}
