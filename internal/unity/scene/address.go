package scene

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// Objects yields every GameObject in the Hierarchy's order.
func (a *Asset) Objects() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, root := range a.Roots {
			if !root.walk(yield) {
				return
			}
		}
	}
}

// Walk yields the object and all below it.
func (o *Object) Walk() iter.Seq[*Object] { return func(yield func(*Object) bool) { o.walk(yield) } }

func (o *Object) walk(yield func(*Object) bool) bool {
	return yield(o) && !slices.ContainsFunc(o.Children, func(child *Object) bool { return !child.walk(yield) })
}

// Segment is the object's part of a path: its name, with [2] for the second sibling of that name.
func (o *Object) Segment() string { return numbered(o.spelling(), o.nth) }

func numbered(name string, nth int) string {
	if nth > 1 {
		return name + "[" + strconv.Itoa(nth) + "]"
	}
	return name
}

// Path is the object's address, such as Root/Child[2].
func (o *Object) Path() string { return o.pathBy((*Object).Segment) }

// plainSegment is Segment with no escapes.
func (o *Object) plainSegment() string { return numbered(o.Name, o.nth) }

func (o *Object) pathBy(segment func(*Object) string) string {
	var segments []string
	for ; o != nil; o = o.Parent {
		segments = append(segments, segment(o))
	}
	slices.Reverse(segments)
	return strings.Join(segments, "/")
}

// Place says where an element is: its object's path, or for one of Others its name,
// and its type unless it is a GameObject.
func (e *Element) Place() (object, component string) {
	switch {
	case e.Owner == nil:
		return e.Doc.Body.Get("m_Name").Text(), e.Type
	case e.IsObject():
		return e.Owner.Path(), ""
	}
	return e.Owner.Path(), e.Type
}

// Label is the element's type, with [2] for the second component of that type on its object.
func (e *Element) Label() string {
	if e.IsObject() {
		return e.Type
	}
	return numbered(e.Type, e.Nth())
}

// Nth counts from 1: an object among its siblings of the same name, and a component among its object's of the same type.
func (e *Element) Nth() (nth int) {
	switch {
	case e.Owner == nil:
		return 1
	case e.IsObject():
		return e.Owner.nth
	}
	for _, c := range e.Owner.Components[:slices.Index(e.Owner.Components, e)+1] {
		if c.Type == e.Type {
			nth++
		}
	}
	return nth
}

// Siblings includes the object itself.
func (o *Object) Siblings() []*Object { return *o.asset.childrenOf(o.Parent) }

// Site says what the byte at offset of the asset's own file is about. In an override, that is the overridden
// element and property. The element is nil where there is none, as in the file's header.
func (a *Asset) Site(offset int) (e *Element, property string) {
	doc := a.File.DocumentAt(offset)
	if doc == nil {
		return nil, ""
	}
	return a.SiteIn(doc, offset)
}

// SiteIn is Site for a byte of a known document, and works on a Mutable too.
func (a *Asset) SiteIn(doc *yaml.Document, offset int) (e *Element, property string) {
	e = a.Element(doc.ID)
	_, property = doc.Body.Locate(offset)
	if e == nil || e.Instance == nil || e.Instance.Doc != doc {
		return e, property
	}
	item, _ := Modification(doc, "m_Modifications").ChildAt(offset)
	if !item.Exists() {
		return e, property
	}
	if target := e.Instance.Element(item.Get("target").Ref().ID); target != nil {
		e = target
	}
	return e, item.Get("propertyPath").Text()
}

// Resolve returns what a reference of this asset points to, here or in another text asset, or nil.
func (a *Asset) Resolve(ref yaml.Ref) *Element {
	if ref.GUID == "" {
		return a.Element(ref.ID)
	}
	path, known := a.loader.files.PathOf(ref.GUID)
	if !known || !project.KindOf(path).ExposesDocuments() {
		return nil
	}
	other, err := a.loader.Load(path)
	if err != nil {
		return nil
	}
	return other.Element(ref.ID)
}
