package refs

import (
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// locate turns the wanted GUIDs of a document into references.
func (s *search) locate(d document, wanted func(text string, offset int) bool) []Reference {
	l := locator{document: d, line: 1, placed: map[guid]bool{}}
	for offset := range guidOffsets(d.text) {
		if wanted(d.text, offset) && (!project.IsMeta(d.path) || !declaresGUID(d.text[:offset])) {
			l.offsets = append(l.offsets, offset)
		}
	}
	if d.file != nil {
		l.inYAML()
	}
	// This is all of a file that couldn't be parsed.
	for len(l.offsets) > 0 {
		l.take(nil, plainProperty(d.path), "")
	}
	for i := range l.found {
		l.found[i].Asset, _ = s.snapshot.PathOf(l.found[i].GUID)
	}
	return slices.Compact(l.found)
}

// declaresGUID reports whether the GUID after this much of a .meta file is the file's own.
func declaresGUID(before string) bool {
	before = strings.TrimRight(before, ` "'`)
	return strings.HasSuffix(before, "\nguid:") || strings.TrimPrefix(before, "\uFEFF") == "guid:"
}

func plainProperty(path string) string {
	switch project.Ext(path) {
	case ".asmdef":
		return "references"
	case ".asmref":
		return "reference"
	}
	return ""
}

// locator goes through a file once, however many GUIDs are wanted, and enters only what holds one.
type locator struct {
	document
	offsets []int // of the GUIDs still to come
	found   []Reference
	placed  map[guid]bool // prefabs that have a reference which stands for their instances' bookkeeping

	line, counted int // the line of the offset counted
}

func (l *locator) inYAML() {
	for i := range l.file.Docs {
		if doc := &l.file.Docs[i]; doc.Class == scene.ClassPrefabInstance && yaml.IsGUID(scene.SourceOf(doc).GUID) {
			l.placed[guidAt(scene.SourceOf(doc).GUID, 0)] = true
		}
	}
	for i := range l.file.Docs {
		if doc := &l.file.Docs[i]; l.nextIsIn(doc.Body) {
			l.inNode(doc, l.elementOf(doc), doc.Body, "")
		}
	}
}

func (l *locator) elementOf(doc *yaml.Document) *scene.Element {
	if l.asset == nil {
		return nil
	}
	e := l.asset.Element(doc.ID)
	// Before 2018.3 a prefab describes itself in a document of its own.
	if e == nil && doc.Class == scene.ClassPrefabInstance && len(l.asset.Roots) > 0 {
		return l.asset.Roots[0].Element
	}
	return e
}

func (l *locator) nextIsIn(n yaml.Node) bool {
	return len(l.offsets) > 0 && l.offsets[0] < n.Span().End
}

func (l *locator) inNode(doc *yaml.Document, e *scene.Element, n yaml.Node, property string) {
	isInstance := doc.Class == scene.ClassPrefabInstance
	switch {
	case isInstance && strings.HasPrefix(property, "m_Modification.m_Modifications.Array"):
		l.inOverride(e, n, property)
	case n.Kind() != yaml.Scalar && !n.IsRef():
		position := 0
		for child := range n.Children() {
			if l.nextIsIn(child) {
				l.inNode(doc, e, child, strings.TrimPrefix(property+"."+step(n, child, position), "."))
			}
			position++
		}
	case isInstance && n == doc.Body.Get("m_SourcePrefab", "m_ParentPrefab"):
		l.takeAll(n, e, property, "prefab instance")
	case isInstance || property == "m_CorrespondingSourceObject" || property == "m_PrefabParentObject":
		l.takeBookkeeping(n, e, property)
	case doc.Stripped:
		l.takeAll(n, e, property, "inherited from its prefab")
	default:
		l.takeAll(n, e, property, "")
	}
}

func step(parent, child yaml.Node, position int) string {
	if parent.Kind() == yaml.Sequence {
		return yaml.ItemPath(position)
	}
	return child.Key()
}

// inOverride names the overridden element and property, not the entry in the instance's list.
func (l *locator) inOverride(root *scene.Element, item yaml.Node, property string) {
	l.takeBookkeeping(item.Get("target"), root, property+".target")
	if !l.nextIsIn(item) {
		return
	}
	e, detail := root, "override of something that the prefab no longer has"
	if root != nil && root.Instance != nil {
		if target := root.Instance.Element(item.Get("target").Ref().ID); target != nil {
			e, detail = target, "override"
		}
	}
	l.takeAll(item, e, item.Get("propertyPath").Text(), detail)
}

// takeBookkeeping drops the many repeats of a placed prefab's GUID, and keeps one of any other.
func (l *locator) takeBookkeeping(n yaml.Node, e *scene.Element, property string) {
	for l.nextIsIn(n) {
		if g := guidAt(l.text, l.offsets[0]); l.placed[g] {
			l.offsets = l.offsets[1:]
		} else {
			l.placed[g] = true
			l.take(e, property, "leftover of a prefab instance")
		}
	}
}

func (l *locator) takeAll(n yaml.Node, e *scene.Element, property, detail string) {
	for l.nextIsIn(n) {
		l.take(e, property, detail)
	}
}

func (l *locator) take(e *scene.Element, property, detail string) {
	offset := l.offsets[0]
	l.offsets = l.offsets[1:]
	l.line, l.counted = l.line+strings.Count(l.text[l.counted:offset], "\n"), offset
	r := l.reference(e, l.line, property)
	r.GUID, r.Detail = guidAt(l.text, offset).String(), detail
	l.found = append(l.found, r)
}
