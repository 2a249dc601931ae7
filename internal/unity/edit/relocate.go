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

// relocation moves a file's own objects, components and instances into a prefab, from which the file then inherits them.
type relocation struct {
	docs    []*yaml.Document
	groups  []group         // of docs, in the prefab
	ids     map[int64]int64 // in the prefab, of docs and of the prefab's own parts that they refer to
	shared  []int64         // those parts
	outward []scene.Override
}

// newRelocation derives the fileIDs in the prefab from a key. Where that is the instance's fileID, the instance derives the old ones again.
// The tops are objects and components. For what else they refer to, inPrefab returns its fileID there, if it has one.
func (ed *editor) newRelocation(tops []*scene.Element, key int64, inPrefab func(id int64) (int64, bool)) (*relocation, error) {
	ed.origins = append(ed.origins, ed.path)
	r := &relocation{ids: map[int64]int64{}}
	for _, top := range tops {
		r.docs = append(r.docs, ed.documentsOf(partsBelow(top))...)
	}
	for _, doc := range r.docs {
		r.ids[doc.ID] = scene.DerivedID(key, doc.ID)
		if doc.Stripped {
			r.ids[doc.ID] = scene.DerivedID(scene.DerivedID(key, scene.InstanceOf(doc).ID), scene.CorrespondentOf(doc).ID)
		}
		g := groupOf(ed.asset, doc)
		r.groups = append(r.groups, group{scene.DerivedID(key, g.id), g.isInstance})
	}
	for _, doc := range r.docs {
		for node, ref := range doc.Body.Refs() {
			if _, isKnown := r.ids[ref.ID]; isKnown || !ref.IsLocal() || ed.asset.Element(ref.ID) == nil {
				continue
			}
			if id, ok := inPrefab(ref.ID); ok {
				r.ids[ref.ID], r.shared = id, append(r.shared, id)
			} else if err := r.leadOut(doc, node); err != nil {
				return nil, fmt.Errorf("%s %w", fullName(ed.asset.Element(doc.ID)), err)
			}
		}
	}
	return r, nil
}

// leadOut notes a reference that the prefab can't hold, and that the instance must therefore override.
func (r *relocation) leadOut(doc *yaml.Document, node yaml.Node) error {
	o := scene.Override{Target: r.ids[doc.ID], Ref: node.Ref()}
	_, o.Property = doc.Body.Locate(node.Span().Start)
	switch {
	case doc.Class == scene.ClassPrefabInstance:
		item, _ := scene.Modification(doc, listOverrides).ChildAt(node.Span().Start)
		if !item.Exists() {
			return nil // its parent
		}
		o.Target, o.Property = scene.DerivedID(o.Target, item.Get("target").Ref().ID), item.Get("propertyPath").Text()
	case doc.Stripped, o.Property == "m_Father" && doc.Class != scene.ClassMonoBehaviour:
		return nil
	case strings.HasPrefix(o.Property, "references.") && doc.Body.Get("references").Get("version").Exists():
		if o.Property = managedPath(scene.ValueOf(doc.Body), o.Property); strings.HasPrefix(o.Property, "references.") {
			return fmt.Errorf("refers to the rest of the file from a [SerializeReference] object in the form from before Unity 2021.2; clear %s first", o.Property)
		}
	}
	r.outward = append(r.outward, o)
	return nil
}

// arrive writes the documents into the prefab.
func (r *relocation) arrive(prefab *editor) {
	for _, id := range r.shared {
		prefab.anchor(id)
	}
	retarget := func(ref yaml.Ref) yaml.Ref {
		if ref.IsLocal() {
			ref.ID = r.ids[ref.ID]
		}
		return ref
	}
	copies := groups{}
	for i, doc := range r.docs {
		copies[r.groups[i]] += prefab.draft.Retarget(doc, r.ids[doc.ID], retarget)
	}
	prefab.restructure(prefab.insertGroups(copies)...)
}

// depart removes the documents from their file. It returns the stripped ones that must take their place, as parts of an instance.
// From a fileID in the prefab, source makes what that instance calls it.
func (r *relocation) depart(ed *editor, instance int64, source func(id int64) yaml.Ref) (edits []patch.Edit, stripped string) {
	moves := map[int64]bool{}
	var ids []int64
	for _, doc := range r.docs {
		moves[doc.ID], ids, edits = true, append(ids, doc.ID), append(edits, patch.Remove(ed.asset.Document(doc.ID)))
	}
	used := map[int64]bool{}
	for _, doc := range ed.draft.MayUse(ids) {
		if moves[doc.ID] || doc.Class == scene.ClassSceneRoots {
			continue
		}
		for _, ref := range doc.Body.Refs() {
			used[ref.ID] = used[ref.ID] || ref.IsLocal()
		}
	}
	for _, doc := range slices.SortedFunc(slices.Values(r.docs), func(x, y *yaml.Document) int { return cmp.Compare(x.ID, y.ID) }) {
		from := source(r.ids[doc.ID])
		derived := scene.DerivedID(instance, from.ID)
		switch {
		case doc.Class == scene.ClassPrefabInstance:
			root := ed.asset.Element(doc.ID)
			if used[root.ID] {
				ed.relabel(doc.ID, root.ID)
			} else {
				ed.relabel(doc.ID, scene.DerivedID(derived, root.SourceID))
			}
		case used[doc.ID] || (ed.isPrefab() && derived != doc.ID): // other files may use a prefab's fileID
			stripped += ed.strip(doc, instance, from)
		default:
			ed.relabel(doc.ID, derived)
		}
	}
	return edits, stripped
}

// overrideOutward gives the instance the references that are None in the prefab.
func (r *relocation) overrideOutward(ed *editor, instance int64, source func(id int64) yaml.Ref) {
	var m modification
	for _, o := range r.outward {
		m.override(target{instance, source(o.Target).ID}, o)
	}
	for _, overrides := range m.overrides {
		if ed.err == nil {
			ed.mergeOverrides(overrides)
		}
	}
}
