package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// applying moves what an instance changes into a prefab of its nest.
type applying struct {
	*editor
	nest     nest
	targets  targetFinder
	instance int64

	modification                    // for the prefab
	relocation   *relocation        // of the additions
	cleared      []map[setting]bool // the overrides that each instance of the nest loses
	restored     map[int64]bool     // the removals that the outermost loses
	added        map[int64]bool     // and its additions
	kept         []string           // what can't be applied
}

// setting is what an override sets.
type setting struct {
	target   int64
	property string
}

func (ed *editor) applyOverrides(op Op) error {
	s, err := ed.selectOverrides(op)
	if err != nil {
		return err
	}
	if len(s.additions) > 0 {
		if _, err := ed.dropSigns(topsOf(s.additions)); err != nil {
			return err
		}
		if s, err = ed.selectOverrides(op); err != nil {
			return err
		}
	}
	a := &applying{editor: ed, nest: s.nest, targets: ed.targetsIn(s.nest.prefab()), instance: s.nest[0].Doc.ID, restored: map[int64]bool{}, added: map[int64]bool{}}
	path, outline := s.nest.prefab().Path, outlineOf(s.nest[0].Root)
	if err := a.takeAdditions(s.additions); err != nil {
		return err
	}
	a.takeOverrides(s)
	a.takeRemovals(s.removals)
	if len(a.overrides)+len(a.removals)+len(a.additions) == 0 {
		if len(a.kept) > 0 {
			return fmt.Errorf("%s can't hold %s: it refers to, or hangs on, something outside that prefab or inside a model", path, prose.Few(a.kept, maxUsersNamed))
		}
		return fmt.Errorf("%s has no override to apply to %s, other than its root's name and place", fullName(s.top), path)
	}
	index, err := ed.snapshot.Index(ed.ctx)
	if err = cmp.Or(err, a.releaseInOtherInstances(op.Force), a.clearInstance()); err != nil {
		return err
	}
	if err := a.changePrefabs(op.Force); err != nil {
		return err
	}
	if s.isWhole && len(a.kept) == 0 {
		if err := requireOutline(ed.object(a.instance), outline); err != nil {
			return err
		}
	}
	ed.noteRenumbered(a.instance)
	a.report(index)
	return nil
}

// topsOf returns the objects of Transforms, and other components as they are.
func topsOf(additions []*scene.Element) (tops []*scene.Element) {
	for _, e := range additions {
		if e.IsTransform() {
			e = e.Owner.Element
		}
		tops = append(tops, e)
	}
	return tops
}

// targetFor returns what an element of the instance, given by its fileID in the instance's own prefab, is in the chosen one.
func (a *applying) targetFor(sourceID int64) (target, bool) {
	if id, ok := a.nest.inward(0, sourceID); ok {
		return a.targets.certain(id)
	}
	return target{}, false
}

// inPrefab returns the fileID by which the prefab can refer to an element of a level of the nest.
func (a *applying) inPrefab(level int, e *scene.Element) (int64, bool) {
	if e == nil || e.Instance != a.nest[level] {
		return 0, false
	}
	id, ok := a.nest.inward(level, e.SourceID)
	there := a.nest.prefab().Element(id)
	return id, ok && there != nil && (there.Doc != nil || there.Stripped != nil || there.IsObject() || there.IsTransform())
}

func (a *applying) takeAdditions(additions []*scene.Element) (err error) {
	inPrefab := func(id int64) (int64, bool) { return a.inPrefab(0, a.asset.Element(id)) }
	additions = slices.DeleteFunc(additions, func(e *scene.Element) bool {
		_, hasHost := inPrefab(hostField(e).Ref().ID)
		if !hasHost {
			a.kept = append(a.kept, fullName(topsOf([]*scene.Element{e})[0]))
		}
		return !hasHost
	})
	path := a.nest.prefab().Path
	for _, top := range topsOf(additions) {
		for _, e := range elementsBelow(top) {
			if e.Instance != nil && contains(e.Instance.Source, path, map[*scene.Asset]bool{}) {
				return fmt.Errorf("%s is or holds %s, which can't contain itself", e.Owner.Path(), path)
			}
		}
	}
	key := a.nest.key()
	if !a.isPrefab() { // a scene's fileIDs are too small to derive from, and no other file uses them
		key = a.newKey()
	}
	if a.relocation, err = a.newRelocation(topsOf(additions), key, inPrefab); err != nil {
		return err
	}
	for _, e := range additions {
		id := scene.DerivedID(key, e.ID)
		if e.Instance != nil {
			id = scene.DerivedID(scene.DerivedID(key, e.Instance.Doc.ID), e.SourceID)
		}
		a.added[e.ID], a.additions = true, append(a.additions, additionOf(a.nest[0], e, id, a.targetFor))
	}
	return nil
}

