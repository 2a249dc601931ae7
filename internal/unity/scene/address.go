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
func (o *Object) Segment() string { return numbered(o.Name, o.nth) }

func numbered(name string, nth int) string {
	if nth > 1 {
		return name + "[" + strconv.Itoa(nth) + "]"
	}
	return name
}

// Path is the object's address, such as Root/Child[2].
func (o *Object) Path() string {
	var segments []string
	for ; o != nil; o = o.Parent {
		segments = append(segments, o.Segment())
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
	if e.Owner == nil {
		return e.Type
	}
	nth := 0
	for _, c := range e.Owner.Components[:slices.Index(e.Owner.Components, e)+1] {
		if c.Type == e.Type {
			nth++
		}
	}
	return numbered(e.Type, nth)
}

// Site says what the byte at offset of the asset's own file is about. In an override, that is the overridden
// element and property. The element is nil where there is none, as in the file's header.
func (a *Asset) Site(offset int) (e *Element, property string) {
	doc := a.File.DocumentAt(offset)
	if doc == nil {
		return nil, ""
	}
	e = a.byID[doc.ID]
	_, property = doc.Body.Locate(offset)
	if e == nil || e.Instance == nil || e.Instance.Doc != doc {
		return e, property
	}
	item, _ := Modification(doc, "m_Modifications").ChildAt(offset)
	if !item.Exists() {
		return e, property
	}
	if target := e.Instance.bySource[item.Get("target").Ref().ID]; target != nil {
		e = target
	}
	return e, item.Get("propertyPath").Text()
}

// Resolve returns what a reference of this asset points to, here or in another text asset, or nil.
func (a *Asset) Resolve(ref yaml.Ref) *Element {
	if ref.GUID == "" {
		return a.byID[ref.ID]
	}
	path, known := a.loader.files.PathOf(ref.GUID)
	if !known || !project.KindOf(path).ExposesDocuments() {
		return nil
	}
	other, err := a.loader.Load(path)
	if err != nil {
		return nil
	}
	return other.byID[ref.ID]
}
