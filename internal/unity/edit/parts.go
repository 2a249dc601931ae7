package edit

import (
	"slices"

	"cc4u/internal/unity/scene"
)

// parts is an object with all at or below it, or one component. It is good until the next commit.
type parts struct {
	top     *scene.Element
	objects map[*scene.Object]bool
}

func partsBelow(top *scene.Element) parts {
	p := parts{top, map[*scene.Object]bool{}}
	if top.IsObject() {
		for o := range top.Owner.Walk() {
			p.objects[o] = true
		}
	}
	return p
}

func (p parts) has(e *scene.Element) bool { return e != nil && (e == p.top || p.objects[e.Owner]) }

// ids returns every fileID that leads to one of the parts, each once.
func (p parts) ids() (ids []int64) {
	instances := map[*scene.Instance]bool{}
	for _, e := range elementsBelow(p.top) {
		if ids = append(ids, e.ID); e.Instance != nil {
			instances[e.Instance] = true
		}
	}
	for in := range instances {
		for _, doc := range append(slices.Clip(in.Stripped()), in.Doc) {
			if p.has(p.top.Asset().Element(doc.ID)) {
				ids = append(ids, doc.ID)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// elementsBelow returns an element and, if it is an object, every object and component at or below it.
func elementsBelow(e *scene.Element) (elements []*scene.Element) {
	if !e.IsObject() {
		return []*scene.Element{e}
	}
	for o := range e.Owner.Walk() {
		elements = append(append(elements, o.Element), o.Components...)
	}
	return elements
}
