package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// The lists of an instance's m_Modification.
const (
	listOverrides         = "m_Modifications"
	listRemovedComponents = "m_RemovedComponents"
	listRemovedObjects    = "m_RemovedGameObjects"
	listAddedObjects      = "m_AddedGameObjects"
	listAddedComponents   = "m_AddedComponents"
)

// target names an element as an override does, and so can name one inside a model, of which the asset knows nothing.
type target struct {
	instance int64 // 0 for one of the file's own
	id       int64 // in that instance's prefab, or else in the file
}

func targetOf(e *scene.Element) target {
	if e.Instance == nil {
		return target{id: e.ID}
	}
	return target{e.Instance.Doc.ID, e.SourceID}
}

// elementAt returns nil for what is gone. For what may be inside a model it returns an element with no Owner.
func (ed *editor) elementAt(t target) *scene.Element {
	if t.instance == 0 {
		return ed.asset.Element(t.id)
	}
	root := ed.asset.Element(t.instance)
	if root == nil {
		return nil
	}
	if e := root.Instance.Element(t.id); e != nil {
		return e
	}
	isOther := func(o scene.Override) bool { return o.Target != t.id }
	return &scene.Element{Instance: root.Instance, SourceID: t.id, Overrides: slices.DeleteFunc(slices.Clone(root.Instance.Stale), isOther)}
}

// modification is what an instance changes, restated for the file that is to take it in: its prefab, or a copy of that.
type modification struct {
	overrides []overridesOf
	removals  []removal
	additions []addition // in the Hierarchy's order
}

type overridesOf struct {
	target
	list []scene.Override
}

type removal struct {
	target
	list string
}

// addition is a component, or an object's Transform, that names its host but is in no list yet.
type addition struct {
	id          int64
	next        target // the sibling that it goes before, if any
	insertIndex string // as it was; inside a model nothing else tells its place
}

// override adds to the latest overrides if they are of the same target.
func (m *modification) override(t target, o scene.Override) {
	if last := len(m.overrides) - 1; last >= 0 && m.overrides[last].target == t {
		m.overrides[last].list = append(m.overrides[last].list, o)
	} else {
		m.overrides = append(m.overrides, overridesOf{t, []scene.Override{o}})
	}
}

// hostField is the reference by which a component names its object, or a Transform its parent's.
func hostField(e *scene.Element) yaml.Node {
	switch {
	case !e.IsTransform():
		return e.Doc.Body.Get("m_GameObject")
	case e.Instance != nil:
		return scene.Modification(e.Instance.Doc, "m_TransformParent")
	}
	return e.Doc.Body.Get("m_Father")
}

// peers returns the Transforms of an object's children, or its components.
func peers(o *scene.Object, children bool) (list []*scene.Element) {
	if !children {
		return slices.Clone(o.Components)
	}
	for _, child := range o.Children {
		if t := child.Transform(); t != nil {
			list = append(list, t)
		}
	}
	return list
}

// additionsTo returns the components and the Transforms that a file hangs directly on an instance.
func additionsTo(in *scene.Instance) (added []*scene.Element) {
	for o := range in.Root.Walk() {
		if o.Instance == in {
			added = append(added, slices.DeleteFunc(append(peers(o, false), peers(o, true)...), func(e *scene.Element) bool { return e.Instance == in })...)
		}
	}
	return added
}

// additionOf takes the added element's new fileID, and a function that finds its inherited siblings in the other file.
func additionOf(in *scene.Instance, e *scene.Element, id int64, find func(sourceID int64) (target, bool)) addition {
	a, host, list := addition{id: id, insertIndex: "-1"}, e.Owner, listAddedComponents
	if e.IsTransform() {
		host, list = host.Parent, listAddedObjects
	}
	for item := range scene.Modification(in.Doc, list).Children() {
		if item.Get("addedObject").Ref().ID == e.ID {
			a.insertIndex = item.Get("insertIndex").Text()
		}
	}
	siblings := peers(host, e.IsTransform())
	for _, next := range siblings[slices.Index(siblings, e):] {
		if next.Instance != in {
			continue
		}
		if t, ok := find(next.SourceID); ok {
			a.next = t
			break
		}
	}
	return a
}

