package scene

import (
	"maps"
	"slices"

	"cc4u/internal/unity/yaml"
)

// Mutable is a copy of an asset that follows changes to its documents, at a cost that depends on the change and not on the file.
// Until Freeze its File is the original's, and its Instances are in no order. After an Update, look elements up again by their IDs.
type Mutable struct {
	*Asset
	docs Documents
}

// NewMutable copies an asset, whose documents as they change are docs.
func NewMutable(a *Asset, docs Documents) *Mutable { return &Mutable{a.clone(), docs} }

// Update makes the asset what building it from the documents would give, now that they have had these changes.
func (m *Mutable) Update(changes []Change) error {
	if !m.irregular {
		if err := newUpdater(m).run(changes); err != nil || !m.irregular {
			return err
		}
	}
	return m.Rebuild()
}

// Rebuild is Update for any changes, at a cost that depends on the file.
func (m *Mutable) Rebuild() error {
	rebuilt, err := m.loader.buildFrom(m.File, m.docs, nil)
	if err == nil {
		m.Asset = rebuilt
	}
	return err
}

// Freeze ends the changes, and returns the asset of the file that yaml.Join has made of the documents.
func (m *Mutable) Freeze(file *yaml.File) *Asset {
	joined := func(doc *yaml.Document) *yaml.Document {
		if doc == nil {
			return nil
		}
		return &file.Docs[m.docs.Position(doc)]
	}
	m.File, m.sceneRoots = file, joined(m.sceneRoots)
	for id, doc := range m.stripped {
		m.stripped[id] = joined(doc)
	}
	for id, docs := range m.strippedOf {
		m.strippedOf[id] = mapped(docs, joined)
	}
	for _, in := range m.Instances {
		in.Doc = joined(in.Doc)
		in.Stale = in.rebased(in.Stale)
	}
	slices.SortFunc(m.Instances, func(x, y *Instance) int { return x.Doc.Index() - y.Doc.Index() })
	for _, e := range m.elements {
		switch {
		case e == nil:
		case e.Instance == nil:
			e.Doc = joined(e.Doc)
		default:
			e.Stripped, e.Overrides = joined(e.Stripped), e.Instance.rebased(e.Overrides)
		}
	}
	return m.Asset
}

func (in *Instance) rebased(overrides []Override) []Override {
	return mapped(overrides, func(o Override) Override {
		o.Node = in.Doc.Counterpart(o.Node)
		return o
	})
}

// mapped returns a new list, or nil for an empty one.
func mapped[T any](list []T, change func(T) T) []T {
	if len(list) == 0 {
		return nil
	}
	result := make([]T, len(list))
	for i, item := range list {
		result[i] = change(item)
	}
	return result
}

// clone shares only what an update never changes in place.
func (a *Asset) clone() *Asset {
	c := new(*a)
	c.byID, c.stripped, c.strippedOf = maps.Clone(a.byID), maps.Clone(a.stripped), maps.Clone(a.strippedOf)
	for id, docs := range c.strippedOf {
		c.strippedOf[id] = slices.Clip(docs)
	}
	copies := make([]Element, len(a.elements))
	c.elements = mapped(a.elements, func(e *Element) *Element {
		if e == nil {
			return nil
		}
		copied := &copies[e.index]
		*copied = *e
		if copied.asset = c; e.IsObject() {
			copied.Owner = new(*e.Owner)
			copied.Owner.Element = copied
		}
		return copied
	})
	element := func(e *Element) *Element { return &copies[e.index] }
	object := func(o *Object) *Object {
		if o == nil {
			return nil
		}
		return copies[o.index].Owner
	}
	c.Instances = mapped(a.Instances, func(in *Instance) *Instance {
		copied := new(*in)
		copied.asset, copied.Root = c, object(in.Root)
		copied.Root.Prefab = copied
		return copied
	})
	for _, e := range c.elements {
		if e == nil {
			continue
		}
		if e.Instance != nil {
			e.Instance = object(e.Instance.Root).Prefab
		}
		if e.Owner = object(e.Owner); e.IsObject() {
			o := e.Owner
			o.Parent, o.Children, o.Components = object(o.Parent), mapped(o.Children, object), mapped(o.Components, element)
		}
	}
	c.Roots, c.Others, c.contestedNames = mapped(a.Roots, object), mapped(a.Others, element), mapped(a.contestedNames, object)
	return c
}