func (a *applying) takeOverrides(s selection) {
	for range a.nest {
		a.cleared = append(a.cleared, map[setting]bool{})
	}
	byTarget := map[int64][]scene.Override{}
	var order []int64
	for _, o := range s.overrides {
		if byTarget[o.Target] = append(byTarget[o.Target], o); len(byTarget[o.Target]) == 1 {
			order = append(order, o.Target)
		}
	}
	for _, id := range order {
		t, ok := a.targetFor(id)
		if !ok {
			if found, _ := a.targets.candidates(a.nest.prefab(), id); len(a.nest) == 1 && len(found) > 0 {
				a.kept = append(a.kept, fmt.Sprintf("#%d %s", id, byTarget[id][0].Property))
			}
			continue
		}
		for _, layer := range slices.Backward(a.takeLayers(id, byTarget[id])) {
			if len(layer) > 0 {
				a.overrides = append(a.overrides, overridesOf{t, layer})
			}
		}
	}
}

// takeLayers returns a target's overrides in the prefab's terms, and then what each prefab in between says of the same lists,
// since an item means nothing without the others.
func (a *applying) takeLayers(id int64, overrides []scene.Override) [][]scene.Override {
	applied := a.restate(0, overrides)
	layers := [][]scene.Override{applied}
	for level, e := 1, a.nest[0].Source.Element(id); level < len(a.nest); level++ {
		var inLists []scene.Override
		for _, o := range e.Overrides {
			if slices.ContainsFunc(applied, func(outer scene.Override) bool { return outer.Property == o.Property }) {
				a.clear(level, o)
			}
			if list := outerList(o.Property); list != "" && slices.ContainsFunc(applied, func(outer scene.Override) bool { return outerList(outer.Property) == list }) {
				inLists = append(inLists, o)
			}
		}
		layers, e = append(layers, a.restate(level, inLists)), a.nest[level].Source.Element(e.SourceID)
	}
	return layers
}

// outerList returns the outermost list that a property is in, or "".
func outerList(property string) string {
	if list, _, found := strings.Cut(property, ".Array."); found {
		return list
	}
	return ""
}

// clear leaves an instance the overrides that it always has.
func (a *applying) clear(level int, o scene.Override) {
	if e := a.nest[level].Element(o.Target); e == nil || !e.IsDefaultOverride(o.Property) {
		a.cleared[level][setting{o.Target, o.Property}] = true
	}
}

// restate returns those overrides of a level that the prefab can hold, with their references in its terms.
func (a *applying) restate(level int, overrides []scene.Override) (restated []scene.Override) {
	in, last := a.nest[level], a.nest[len(a.nest)-1]
	for _, o := range overrides {
		moved, fits := o, o.Ref.GUID != last.GUID // Unity would take a reference to the prefab as one into each instance
		if referent := in.Root.Asset().Element(o.Ref.ID); o.Ref.IsLocal() {
			if moved.Ref.ID, fits = a.relocation.ids[o.Ref.ID]; !fits || level > 0 {
				moved.Ref.ID, fits = a.inPrefab(level, referent)
			}
			if referent == nil {
				moved.Ref, fits = yaml.Ref{}, true
			}
		}
		e := in.Element(o.Target)
		switch {
		case fits:
			a.clear(level, o)
			restated = append(restated, moved)
			continue
		case e == nil:
			continue
		case e.Doc != nil && outerList(o.Property) != "" && leafAt(e.Inherited(), o.Property) == nil: // a new item would repeat the one before
			moved.Ref = yaml.Ref{}
			restated = append(restated, moved)
		}
		a.kept = append(a.kept, useBy(e, o.Property))
	}
	return restated
}

func (a *applying) takeRemovals(removals []removal) {
	for _, r := range removals {
		if t, ok := a.targetFor(r.id); ok {
			a.restored[r.id], a.removals = true, append(a.removals, removal{t, r.list})
		}
	}
}

// releaseInOtherInstances deals, as delete does, with this file's uses of what its other instances of the prefab will lose.
func (a *applying) releaseInOtherInstances(force bool) error {
	if len(a.removals) == 0 {
		return nil
	}
	isRemoved := func(e *scene.Element) bool {
		for ; e != nil; e = e.Source {
			if e.Asset().Path == a.nest.prefab().Path {
				return slices.ContainsFunc(a.removals, func(r removal) bool { return r.target == targetOf(e) })
			}
		}
		return false
	}
	var lost []int64
	for _, root := range a.asset.Roots {
		for _, e := range elementsBelow(root.Element) {
			if isRemoved(e) && len(a.documentsOf(partsBelow(e))) > 0 {
				lost = append(lost, e.ID)
			}
		}
	}
	for _, id := range lost {
		e := a.asset.Element(id)
		if e == nil { // it was part of an addition to another
			continue
		}
		if err := a.releaseReferences(partsBelow(e), force); err != nil {
			return fmt.Errorf("%s would go too, and %w", fullName(e), err)
		}
		if force && e.IsObject() {
			a.removeAdditionsBelow(a.asset.Element(id))
		}
	}
	return nil
}

