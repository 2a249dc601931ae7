package diff

import (
	"cmp"
	"fmt"
	"path"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// side is one version of an asset. It indexes only what the file itself holds, and leaves out what its
// instances inherit, so that a change to a prefab shows in that prefab alone.
type side struct {
	*scene.Asset
	entries   map[*yaml.Document]*entry
	stripped  map[int64]*yaml.Document
	unchanged map[*scene.Object]bool // the tops of what is the same in both versions, inside which nothing is indexed
}

// entry is an element that has a document of its own, or the root of an instance.
type entry struct {
	*scene.Element
	doc  *yaml.Document
	twin *entry // in the other version

	position  int // among its siblings, from 1
	preceding int // the inherited siblings before it
	inherited int // all inherited siblings
}

func newSide(asset *scene.Asset) *side {
	s := &side{asset, map[*yaml.Document]*entry{}, map[int64]*yaml.Document{}, map[*scene.Object]bool{}}
	for i := range asset.File.Docs {
		if doc := &asset.File.Docs[i]; doc.Stripped {
			s.stripped[doc.ID] = doc
		}
	}
	return s
}

func (s *side) index() {
	s.add(s.Others)
	s.add(elements(s.Roots))
	for o := range s.objects() {
		if !s.unchanged[o] {
			s.add(o.Components)
			s.add(elements(o.Children))
		}
	}
}

func (s *side) add(siblings []*scene.Element) {
	var own []*entry
	for i, e := range siblings {
		if doc := documentOf(e); doc != nil {
			s.entries[doc] = &entry{Element: e, doc: doc, position: i + 1, preceding: i - len(own)}
			own = append(own, s.entries[doc])
		}
	}
	for _, e := range own {
		e.inherited = len(siblings) - len(own)
	}
}

func elements(objects []*scene.Object) []*scene.Element {
	list := make([]*scene.Element, len(objects))
	for i, o := range objects {
		list[i] = o.Element
	}
	return list
}

// documentOf is nil for what an instance inherits.
func documentOf(e *scene.Element) *yaml.Document {
	switch {
	case e.Instance == nil:
		return e.Doc
	case e == e.Instance.Root.Element:
		return e.Instance.Doc
	}
	return nil
}

func (s *side) entry(e *scene.Element) *entry { return s.entries[documentOf(e)] }

// pair matches entries by fileID. In a file that repeats one, they match in order.
func pair(before, after *side) {
	type key struct {
		id    int64
		class int
	}
	waiting := make(map[key][]*entry, len(before.entries))
	for i := range before.File.Docs {
		if e := before.entries[&before.File.Docs[i]]; e != nil {
			k := key{e.doc.ID, e.doc.Class}
			waiting[k] = append(waiting[k], e)
		}
	}
	for i := range after.File.Docs {
		doc := &after.File.Docs[i]
		k := key{doc.ID, doc.Class}
		if e, queue := after.entries[doc], waiting[k]; e != nil && len(queue) > 0 {
			e.twin, queue[0].twin, waiting[k] = queue[0], e, queue[1:]
		}
	}
}

// lasts reports whether the other version has the object too. The top of the hierarchy, nil, always lasts.
func (s *side) lasts(o *scene.Object) bool {
	if o == nil {
		return true
	}
	if o.Instance != nil {
		o = o.Instance.Root
	}
	e := s.entry(o.Element)
	return e != nil && e.twin != nil
}

// anchor is what an object or component hangs on. Unlike a fileID it survives a new stripped document,
// and unlike a path it tells apart the bones of a model.
type anchor struct{ id, inSource int64 }

func (s *side) anchorOf(e *entry) anchor {
	link := e.doc.Body.Get("m_GameObject")
	switch {
	case e.Instance != nil:
		link = scene.Modification(e.doc, "m_TransformParent")
	case e.IsObject():
		if t := e.Owner.Transform(); t != nil && t.Doc != nil {
			link = t.Doc.Body.Get("m_Father")
		}
	}
	id := link.Ref().ID
	if doc := s.stripped[id]; doc != nil {
		return anchor{scene.InstanceOf(doc).ID, scene.CorrespondentOf(doc).ID}
	}
	if target := s.Element(id); target != nil && target.Owner != nil {
		id = target.Owner.ID
	}
	return anchor{id: id}
}

// hostPath names what e hangs on. It is "" at the top of the hierarchy.
func (s *side) hostPath(e *entry) string {
	host, at := hostOf(e.Element), s.anchorOf(e)
	switch {
	case host == nil && at.id != 0:
		return fmt.Sprintf("Missing #%d", at.id)
	case host == nil:
		return ""
	case host.Instance != nil && isHidden(host.Instance.Element(at.inSource)):
		return fmt.Sprintf("%s/#%d", host.Path(), at.inSource)
	}
	return host.Path()
}

// isHidden reports whether e is inside a model, or another source that can't be read.
func isHidden(e *scene.Element) bool {
	return e != nil && e.Doc == nil && !e.IsObject() && e != e.Owner.Transform()
}

// hostOf returns an object's parent, or a component's object.
func hostOf(e *scene.Element) *scene.Object {
	if e.IsObject() {
		return e.Owner.Parent
	}
	return e.Owner
}

// at starts a change of e.
func at(e *scene.Element) Change {
	object, component := e.Place()
	if component != "" {
		component = e.Label()
	}
	nameless := e.Owner != nil && e.Owner.Segment() == ""
	return Change{Object: object, Component: component, element: e, nameless: nameless}
}

// within starts a change of what has that fileID in an instance's source.
func within(in *scene.Instance, sourceID int64) Change {
	e := in.Element(sourceID)
	switch {
	case e == nil:
		return Change{Object: in.Root.Path(), Component: fmt.Sprintf("#%d", sourceID)}.noting("not in " + sourceName(in))
	case isHidden(e):
		return Change{Object: e.Owner.Path(), Component: fmt.Sprintf("#%d", sourceID)}.noting("inside " + sourceName(in))
	}
	return at(e)
}

func sourceName(in *scene.Instance) string { return path.Base(cmp.Or(in.Path, "prefab "+in.GUID)) }
