package check

import (
	"fmt"
	"strconv"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

var fileIDs = &Analyzer{
	Name: "fileIDs",
	Doc:  "two objects of a file with one fileID",
	Run:  func(p *Pass) { p.EachRelinked((*Asset).checkFileIDs) },
}

func (a *Asset) checkFileIDs() {
	if len(a.byID) == len(a.Docs) {
		return
	}
	for i := range a.Docs {
		if doc, first := &a.Docs[i], a.byID[a.Docs[i].ID]; doc != first {
			a.add(fault{rule: DuplicateFileID, doc: doc, text: fmt.Sprintf(
				"its fileID %d is used again by this %s, after line %d; remove the copy or give it an unused fileID", doc.ID, doc.Type(), a.Line(first.Span.Start))})
		}
	}
}

var hierarchy = &Analyzer{
	Name: "hierarchy",
	Doc:  "parents and children, or objects and components, that disagree",
	Run:  func(p *Pass) { p.EachRelinked((*Asset).checkHierarchy) },
}

func isTransform(doc *yaml.Document) bool {
	return doc.Class == scene.ClassTransform || doc.Class == scene.ClassRectTransform
}

// link is one side of a bond that Unity writes down twice: a parent's and its child's, an object's and its component's.
type link struct{ owner, member *yaml.Document }

// checkHierarchy compares the two sides. A link to nothing is left to dangling-fileid.
func (a *Asset) checkHierarchy() {
	listed := make(map[link]bool, len(a.byID))
	for i := range a.Docs {
		switch doc := &a.Docs[i]; {
		case doc.Stripped || a.byID[doc.ID] != doc:
		case doc.Class == scene.ClassGameObject:
			a.checkComponents(doc, listed)
		case isTransform(doc):
			a.checkChildren(doc, listed)
		}
	}
	reachedFrom := map[*yaml.Document]*yaml.Document{}
	for i := range a.Docs {
		doc := &a.Docs[i]
		if doc.Stripped || a.byID[doc.ID] != doc {
			continue
		}
		a.checkListed(doc, doc.Body.Get("m_GameObject"), listed, "m_Component")
		if isTransform(doc) || sourceOf(doc) != "" {
			a.checkListed(doc, parentField(doc), listed, "m_Children")
			a.checkRing(doc, reachedFrom)
		}
	}
}

func (a *Asset) checkComponents(object *yaml.Document, listed map[link]bool) {
	placed := false
	for item := range object.Body.Get("m_Component").Children() {
		entry := item.At(0) // its key is "component", or in old files the class's number
		component := a.local(entry)
		placed = placed || component == nil || isTransform(component)
		if component == nil || component.Stripped {
			continue
		}
		listed[link{object, component}] = true
		if owner := component.Body.Get("m_GameObject"); a.disagrees(owner, object) {
			a.broken(object, entry, component, "lists the %s #%d, whose m_GameObject is #%d; make the two agree", component.Type(), component.ID, owner.Ref().ID)
		}
	}
	if !placed {
		a.broken(object, yaml.Node{}, object, "has no Transform in its m_Component; every GameObject needs one")
	}
}

func (a *Asset) checkChildren(parent *yaml.Document, listed map[link]bool) {
	for entry := range parent.Body.Get("m_Children").Children() {
		child := a.standsFor(a.local(entry))
		if child == nil {
			continue
		}
		switch field := parentField(child); {
		case listed[link{parent, child}]:
			a.broken(parent, entry, child, "lists the child #%d twice; remove one entry", entry.Ref().ID)
		case !field.Exists():
			a.broken(parent, entry, child, "lists the %s #%d as a child; list its Transform instead", child.Type(), child.ID)
		case a.disagrees(field, parent):
			a.broken(parent, entry, child, "lists the child #%d, whose %s is #%d; make the two agree", entry.Ref().ID, field.Key(), field.Ref().ID)
		}
		listed[link{parent, child}] = true
	}
}

// disagrees reports whether a field is None, or names another object that exists.
func (a *Asset) disagrees(field yaml.Node, want *yaml.Document) bool {
	got := a.local(field)
	return got != want && (got != nil || field.Ref().IsNull())
}

// checkListed looks for a member in the list of the owner that its field names. A stripped owner has no list.
func (a *Asset) checkListed(member *yaml.Document, field yaml.Node, listed map[link]bool, list string) {
	owner := a.local(field)
	if owner == nil || owner.Stripped || listed[link{owner, member}] {
		return
	}
	a.broken(member, field, owner, "names the %s #%d, whose %s doesn't list it; make the two agree", owner.Type(), owner.ID, list)
}

// checkRing walks up from a transform, but never twice over the same one.
func (a *Asset) checkRing(start *yaml.Document, reachedFrom map[*yaml.Document]*yaml.Document) {
	doc := start
	for ; doc != nil && reachedFrom[doc] == nil; doc = a.standsFor(a.local(parentField(doc))) {
		reachedFrom[doc] = start
	}
	if doc != nil && reachedFrom[doc] == start {
		a.broken(doc, parentField(doc), doc, "makes the object its own ancestor; give it another parent")
	}
}

// standsFor returns the instance of a stripped document, and any other document itself.
func (a *Asset) standsFor(doc *yaml.Document) *yaml.Document {
	if doc != nil && doc.Stripped {
		return a.byID[scene.InstanceOf(doc).ID]
	}
	return doc
}

func parentField(doc *yaml.Document) yaml.Node {
	if doc.Class == scene.ClassPrefabInstance {
		return scene.Modification(doc, "m_TransformParent")
	}
	return doc.Body.Get("m_Father")
}

func (a *Asset) broken(doc *yaml.Document, at yaml.Node, other *yaml.Document, format string, args ...any) {
	a.add(fault{rule: BrokenHierarchy, doc: doc, at: at, subject: strconv.FormatInt(other.ID, 10), text: fmt.Sprintf(format, args...)})
}