// removeAdditionsBelow takes out what this file has added to an inherited object that is about to go.
func (ed *editor) removeAdditionsBelow(top *scene.Element) {
	doomed := partsBelow(top)
	for _, e := range topsOf(slices.DeleteFunc(additionsTo(top.Instance), func(e *scene.Element) bool { return !doomed.has(e) })) {
		ed.warn("%s is removed, with the object to which it was added", fullName(e))
		list := listRemovedComponents
		if e.IsObject() {
			list = listRemovedObjects
			ed.unlink(e.ID)
		}
		ed.remove(partsBelow(ed.asset.Element(e.ID)), list)
	}
}

// source returns what the instance calls one of the prefab's new parts.
func (a *applying) source(id int64) yaml.Ref {
	return yaml.Ref{ID: a.nest.outward(id), GUID: a.nest[0].GUID, Type: 3}
}

// clearInstance comes before the prefab changes, or the file would have each addition twice.
func (a *applying) clearInstance() error {
	doc := a.asset.Document(a.instance)
	edits := a.removeSettings(doc, a.cleared[0])
	for _, list := range []string{listRemovedComponents, listRemovedObjects} {
		edits = append(edits, a.draft.RemoveItems(scene.Modification(doc, list), func(_ int, item yaml.Node) bool { return a.restored[item.Ref().ID] })...)
	}
	for _, list := range []string{listAddedComponents, listAddedObjects} {
		edits = append(edits, a.draft.RemoveItems(scene.Modification(doc, list), func(_ int, item yaml.Node) bool {
			return a.added[item.Get("addedObject").Ref().ID]
		})...)
	}
	if a.commit(edits...); a.err != nil {
		return a.err
	}
	edits, stripped := a.relocation.depart(a.editor, a.instance, a.source)
	if stripped != "" {
		edits = append(edits, patch.Insert(a.firstAfter(a.asset.Document(a.instance), func(next *yaml.Document) bool { return next.Stripped }), stripped))
	}
	a.restructure(edits...)
	a.relocation.overrideOutward(a.editor, a.instance, a.source)
	return a.err
}

func (ed *editor) removeSettings(instance *yaml.Document, settings map[setting]bool) []patch.Edit {
	return ed.draft.RemoveItems(scene.Modification(instance, listOverrides), func(_ int, item yaml.Node) bool {
		return settings[setting{item.Get("target").Ref().ID, item.Get("propertyPath").Text()}]
	})
}

// changePrefabs ends in the file that it started in.
func (a *applying) changePrefabs(force bool) error {
	for level := 1; level < len(a.nest); level++ {
		if len(a.cleared[level]) == 0 {
			continue
		}
		between, err := a.enter(a.nest[level-1].Path)
		if err != nil {
			return err
		}
		a.origins = append(a.origins, between.path)
		between.commit(between.removeSettings(between.asset.Document(a.nest[level].Doc.ID), a.cleared[level])...)
	}
	prefab, err := a.enter(a.nest.prefab().Path)
	if err != nil {
		return err
	}
	if len(a.additions)+len(a.removals) > 0 {
		if err := prefab.requireModern(); err != nil {
			return fmt.Errorf("%s: %w", prefab.path, err)
		}
	}
	if a.relocation.arrive(prefab); a.err != nil {
		return a.err
	}
	if err := prefab.absorb(a.modification, force); err != nil {
		return err
	}
	_, err = a.enter(a.path)
	return err
}

func (a *applying) report(index *model.Index) {
	last := a.nest[len(a.nest)-1]
	if len(a.relocation.outward) > 0 {
		a.kept = append(a.kept, a.describeOverrides(a.instance, a.source, a.relocation.outward))
	}
	if len(a.kept) > 0 {
		a.warn("not applied, and still overridden, since %s can't refer to what is outside it or inside a model: %s", last.Path, prose.Few(a.kept, maxUsersNamed))
	}
	users := slices.DeleteFunc(index.Users(last.GUID), func(path string) bool { return path == a.path || project.AssetOf(path) == last.Path })
	var others []string
	for _, in := range a.asset.Instances {
		if in.Doc.ID != a.instance && contains(in.Source, last.Path, map[*scene.Asset]bool{}) {
			others = append(others, in.Root.Path())
		}
	}
	if slices.Sort(others); len(others) > 0 {
		a.warn("the change to %s also reaches %s in this file: %s", last.Path, prose.Count(len(others), "other instance"), prose.Few(others, maxUsersNamed))
	}
	if len(users) > 0 {
		a.warn("%s is used by %s, where its instances change too: %s", last.Path, prose.Count(len(users), "other file"), prose.Few(users, maxUsersNamed))
	} else if len(others) == 0 {
		a.warn("no other file uses %s", last.Path)
	}
}
