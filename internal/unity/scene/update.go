package scene

import (
	"maps"
	"slices"

	"cc4u/internal/unity/yaml"
)

// Change replaces a document with one of the same class and fileID. With no Old it adds one, and with no New it removes one.
type Change struct{ Old, New *yaml.Document }

// updater takes out of an asset what changed documents had made, and lets the builder make that again.
type updater struct {
	builder
	instances map[int64]*yaml.Document // to expand again, with their documents now; nil for one that is gone
	hosts     []*Object                // whose list of components has changed
	// Parents, with nil for the top of the hierarchy. Those whose children are to be sorted are numbered too.
	unsorted, unnumbered map[*Object]bool
}

func newUpdater(m *Mutable) *updater {
	return &updater{
		builder:   builder{Asset: m.Asset, docs: m.docs},
		instances: map[int64]*yaml.Document{}, unsorted: map[*Object]bool{}, unnumbered: map[*Object]bool{},
	}
}

// run leaves an asset that it finds irregular half done.
func (u *updater) run(changes []Change) error {
	for _, change := range changes {
		u.note(change)
	}
	u.hosts = append(u.hosts, u.objects...)
	if err := u.loadSources(nil); err != nil || u.irregular {
		return err
	}
	u.placeInstances()
	u.hosts = slices.DeleteFunc(u.hosts, func(o *Object) bool { return o.Instance != nil || !u.has(o.Element) })
	u.listComponents(u.hosts)
	u.loose = slices.DeleteFunc(u.loose, func(e *Element) bool { return !u.has(e) })
	others := len(u.Others)
	if u.attachLoose(); len(u.Others) > others {
		slices.SortFunc(u.Others, func(x, y *Element) int { return u.compareDocuments(x.Doc, y.Doc) })
	}
	return u.rearrange()
}

func (u *updater) note(change Change) {
	was, now := change.Old, change.New
	switch {
	case was == nil:
		if u.read(now); now.Stripped {
			u.noteStripped(now)
		}
		if now.Class == ClassSceneRoots {
			u.unsorted[nil] = true
		}
	case was.Stripped:
		owner := InstanceOf(was).ID
		u.strippedOf[owner] = slices.DeleteFunc(slices.Clone(u.strippedOf[owner]), func(doc *yaml.Document) bool { return doc == was })
		delete(u.stripped, was.ID)
		delete(u.byID, was.ID)
		if u.noteStripped(was); now != nil {
			u.note(Change{New: now})
		}
	case was == u.sceneRoots:
		u.sceneRoots, u.unsorted[nil] = now, true
	case u.Document(was.ID) != was: // it made nothing
		u.irregular = true
	case was.Class == ClassPrefabInstance:
		u.instances[was.ID] = now
		u.irregular = u.irregular || (now != nil && SourceOf(now) != SourceOf(was))
	case now == nil:
		u.remove(u.Element(was.ID))
	default:
		u.replace(u.Element(was.ID), now)
	}
}

func (u *updater) noteStripped(doc *yaml.Document) {
	owner := InstanceOf(doc).ID
	if _, noted := u.instances[owner]; !noted {
		if instance := u.Document(owner); instance != nil && instance.Class == ClassPrefabInstance {
			u.instances[owner] = instance
		}
	}
}

// replace gives one of the file's own elements a new document.
func (u *updater) replace(e *Element, now *yaml.Document) {
	was, o := e.Doc, e.Owner
	differs := func(key string) bool { return was.Body.Get(key).Raw() != now.Body.Get(key).Raw() }
	e.Doc, e.Type = now, u.loader.typeOf(now)
	switch {
	case differs("m_GameObject"), o == nil && e.IsTransform():
		u.irregular = true
	case o == nil:
	case e.IsObject():
		if o.readHeader(); differs("m_Name") {
			u.unnumbered[o.Parent] = true
		}
		if differs("m_Component") {
			u.hosts = append(u.hosts, o)
			u.releaseComponents(o)
		}
	case e.IsTransform():
		if differs("m_Father") {
			u.objects = append(u.objects, o)
		}
		if differs("m_Father") || differs("m_RootOrder") {
			u.unsorted[o.Parent] = true
		}
		if differs("m_Children") {
			u.unsorted[o] = true
		}
	}
}

// remove drops one of the file's own elements.
func (u *updater) remove(e *Element) {
	u.drop(e)
	without := func(list []*Element) []*Element {
		return slices.DeleteFunc(slices.Clone(list), func(other *Element) bool { return other == e })
	}
	switch o := e.Owner; {
	case o == nil:
		u.Others = without(u.Others)
	case e.IsObject():
		u.unsorted[o.Parent] = true
		u.release(o)
	default:
		o.Components = without(o.Components)
	}
}

