package scene

import (
	"cmp"
	"iter"
	"slices"

	"cc4u/internal/unity/yaml"
)

// Documents are a file's, in its order.
type Documents interface {
	All() iter.Seq[*yaml.Document]
	Position(*yaml.Document) int
}

type fileDocuments []yaml.Document

func (fileDocuments) Position(doc *yaml.Document) int { return doc.Index() }

func (docs fileDocuments) All() iter.Seq[*yaml.Document] {
	return func(yield func(*yaml.Document) bool) {
		for i := range docs {
			if !yield(&docs[i]) {
				return
			}
		}
	}
}

// builder makes an asset, or the parts of one that have changed. It takes damage in its stride: reporting that is check's job.
type builder struct {
	*Asset
	docs    Documents
	objects []*Object   // without a parent yet: this file's own, and the roots of its instances
	loose   []*Element  // without an owner yet: this file's own documents that are no GameObject
	placing []*Instance // without objects yet
}

func (l *Loader) build(file *yaml.File, loading []string) (*Asset, error) {
	return l.buildFrom(file, fileDocuments(file.Docs), loading)
}

func (l *Loader) buildFrom(file *yaml.File, docs Documents, loading []string) (*Asset, error) {
	b := &builder{docs: docs, Asset: &Asset{
		Path: file.Name, File: file, loader: l, elements: make([]*Element, 1, len(file.Docs)+1), byID: make(map[int64]int32, len(file.Docs)),
		stripped: map[int64]*yaml.Document{}, strippedOf: map[int64][]*yaml.Document{},
	}}
	for doc := range docs.All() {
		b.read(doc)
	}
	b.dropExploded()
	if err := b.loadSources(loading); err != nil {
		return nil, err
	}
	b.listComponents(b.objects)
	for _, in := range b.placing {
		b.place(in)
		b.objects = append(b.objects, in.Root)
	}
	b.Instances = b.placing
	b.attachLoose()
	if err := b.arrange(); err != nil {
		return nil, err
	}
	return b.Asset, nil
}

// read makes an element of one of the file's own objects, or notes a document that needs more.
func (b *builder) read(doc *yaml.Document) {
	b.irregular = b.irregular || doc.ID == 0 || b.stripped[doc.ID] != nil
	switch {
	case doc.Stripped:
		owner := InstanceOf(doc).ID
		b.stripped[doc.ID], b.strippedOf[owner] = doc, append(b.strippedOf[owner], doc)
	case doc.Class == ClassSceneRoots:
		b.sceneRoots = doc
	case doc.Class == ClassPrefabInstance:
		// Before 2018.3 a prefab describes itself in such a document too, with no source.
		if source := SourceOf(doc); source.GUID != "" {
			b.placing = append(b.placing, &Instance{Doc: doc, GUID: source.GUID})
		}
	case doc.Class == ClassGameObject:
		o := &Object{Element: b.own(doc)}
		o.Owner = o
		o.readHeader()
		b.objects = append(b.objects, o)
	case doc.Type() != "EditorExtensionImpl": // an empty leftover of Unity 3
		b.loose = append(b.loose, b.own(doc))
	}
}

func (o *Object) readHeader() {
	o.setName(o.Doc.Body.Get("m_Name").Text())
	o.Active = o.Doc.Body.Get("m_IsActive").Raw() != "0"
}

// dropExploded forgets the instances whose objects are written out in full, as Unity 4 did.
func (b *builder) dropExploded() {
	exploded := map[int64]bool{}
	for _, o := range b.objects {
		exploded[InstanceOf(o.Doc).ID] = true
	}
	count := len(b.placing)
	b.placing = slices.DeleteFunc(b.placing, func(in *Instance) bool { return in.Doc.ID != 0 && exploded[in.Doc.ID] })
	b.irregular = b.irregular || len(b.placing) < count
}

func (b *builder) loadSources(loading []string) error {
	loading = append(slices.Clip(loading), b.Path)
	for _, in := range b.placing {
		if err := b.loader.source(in, loading); err != nil {
			return err
		}
		if in.Source != nil {
			b.size += in.Source.size
		}
		if b.size > MaxElements {
			return tooLarge(b.Path, "with its prefabs expanded it has more than the limit of %d objects and components", MaxElements)
		}
	}
	return nil
}

func (b *builder) own(doc *yaml.Document) *Element {
	e := &Element{ID: doc.ID, Class: doc.Class, Type: b.loader.typeOf(doc), Doc: doc, asset: b.Asset}
	b.add(e)
	b.size++
	return e
}

func (b *builder) add(e *Element) {
	e.index, b.elements = int32(len(b.elements)), append(b.elements, e)
	b.register(e.ID, e)
}

// register lets the first of a duplicate ID win.
func (b *builder) register(id int64, e *Element) {
	if index, taken := b.byID[id]; taken {
		b.irregular = b.irregular || index != e.index
	} else if id != 0 {
		b.byID[id] = e.index
	}
}

// local returns the element that a node refers to, if it is in this file.
func (b *builder) local(n yaml.Node) *Element {
	if ref := n.Ref(); ref.IsLocal() {
		return b.Element(ref.ID)
	}
	return nil
}

// listComponents gives each of the file's own objects the components in its list.
func (b *builder) listComponents(objects []*Object) {
	for _, o := range objects {
		for item := range o.Doc.Body.Get("m_Component").Children() {
			// The item's one key is "component", or in old files the class's number.
			if e := b.local(item.At(0)); e != nil && e.Owner == nil {
				e.Owner, o.Components = o, append(o.Components, e)
			}
		}
	}
}

// attachLoose gives what no object lists to the object that it names.
func (b *builder) attachLoose() {
	added := b.addedOrder("m_AddedComponents", b.placing)
	b.loose = slices.DeleteFunc(b.loose, func(e *Element) bool { return e.Owner != nil })
	slices.SortFunc(b.loose, func(x, y *Element) int {
		return cmp.Or(added[x.ID].position-added[y.ID].position, b.compareDocuments(x.Doc, y.Doc))
	})
	for _, e := range b.loose {
		if host := b.local(e.Doc.Body.Get("m_GameObject")); host != nil && host.Owner != nil {
			e.Owner = host.Owner
			e.Owner.Components = insert(e.Owner.Components, e, added[e.ID])
		} else {
			b.Others = append(b.Others, e)
		}
	}
}

func (b *builder) compareDocuments(x, y *yaml.Document) int {
	return b.docs.Position(x) - b.docs.Position(y)
}

// addition is an entry of an instance's list of added components or objects.
type addition struct {
	position int // in that list, from 1
	index    int // where it goes among the source's own, or -1 for the end
}

func (b *builder) addedOrder(list string, instances []*Instance) map[int64]addition {
	order := map[int64]addition{}
	for _, in := range instances {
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
