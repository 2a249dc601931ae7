package scene

import (
	"slices"

	"cc4u/internal/unity/yaml"
)

// builder makes one asset. It takes damage in its stride: reporting that is check's job.
type builder struct {
	*Asset
	objects  []*Object  // this file's own, and the roots of its instances
	loose    []*Element // this file's own documents that are no GameObject
	stripped map[int64][]*yaml.Document
	reserved map[int64]bool // the IDs of stripped documents
}

func (l *Loader) build(file *yaml.File, loading []string) (*Asset, error) {
	b := &builder{
		Asset:    &Asset{Path: file.Name, File: file, loader: l, byID: make(map[int64]*Element, len(file.Docs))},
		stripped: map[int64][]*yaml.Document{},
		reserved: map[int64]bool{},
	}
	instances, roots := b.readDocuments()
	loading = append(slices.Clip(loading), file.Name)
	for _, in := range instances {
		if err := l.source(in, loading); err != nil {
			return nil, err
		}
		if in.Source != nil {
			b.size += in.Source.size
		}
		if b.size > MaxElements {
			return nil, tooLarge(b.Path, "with its prefabs expanded it has more than the limit of %d objects and components", MaxElements)
		}
	}
	for _, in := range instances {
		b.place(in)
	}
	b.attachComponents()
	if err := b.arrange(roots); err != nil {
		return nil, err
	}
	return b.Asset, nil
}

// readDocuments makes an element of each of the file's own objects, and returns what needs more.
func (b *builder) readDocuments() (instances []*Instance, sceneRoots yaml.Node) {
	exploded := map[int64]bool{}
	for i := range b.File.Docs {
		switch doc := &b.File.Docs[i]; {
		case doc.Stripped:
			owner := InstanceOf(doc).ID
			b.stripped[owner] = append(b.stripped[owner], doc)
			b.reserved[doc.ID] = true
		case doc.Class == ClassSceneRoots:
			sceneRoots = doc.Body.Get("m_Roots")
		case doc.Class == ClassPrefabInstance:
			// Before 2018.3 a prefab describes itself in such a document too, with no source.
			if source := SourceOf(doc); source.GUID != "" {
				instances = append(instances, &Instance{Doc: doc, GUID: source.GUID})
			}
		case doc.Class == ClassGameObject:
			o := &Object{Element: b.own(doc), Name: doc.Body.Get("m_Name").Text(), Active: doc.Body.Get("m_IsActive").Raw() != "0"}
			o.Owner = o
			b.objects = append(b.objects, o)
			exploded[InstanceOf(doc).ID] = true
		case doc.Type() != "EditorExtensionImpl": // an empty leftover of Unity 3
			b.loose = append(b.loose, b.own(doc))
		}
	}
	// Unity 4 wrote an instance's objects out in full.
	return slices.DeleteFunc(instances, func(in *Instance) bool { return in.Doc.ID != 0 && exploded[in.Doc.ID] }), sceneRoots
}

func (b *builder) own(doc *yaml.Document) *Element {
	e := &Element{ID: doc.ID, Class: doc.Class, Type: b.loader.typeOf(doc), Doc: doc, asset: b.Asset}
	b.register(doc.ID, e)
	b.size++
	return e
}

// register lets the first of a duplicate ID win.
func (b *builder) register(id int64, e *Element) {
	if _, taken := b.byID[id]; !taken && id != 0 {
		b.byID[id] = e
	}
}

// local returns the element that a node refers to, if it is in this file.
func (b *builder) local(n yaml.Node) *Element {
	if ref := n.Ref(); ref.IsLocal() {
		return b.byID[ref.ID]
	}
	return nil
}

// attachComponents follows each object's list, and then gives the rest to the object that they name.
func (b *builder) attachComponents() {
	attach := func(e *Element, to *Object) {
		e.Owner = to
		to.Components = append(to.Components, e)
	}
	for _, o := range b.objects {
		if o.Instance != nil {
			continue
		}
		for item := range o.Doc.Body.Get("m_Component").Children() {
			// The item's one key is "component", or in old files the class's number.
			if e := b.local(item.At(0)); e != nil && e.Owner == nil {
				attach(e, o)
			}
		}
	}
	added := b.addedOrder("m_AddedComponents")
	slices.SortStableFunc(b.loose, func(x, y *Element) int { return added[x.ID].position - added[y.ID].position })
	for _, e := range b.loose {
		if e.Owner != nil {
			continue
		}
		if host := b.local(e.Doc.Body.Get("m_GameObject")); host != nil && host.Owner != nil {
			e.Owner = host.Owner
			e.Owner.Components = insert(e.Owner.Components, e, added[e.ID])
		} else {
			b.Others = append(b.Others, e)
		}
	}
}

// addition is an entry of an instance's list of added components or objects.
type addition struct {
	position int // in that list, from 1
	index    int // where it goes among the source's own, or -1 for the end
}

func (b *builder) addedOrder(list string) map[int64]addition {
	order := map[int64]addition{}
	for _, in := range b.Instances {
		for item := range Modification(in.Doc, list).Children() {
			if e := b.local(item.Get("addedObject")); e != nil {
				order[e.ID] = addition{len(order) + 1, int(item.Get("insertIndex").Int())}
			}
		}
	}
	return order
}

func insert[T any](list []T, item T, at addition) []T {
	if at.position == 0 || at.index < 0 || at.index > len(list) {
		return append(list, item)
	}
	return slices.Insert(list, at.index, item)
}
