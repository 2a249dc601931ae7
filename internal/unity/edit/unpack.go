package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// maxGuesses bounds the copies of one override that are written because its target is not certain.
const maxGuesses = 8

func (ed *editor) unpack(op Op) error {
	o, err := ed.findObject(op.Object)
	if err = cmp.Or(err, ed.requireModern()); err != nil {
		return err
	}
	switch {
	case o.Instance == nil:
		return fmt.Errorf("%s is no prefab instance", o.Path())
	case o.IsInherited():
		return fmt.Errorf("%s is part of an instance; unpack its root, %s", o.Path(), o.Instance.Root.Path())
	case o.Instance.Source == nil:
		return errOpaque(o)
	}
	for pending := []int64{o.Instance.Doc.ID}; len(pending) > 0; pending = pending[1:] {
		in := ed.asset.Element(pending[0]).Instance
		if in.Source == nil {
			ed.warn("%v, so it stays an instance", errOpaque(in.Root))
			continue
		}
		nested, err := ed.unpackOne(in, op.Force)
		if err != nil {
			return err
		}
		if op.Completely {
			pending = append(pending, nested...)
		}
	}
	return nil
}

// unpacking replaces one instance with a copy of its prefab's documents, which then absorbs what the instance changed.
type unpacking struct {
	*editor
	in      *scene.Instance
	targets targetFinder
	force   bool
	ids     map[int64]int64 // of the prefab's documents, in this file
	taken   map[int64]bool  // the values of ids
}

// unpackOne returns the instances that the prefab nested.
func (ed *editor) unpackOne(in *scene.Instance, force bool) (nested []int64, err error) {
	if strings.Contains(in.Source.File.Text, "m_PrefabInternal:") {
		return nil, fmt.Errorf("%s is in the format from before Unity 2018.3; save it once in the Editor", in.Path)
	}
	if len(in.Source.Roots) != 1 || in.Source.Roots[0].Transform() == nil {
		return nil, fmt.Errorf("%s doesn't have exactly one root; see what check says", in.Path)
	}
	ed.origins = append(ed.origins, ed.path, in.Path)
	u := unpacking{ed, in, ed.targetsIn(in.Source), force, map[int64]int64{}, map[int64]bool{}}
	copies := u.copyPrefab()
	edits, err := u.replaceStripped(copies)
	if err != nil {
		return nil, err
	}
	m, err := u.modification()
	if err != nil {
		return nil, err
	}
	was, root := ed.standingOf(in.Root), u.here(targetOf(in.Source.Roots[0].Element))
	for _, inner := range in.Source.Instances {
		nested = append(nested, u.ids[inner.Doc.ID])
	}
	instance := in.Doc.ID
	if ed.restructure(slices.Concat(edits, ed.insertGroups(copies), []patch.Edit{patch.Remove(in.Doc)})...); ed.err != nil {
		return nil, ed.err
	}
	if err := ed.absorb(m, force); err != nil {
		return nil, err
	}
	id := ed.elementAt(root).ID
	ed.relabel(instance, id)
	return slices.DeleteFunc(nested, func(id int64) bool { return ed.asset.Element(id) == nil }), ed.restore(was, id)
}

// copyPrefab gives each document the fileID that its object has in this file already. So does a nested instance
// to its parts, since deriving twice is deriving once from a derived fileID.
func (u unpacking) copyPrefab() groups {
	source := u.in.Source
	var docs []*yaml.Document
	for i := range source.File.Docs {
		doc := &source.File.Docs[i]
		e := source.Element(doc.ID)
		if e == nil || e.Owner == nil || source.Document(doc.ID) != doc {
			continue
		}
		id := scene.DerivedID(u.in.Doc.ID, doc.ID)
		if here := u.in.Element(doc.ID); here != nil {
			id = here.ID
		} else if u.asset.Element(id) != nil || u.taken[id] {
			id = u.newID()
		}
		u.ids[doc.ID], u.taken[id], docs = id, true, append(docs, doc)
	}
	retarget := func(ref yaml.Ref) yaml.Ref {
		if _, isCopied := u.ids[ref.ID]; ref.IsLocal() && !isCopied && source.Element(ref.ID) != nil { // such as a mesh that is saved in the prefab
			return yaml.Ref{ID: ref.ID, GUID: u.in.GUID, Type: 3}
		} else if ref.IsLocal() {
			ref.ID = u.ids[ref.ID]
		}
		return ref
	}
	copies := groups{}
	for _, doc := range docs {
		g := groupOf(source, doc)
		copies[group{u.ids[g.id], g.isInstance}] += u.draft.Retarget(doc, u.ids[doc.ID], retarget)
	}
	return copies
}