// absorption is a modification on its way into the current file.
type absorption struct {
	*editor
	unlisted map[int64]bool // the additions that are still to come
}

// absorb makes the file's own objects what a modification says, and passes it on to its instances.
// With force it drops an override that can't be written as a value.
func (ed *editor) absorb(m modification, force bool) error {
	a := absorption{ed, map[int64]bool{}}
	for _, added := range m.additions {
		a.unlisted[added.id] = true
	}
	for _, overrides := range m.overrides {
		if e := ed.elementAt(overrides.target); e.Instance != nil {
			ed.mergeOverrides(overrides)
		} else if err := ed.bake(e, overrides.list, force); err != nil {
			return err
		}
		for _, o := range overrides.list {
			ed.anchorAll(reference("", o.Ref))
		}
	}
	for _, r := range m.removals {
		if err := a.leaveOut(r); err != nil {
			return err
		}
	}
	for _, added := range m.additions {
		a.adopt(added)
	}
	return ed.err
}

// mergeOverrides puts overrides over those that an element has.
func (ed *editor) mergeOverrides(overrides overridesOf) {
	e := ed.elementAt(overrides.target)
	var wanted *scene.Value
	if e.Doc != nil && slices.ContainsFunc(overrides.list, isSize) {
		wanted = e.Properties()
		wanted.Apply(overrides.list)
	}
	var leaves []leaf
	positions := map[string]int{}
	for _, o := range overrides.list {
		l := leaf{o.Property, &scene.Value{Text: o.Value, Ref: o.Ref}}
		if i, repeated := positions[l.path]; repeated {
			leaves[i] = l
		} else {
			positions[l.path], leaves = len(leaves), append(leaves, l)
		}
	}
	if ed.setOverrides(e, leaves...); wanted == nil {
		return
	}
	// A list that grows repeats its last item, which was an overridden one and is now the prefab's.
	e = ed.elementAt(overrides.target)
	leaves, err := overrideLeaves(e.Properties(), wanted, "")
	leaves, ed.err = slices.DeleteFunc(leaves, func(l leaf) bool { return leafAt(wanted, l.path) == nil }), cmp.Or(ed.err, err)
	for _, l := range leaves {
		ed.anchorAll(l.Value)
	}
	ed.setOverrides(ed.elementAt(overrides.target), leaves...)
}

func isSize(o scene.Override) bool { return strings.HasSuffix(o.Property, ".Array.size") }

// leaveOut removes an object or a component. What refers to it becomes None, as it was in the instance.
func (a absorption) leaveOut(r removal) error {
	e := a.elementAt(r.target)
	if e == nil {
		return nil
	}
	isRoot := e.IsObject() && !e.Owner.IsInherited()
	if e.Instance != nil && !isRoot && r.list == listRemovedObjects {
		a.startLists(r.instance)
		e = a.elementAt(r.target)
	}
	if e.Owner == nil {
		if e.Instance != nil {
			list := scene.Modification(e.Instance.Doc, r.list)
			a.commit(a.draft.InsertItems(list, list.Len(), reference("", sourceRef(e))))
		}
		return a.err
	}
	id := e.ID
	if err := a.releaseReferences(partsBelow(e), true); err != nil {
		return err
	}
	if isRoot {
		a.unlink(id)
	}
	if e = a.asset.Element(id); e != nil {
		a.remove(partsBelow(e), r.list)
	}
	return a.err
}

