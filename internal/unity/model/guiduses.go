package model

import (
	"bytes"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// guidSearch goes through a file once, however many GUIDs are wanted, and enters only what holds one.
type guidSearch struct {
	contents
	visit   func(Use)
	offsets []int         // of the GUIDs still to come
	placed  map[GUID]bool // prefabs that have a use which stands for their instances' bookkeeping

	line, counted int // the line of the offset counted
}

func newGUIDSearch(c contents, wanted func(GUID) bool, visit func(Use)) *guidSearch {
	s := &guidSearch{contents: c, visit: visit, line: 1, placed: map[GUID]bool{}}
	for offset, guid := range guidsIn(c.Path, c.data) {
		if wanted(guid) {
			s.offsets = append(s.offsets, offset)
		}
	}
	return s
}

func (s *guidSearch) run() {
	if s.file != nil {
		s.inYAML()
	}
	// This is all of a file that couldn't be parsed.
	for len(s.offsets) > 0 {
		s.take(nil, plainProperty(s.Path), Value)
	}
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

func (s *guidSearch) inYAML() {
	for i := range s.file.Docs {
		if doc := &s.file.Docs[i]; doc.Class == scene.ClassPrefabInstance && yaml.IsGUID(scene.SourceOf(doc).GUID) {
			s.placed[guidAt(scene.SourceOf(doc).GUID, 0)] = true
		}
	}
	for i := range s.file.Docs {
		if doc := &s.file.Docs[i]; s.nextIsIn(doc.Body) {
			s.inNode(doc, s.elementOf(doc), doc.Body, "")
		}
	}
}

func (s *guidSearch) elementOf(doc *yaml.Document) *scene.Element {
	if s.asset == nil {
		return nil
	}
	e := s.asset.Element(doc.ID)
	// Before 2018.3 a prefab describes itself in a document of its own.
	if e == nil && doc.Class == scene.ClassPrefabInstance && len(s.asset.Roots) > 0 {
		return s.asset.Roots[0].Element
	}
	return e
}

func (s *guidSearch) nextIsIn(n yaml.Node) bool {
	return len(s.offsets) > 0 && s.offsets[0] < n.Span().End
}

func (s *guidSearch) inNode(doc *yaml.Document, e *scene.Element, n yaml.Node, property string) {
	isInstance := doc.Class == scene.ClassPrefabInstance
	switch {
	case isInstance && strings.HasPrefix(property, "m_Modification.m_Modifications.Array"):
		s.inOverride(e, n, property)
	case n.Kind() != yaml.Scalar && !n.IsRef():
		position := 0
		for child := range n.Children() {
			if s.nextIsIn(child) {
				s.inNode(doc, e, child, strings.TrimPrefix(property+"."+step(n, child, position), "."))
			}
			position++
		}
	case isInstance && n == doc.Body.Get("m_SourcePrefab", "m_ParentPrefab"):
		s.takeAll(n, e, property, Instance)
	case isInstance || property == "m_CorrespondingSourceObject" || property == "m_PrefabParentObject":
		s.takeBookkeeping(n, e, property)
	case doc.Stripped:
		s.takeAll(n, e, property, Inherited)
	default:
		s.takeAll(n, e, property, Value)
	}
}

func step(parent, child yaml.Node, position int) string {
	if parent.Kind() == yaml.Sequence {
		return yaml.ItemPath(position)
	}
	return child.Key()
}

// inOverride names the overridden element and property, not the entry in the instance's list.
func (s *guidSearch) inOverride(root *scene.Element, item yaml.Node, property string) {
	s.takeBookkeeping(item.Get("target"), root, property+".target")
	if !s.nextIsIn(item) {
		return
	}
	e, kind := root, StaleOverride
	if root != nil && root.Instance != nil {
		if target := root.Instance.Element(item.Get("target").Ref().ID); target != nil {
			e, kind = target, Override
		}
	}
	s.takeAll(item, e, item.Get("propertyPath").Text(), kind)
}

// takeBookkeeping drops the many repeats of a placed prefab's GUID, and keeps one of any other.
func (s *guidSearch) takeBookkeeping(n yaml.Node, e *scene.Element, property string) {
	for s.nextIsIn(n) {
		if g := guidAt(s.data, s.offsets[0]); s.placed[g] {
			s.offsets = s.offsets[1:]
		} else {
			s.placed[g] = true
			s.take(e, property, Leftover)
		}
	}
}

func (s *guidSearch) takeAll(n yaml.Node, e *scene.Element, property string, kind UseKind) {
	for s.nextIsIn(n) {
		s.take(e, property, kind)
	}
}

func (s *guidSearch) take(e *scene.Element, property string, kind UseKind) {
	offset := s.offsets[0]
	s.offsets = s.offsets[1:]
	s.line, s.counted = s.line+bytes.Count(s.data[s.counted:offset], []byte("\n")), offset
	s.visit(Use{Kind: kind, Line: s.line, Element: e, Property: property, GUID: guidAt(s.data, offset), Lead: s.data[:offset]})
}