// here restates one of the prefab's targets for this file.
func (u unpacking) here(t target) target {
	if t.instance == 0 {
		return target{id: u.ids[t.id]}
	}
	return target{u.ids[t.instance], t.id}
}

// replaceStripped removes the instance's stripped documents, and hands those that no copy replaces to the nested instances.
func (u unpacking) replaceStripped(copies groups) (edits []patch.Edit, err error) {
	for _, doc := range u.in.Stripped() {
		if edits = append(edits, patch.Remove(doc)); u.taken[doc.ID] {
			continue
		}
		t, isCertain := u.targets.certain(scene.CorrespondentOf(doc).ID)
		if isCertain && t.instance != 0 {
			source := scene.SourceOf(u.in.Source.Document(t.instance))
			source.ID = t.id
			copies[group{u.ids[t.instance], true}] += u.strip(doc, u.ids[t.instance], source)
		} else if user := u.userOf(doc.ID); user != "" {
			return nil, fmt.Errorf("%s is a %s that %s has lost, or that is inside one of its models, where only the Editor can find it; change that first",
				user, doc.Type(), u.in.Path)
		}
	}
	return edits, nil
}

// userOf names a field that refers to one of the instance's stripped documents, or returns "".
func (u unpacking) userOf(id int64) string {
	for _, doc := range u.draft.MayUse([]int64{id}) {
		for node, ref := range doc.Body.Refs() {
			if ref != (yaml.Ref{ID: id}) || doc.Stripped {
				continue
			}
			if user, property := u.asset.SiteIn(doc, node.Span().Start); user != nil {
				return useBy(user, property)
			}
		}
	}
	return ""
}

func (u unpacking) modification() (m modification, err error) {
	for _, o := range u.in.Overrides() {
		targets, err := u.targetsOf(o.Target, "an override of "+o.Property)
		if err != nil {
			return m, err
		}
		for _, t := range targets {
			m.override(t, o)
		}
	}
	for _, list := range []string{listRemovedComponents, listRemovedObjects} {
		for _, ref := range scene.Modification(u.in.Doc, list).Refs() {
			targets, err := u.targetsOf(ref.ID, "a removal")
			if err != nil {
				return m, err
			}
			for _, t := range targets {
				m.removals = append(m.removals, removal{t, list})
			}
		}
	}
	for _, e := range additionsTo(u.in) {
		m.additions = append(m.additions, additionOf(u.in, e, e.ID, func(id int64) (target, bool) {
			t, ok := u.targets.certain(id)
			return u.here(t), ok
		}))
	}
	return m, nil
}

// targetsOf returns every target that a fileID of the prefab may stand for. Unity ignores what is said of one that doesn't exist.
func (u unpacking) targetsOf(id int64, what string) (targets []target, err error) {
	if id == 0 {
		return nil, nil
	}
	found, isCertain := u.targets.candidates(u.in.Source, id)
	switch {
	case len(found) > maxGuesses && !u.force:
		return nil, fmt.Errorf(`%s has %s that is stale or inside one of the many models of %s, and only the Editor can tell; add "force": true to drop it`,
			u.in.Root.Path(), what, u.in.Path)
	case len(found) > maxGuesses:
		u.warn("%s had %s that was stale or inside a model, and was dropped", u.in.Root.Path(), what)
		return nil, nil
	case len(found) > 0 && !isCertain:
		u.warn("%s has overrides that are stale or inside a model; each is kept for every part that it may mean, and Unity ignores the rest", u.in.Root.Path())
	}
	for _, t := range found {
		if t = u.here(t); t != (target{}) {
			targets = append(targets, t)
		}
	}
	return targets, nil
}