// startLists gives an instance that was saved before Unity 2022.2 the lists that a later version would save it with.
func (a absorption) startLists(instance int64) {
	in := a.asset.Element(instance).Instance
	if a.version < 202202 || scene.Modification(in.Doc, listAddedObjects).Exists() {
		return
	}
	objects, components := &scene.Value{Key: listAddedObjects, Kind: scene.Array}, &scene.Value{Key: listAddedComponents, Kind: scene.Array}
	for _, e := range additionsTo(in) {
		list := components
		if e.IsTransform() {
			list = objects
		}
		if !a.unlisted[e.ID] {
			list.Children = append(list.Children, addedEntry(a.asset.Element(hostField(e).Ref().ID), e.ID))
		}
	}
	node := in.Doc.Body.Get("m_Modification")
	upgraded := scene.ValueOf(node)
	upgraded.Children = slices.DeleteFunc(upgraded.Children, func(v *scene.Value) bool { return v.Key == "serializedVersion" || v.Key == listRemovedObjects })
	upgraded.Children = slices.Concat([]*scene.Value{text("serializedVersion", "3")}, upgraded.Children,
		[]*scene.Value{{Key: listRemovedObjects, Kind: scene.Array}, objects, components})
	a.commit(a.draft.Merge(node, upgraded)...)
	for _, entry := range objects.Children {
		a.anchorAll(entry)
	}
}

// adopt enters an addition in its host's list.
func (a absorption) adopt(added addition) {
	hostNow := func() *scene.Element { return a.asset.Element(hostField(a.asset.Element(added.id)).Ref().ID) }
	if a.asset.Element(added.id) == nil || hostNow() == nil { // it hung on what the instance leaves out
		return
	}
	if in := hostNow().Instance; in != nil {
		a.startLists(in.Doc.ID)
	}
	a.anchor(added.id)
	host, isChild := hostNow(), a.asset.Element(added.id).IsTransform()
	siblings := slices.DeleteFunc(peers(host.Owner, isChild), func(e *scene.Element) bool { return a.unlisted[e.ID] })
	delete(a.unlisted, added.id)
	index, insertIndex := len(siblings), "-1"
	if i := slices.Index(siblings, a.elementAt(added.next)); i >= 0 {
		index, insertIndex = i, strconv.Itoa(i)
	} else if host.Doc == nil {
		insertIndex = added.insertIndex
	}
	var order []int64
	for _, e := range slices.Insert(siblings, index, a.asset.Element(added.id)) {
		order = append(order, e.Owner.ID)
	}
	object, isReadable := host.Owner.ID, host.Doc != nil
	a.commit(a.listAddition(host, added.id, index, insertIndex)...)
	switch {
	case !isChild:
		a.putLast(object, added.id)
	case isReadable:
		a.renumber(order)
	}
}

func (ed *editor) listAddition(host *scene.Element, id int64, index int, insertIndex string) []patch.Edit {
	name, item, addedList := "m_Component", fields("", local("component", id)), listAddedComponents
	if host.IsTransform() {
		name, item, addedList = "m_Children", local("", id), listAddedObjects
	}
	if host.Instance == nil {
		list := host.Doc.Body.Get(name)
		if insertIndex == "-1" {
			index = list.Len()
		}
		return []patch.Edit{ed.draft.InsertItems(list, index, item)}
	}
	list, entry := scene.Modification(host.Instance.Doc, addedList), addedEntry(host, id)
	if entry.Get("insertIndex").Text = insertIndex; !list.Exists() {
		return nil
	}
	return []patch.Edit{ed.draft.InsertItems(list, list.Len(), entry)}
}

// putLast moves a component's document after those of its object. Before Unity 2022.2 that is all that orders added components.
func (ed *editor) putLast(object, component int64) {
	doc, last := ed.asset.Document(component), ed.asset.Document(object)
	if last == nil {
		return
	}
	for _, sibling := range ed.object(object).Components {
		if sibling.Instance == nil && sibling.Doc != doc && ed.draft.Compare(sibling.Doc, last) > 0 {
			last = sibling.Doc
		}
	}
	if next := ed.firstAfter(last, func(*yaml.Document) bool { return false }); next != doc {
		ed.restructure(patch.Remove(doc), patch.Insert(next, ed.draft.Copy(doc, map[int64]int64{component: component})))
	}
}