func (u *updater) drop(e *Element) {
	u.elements[e.index] = nil
	delete(u.byID, e.ID)
}

// release leaves what the file has put on an object without an owner or a parent.
func (u *updater) release(o *Object) {
	u.releaseComponents(o)
	for _, child := range o.Children {
		if !child.IsInherited() {
			u.objects = append(u.objects, child)
		}
	}
}

func (u *updater) releaseComponents(o *Object) {
	for _, c := range o.Components {
		if c.Instance == nil {
			c.Owner, u.loose = nil, append(u.loose, c)
		}
	}
	if o.Instance == nil {
		o.Components = nil
	}
}

// placeInstances expands the new instances, and the changed ones again.
func (u *updater) placeInstances() {
	for _, in := range u.placing {
		u.place(in)
		u.objects, u.Instances = append(u.objects, in.Root), append(u.Instances, in)
	}
	for _, id := range slices.Sorted(maps.Keys(u.instances)) {
		was := u.Element(id).Instance
		old, i := was.Root, slices.Index(u.Instances, was)
		if u.dropInstance(was); u.instances[id] == nil {
			u.Instances, u.unsorted[old.Parent] = slices.Delete(u.Instances, i, i+1), true
			continue
		}
		u.strippedOf[id] = slices.SortedFunc(slices.Values(u.strippedOf[id]), u.compareDocuments)
		in := &Instance{Doc: u.instances[id], GUID: was.GUID, Path: was.Path, Source: was.Source, Problem: was.Problem}
		u.place(in)
		u.Instances[i], u.placing = in, append(u.placing, in)
		u.succeed(old, in.Root)
	}
}

func (u *updater) dropInstance(in *Instance) {
	var drop func(o *Object)
	drop = func(o *Object) {
		u.release(o)
		for _, child := range o.Children {
			if child.IsInherited() {
				drop(child)
			}
		}
	}
	drop(in.Root)
	for _, index := range in.bySource {
		u.drop(u.elements[index])
	}
	for _, doc := range in.Stripped() {
		delete(u.byID, doc.ID)
	}
	delete(u.byID, in.Doc.ID)
}

// succeed puts an instance's new root where its old one is.
func (u *updater) succeed(old, root *Object) {
	root.Parent, root.nth = old.Parent, old.nth
	siblings := *u.childrenOf(old.Parent)
	if i := slices.Index(siblings, old); i >= 0 {
		siblings[i] = root
	}
	if root.Name != old.Name || old.contested {
		u.unnumbered[old.Parent] = true
	}
	moved := fatherOf(root).Ref() != fatherOf(old).Ref() || (old.Parent != nil && !u.has(old.Parent.Element))
	if moved {
		u.objects = append(u.objects, root)
	}
	if moved || rootOrder(root) != rootOrder(old) {
		u.unsorted[old.Parent] = true
	}
}

// rearrange is arrange for the objects and parents that the changes concern.
func (u *updater) rearrange() error {
	u.objects = slices.DeleteFunc(u.objects, func(o *Object) bool { return !u.has(o.Element) })
	for _, o := range u.objects {
		o.Parent = u.parentOf(o)
		u.appendToParent(o)
		u.unsorted[o.Parent] = true
	}
	if slices.ContainsFunc(u.objects, func(o *Object) bool { return o.depth() > MaxHierarchyDepth }) {
		u.irregular = true
		return nil
	}
	isGone := func(parent *Object, _ bool) bool { return parent != nil && !u.has(parent.Element) }
	maps.DeleteFunc(u.unsorted, isGone)
	maps.DeleteFunc(u.unnumbered, isGone)
	hosting := map[*Instance]bool{}
	for parent := range u.unsorted {
		if parent != nil && parent.Instance != nil {
			hosting[parent.Instance] = true
		}
	}
	added := u.addedOrder("m_AddedGameObjects", slices.Collect(maps.Keys(hosting)))
	for parent := range u.unsorted {
		u.sortChildren(parent, added)
		u.unnumbered[parent] = true
	}
	for parent := range u.unnumbered {
		u.number(*u.childrenOf(parent))
	}
	for _, in := range u.placing {
		u.objects = append(u.objects, in.Root)
	}
	for _, o := range u.objects {
		if err := u.numberBelow(o.Children, o.depth()+1); err != nil {
			return err
		}
	}
	u.settleEscapes()
	return nil
}
