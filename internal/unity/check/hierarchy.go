package check

import (
	"fmt"
	"strconv"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// indexDocuments lets the first of a duplicate fileID win, as package scene does.
func (in *inspection) indexDocuments() {
	in.docs = make(map[int64]*yaml.Document, len(in.file.Docs))
	for i := range in.file.Docs {
		doc := &in.file.Docs[i]
		first := in.docs[doc.ID]
		if first == nil {
			in.docs[doc.ID] = doc
			continue
		}
		in.add(fault{rule: DuplicateFileID, doc: doc, text: fmt.Sprintf(
			"its fileID %d is used again by this %s, after line %d; remove the copy or give it an unused fileID", doc.ID, doc.Type(), in.file.Line(first.Span.Start))})
	}
}

// local returns the document that a node refers to, if it is in this file.
func (in *inspection) local(n yaml.Node) *yaml.Document {
	if ref := n.Ref(); ref.IsLocal() {
		return in.docs[ref.ID]
	}
	return nil
}

func isTransform(doc *yaml.Document) bool {
	return doc.Class == scene.ClassTransform || doc.Class == scene.ClassRectTransform
}

// link is one side of a bond that Unity writes down twice: a parent's and its child's, an object's and its component's.
type link struct{ owner, member *yaml.Document }

// checkHierarchy compares the two sides. A link to nothing is left to dangling-fileid.
func (in *inspection) checkHierarchy() {
	listed := make(map[link]bool, len(in.docs))
	for i := range in.file.Docs {
		switch doc := &in.file.Docs[i]; {
		case doc.Stripped || in.docs[doc.ID] != doc:
		case doc.Class == scene.ClassGameObject:
			in.checkComponents(doc, listed)
		case isTransform(doc):
			in.checkChildren(doc, listed)
		}
	}
	reachedFrom := map[*yaml.Document]*yaml.Document{}
	for i := range in.file.Docs {
		doc := &in.file.Docs[i]
		if doc.Stripped || in.docs[doc.ID] != doc {
			continue
		}
		in.checkListed(doc, doc.Body.Get("m_GameObject"), listed, "m_Component")
		if isTransform(doc) || sourceOf(doc) != "" {
			in.checkListed(doc, parentField(doc), listed, "m_Children")
			in.checkRing(doc, reachedFrom)
		}
	}
}

func (in *inspection) checkComponents(object *yaml.Document, listed map[link]bool) {
	placed := false
	for item := range object.Body.Get("m_Component").Children() {
		entry := item.At(0) // its key is "component", or in old files the class's number
		component := in.local(entry)
		placed = placed || component == nil || isTransform(component)
		if component == nil || component.Stripped {
			continue
		}
		listed[link{object, component}] = true
		if owner := component.Body.Get("m_GameObject"); in.disagrees(owner, object) {
			in.broken(object, entry, component, "lists the %s #%d, whose m_GameObject is #%d; make the two agree", component.Type(), component.ID, owner.Ref().ID)
		}
	}
	if !placed {
		in.broken(object, yaml.Node{}, object, "has no Transform in its m_Component; every GameObject needs one")
	}
}

func (in *inspection) checkChildren(parent *yaml.Document, listed map[link]bool) {
	for entry := range parent.Body.Get("m_Children").Children() {
		child := in.standsFor(in.local(entry))
		if child == nil {
			continue
		}
		switch field := parentField(child); {
		case listed[link{parent, child}]:
			in.broken(parent, entry, child, "lists the child #%d twice; remove one entry", entry.Ref().ID)
		case !field.Exists():
			in.broken(parent, entry, child, "lists the %s #%d as a child; list its Transform instead", child.Type(), child.ID)
		case in.disagrees(field, parent):
			in.broken(parent, entry, child, "lists the child #%d, whose %s is #%d; make the two agree", entry.Ref().ID, field.Key(), field.Ref().ID)
		}
		listed[link{parent, child}] = true
	}
}

// disagrees reports whether a field is None, or names another object that exists.
func (in *inspection) disagrees(field yaml.Node, want *yaml.Document) bool {
	got := in.local(field)
	return got != want && (got != nil || field.Ref().IsNull())
}

// checkListed looks for a member in the list of the owner that its field names. A stripped owner has no list.
func (in *inspection) checkListed(member *yaml.Document, field yaml.Node, listed map[link]bool, list string) {
	owner := in.local(field)
	if owner == nil || owner.Stripped || listed[link{owner, member}] {
		return
	}
	in.broken(member, field, owner, "names the %s #%d, whose %s doesn't list it; make the two agree", owner.Type(), owner.ID, list)
}

// checkRing walks up from a transform, but never twice over the same one.
func (in *inspection) checkRing(start *yaml.Document, reachedFrom map[*yaml.Document]*yaml.Document) {
	doc := start
	for ; doc != nil && reachedFrom[doc] == nil; doc = in.standsFor(in.local(parentField(doc))) {
		reachedFrom[doc] = start
	}
	if doc != nil && reachedFrom[doc] == start {
		in.broken(doc, parentField(doc), doc, "makes the object its own ancestor; give it another parent")
	}
}

// standsFor returns the instance of a stripped document, and any other document itself.
func (in *inspection) standsFor(doc *yaml.Document) *yaml.Document {
	if doc != nil && doc.Stripped {
		return in.docs[scene.InstanceOf(doc).ID]
	}
	return doc
}

func parentField(doc *yaml.Document) yaml.Node {
	if doc.Class == scene.ClassPrefabInstance {
		return scene.Modification(doc, "m_TransformParent")
	}
	return doc.Body.Get("m_Father")
}

func (in *inspection) broken(doc *yaml.Document, at yaml.Node, other *yaml.Document, format string, args ...any) {
	in.add(fault{rule: BrokenHierarchy, doc: doc, at: at, subject: strconv.FormatInt(other.ID, 10), text: fmt.Sprintf(format, args...)})
}
