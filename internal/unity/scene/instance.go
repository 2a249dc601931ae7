package scene

import (
	"cmp"
	"slices"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// placer makes the objects of one instance.
type placer struct {
	*builder
	in        *Instance
	overrides []Override
	docs      map[int64]*yaml.Document // the stripped ones, by fileID in the source
	removed   map[*Element]bool        // the source's elements
}

func (b *builder) place(in *Instance) {
	in.asset, in.bySource = b.Asset, map[int64]int32{}
	p := placer{builder: b, in: in, overrides: in.Overrides(), docs: map[int64]*yaml.Document{}, removed: map[*Element]bool{}}
	for _, doc := range slices.Backward(in.Stripped()) {
		p.docs[CorrespondentOf(doc).ID] = doc
	}
	if in.Source == nil {
		in.Root = p.opaque()
	} else {
		p.readRemovals()
		in.Root = p.copyObject(in.Source.Roots[0])
	}
	in.Root.Prefab = in
	b.register(in.Doc.ID, in.Root.Element)
	p.bindStripped()
	p.applyOverrides()
}

// Overrides returns all that the instance's document lists, the stale ones too.
func (in *Instance) Overrides() []Override {
	list := Modification(in.Doc, "m_Modifications")
	overrides := make([]Override, 0, list.Len())
	for item := range list.Children() {
		overrides = append(overrides, Override{
			Target: item.Get("target").Ref().ID, Property: item.Get("propertyPath").Text(),
			Value: item.Get("value").Text(), Ref: item.Get("objectReference").Ref(), Node: item,
		})
	}
	return overrides
}

func (p *placer) readRemovals() {
	for _, list := range []string{"m_RemovedComponents", "m_RemovedGameObjects"} {
		for _, ref := range Modification(p.in.Doc, list).Refs() {
			if e := p.in.Source.Element(ref.ID); e != nil {
				p.removed[e] = true
				p.in.Removed = append(p.in.Removed, e)
			}
		}
	}
}

// element makes the instance's version of what has that fileID in the source.
func (p *placer) element(sourceID int64, like Element) *Element {
	e := &Element{ID: DerivedID(p.in.Doc.ID, sourceID), Class: like.Class, Type: like.Type, Doc: like.Doc, Instance: p.in, SourceID: sourceID, asset: p.Asset}
	if e.Stripped = p.docs[sourceID]; e.Stripped != nil {
		e.ID = e.Stripped.ID
	}
	// A derived ID can be taken, where objects were copied before they became a prefab.
	for e.Stripped == nil && (p.Element(e.ID) != nil || p.stripped[e.ID] != nil) {
		e.ID++
	}
	p.add(e)
	p.in.bySource[sourceID] = e.index
	return e
}

func (p *placer) copyElement(source *Element, owner *Object) *Element {
	e := p.element(source.ID, *source)
	e.Source, e.Owner = source, owner
	return e
}

func (p *placer) copyObject(source *Object) *Object {
	o := &Object{Name: source.Name, key: source.key, Active: source.Active, Prefab: source.Prefab, Components: make([]*Element, 0, len(source.Components))}
	o.Element = p.copyElement(source.Element, o)
	for _, component := range source.Components {
		if !p.removed[component] {
			o.Components = append(o.Components, p.copyElement(component, o))
		}
	}
	for _, child := range source.Children {
		if !p.removed[child.Element] {
			copied := p.copyObject(child)
			copied.Parent = o
			o.Children = append(o.Children, copied)
		}
	}
	return o
}

// opaque stands one object in for a source that can't be read. Its importer, or else its overrides, tell which fileIDs are the root's.
func (p *placer) opaque() *Object {
	target := func(known int64, properties ...string) int64 {
		if _, used := p.docs[known]; used || slices.ContainsFunc(p.overrides, func(o Override) bool { return o.Target == known }) {
			return known
		}
		for _, property := range properties {
			if i := slices.IndexFunc(p.overrides, func(o Override) bool { return o.Property == property }); i >= 0 {
				return p.overrides[i].Target
			}
		}
		return known
	}
	name := project.Stem(p.in.Path)
	if p.in.Path == "" {
		name = "Prefab " + p.in.GUID[:min(8, len(p.in.GUID))]
	}
	root := RootIDs{modelRootID, modelTransformID}
	if p.in.Problem == ProblemModel {
		root = cmp.Or(p.loader.modelRoot(p.in.Path), root)
	}
	o := &Object{Active: true}
	o.setName(name)
	o.Element = p.element(target(root.Object, "m_Name"), Element{Class: ClassGameObject, Type: "GameObject"})
	transformID := target(root.Transform, "m_RootOrder", "m_LocalEulerAnglesHint.x", "m_LocalPosition.x")
	like := Element{Class: ClassTransform, Type: "Transform"}
	if doc := p.docs[transformID]; doc != nil && doc.Class == ClassRectTransform {
		like = Element{Class: doc.Class, Type: doc.Type()}
	}
	o.Components = []*Element{p.element(transformID, like)}
	o.Owner, o.Components[0].Owner = o, o
	p.size += 2
	return o
}

// find returns the instance's element for a fileID of the source. Inside what can't be read,
// anything may exist, so it makes one there, which no object lists.
func (p *placer) find(sourceID int64, like Element) *Element {
	if e := p.in.Element(sourceID); e != nil {
		return e
	}
	owner := p.in.Root
	if p.in.Source != nil {
		source := p.in.Source.Element(sourceID)
		if source == nil || source.Owner == nil || source.Doc != nil || p.in.Element(source.Owner.ID) == nil {
			return nil
		}
		owner, like = p.in.Element(source.Owner.ID).Owner, *source
	}
	e := p.element(sourceID, like)
	e.Owner = owner
	return e
}

// bindStripped makes every stripped document lead somewhere, so that what hangs on it has a place.
func (p *placer) bindStripped() {
	for _, doc := range p.in.Stripped() {
		sourceID, like := CorrespondentOf(doc).ID, Element{Class: doc.Class, Type: p.loader.typeOf(doc)}
		e := p.find(sourceID, like)
		if e == nil {
			e = p.element(sourceID, like)
			e.Owner = cmp.Or(firstOpaque(p.in.Root), p.in.Root)
		}
		p.register(doc.ID, e)
	}
}

func firstOpaque(o *Object) *Object {
	for o := range o.Walk() {
		if o.Doc == nil {
			return o
		}
	}
	return nil
}

func (p *placer) applyOverrides() {
	for i, override := range p.overrides {
		e := p.find(override.Target, Element{Type: "Object"})
		if e == nil {
			p.in.Stale = append(p.in.Stale, override)
			continue
		}
		// Unity sorts by target, so an element's overrides are nearly always a part of the list.
		if count := len(e.Overrides); count == 0 || &e.Overrides[count-1] == &p.overrides[i-1] {
			e.Overrides = p.overrides[i-count : i+1 : i+1]
		} else {
			e.Overrides = append(e.Overrides, override)
		}
		switch o := e.Owner; {
		case e != o.Element:
		case override.Property == "m_Name":
			o.setName(override.Value)
		case override.Property == "m_IsActive":
			o.Active = override.Value != "0"
		}
	}
}
