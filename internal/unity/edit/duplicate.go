package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func (ed *editor) duplicate(op Op) error {
	o, err := ed.findObject(op.Object)
	if err != nil {
		return err
	}
	to, err := ed.placeOf(op, parentID(o))
	if err = cmp.Or(ed.requireOwn(o), err); err != nil {
		return err
	}
	docs := ed.documentsOf(o)
	ids := map[int64]int64{}
	for _, doc := range docs {
		if !doc.Stripped {
			ids[doc.ID] = ed.newID()
		}
	}
	var copied strings.Builder
	for _, doc := range docs {
		if doc.Stripped {
			ids[doc.ID] = scene.DerivedID(ids[scene.InstanceOf(doc).ID], scene.CorrespondentOf(doc).ID)
		}
	}
	for _, doc := range docs {
		copied.WriteString(ed.renumbered(doc, ids))
	}
	root := ids[o.ID]
	if o.Instance != nil {
		root = ids[o.Instance.Doc.ID]
	}
	name := cmp.Or(op.Name, freeName(o.Name, ed.children(to.parent)))
	if ed.commit(ed.insertGroup(root, o.Instance != nil, copied.String())); ed.err != nil {
		return ed.err
	}
	id := ed.object(root).ID
	ed.link(id, to)
	return ed.change(ed.asset.Element(id), false, func(properties *scene.Value) (string, error) {
		if properties.Get("m_Name") == nil {
			return "", errors.New("the object has no name to change")
		}
		properties.Get("m_Name").Text = name
		return "", nil
	})
}

// documentsOf returns this file's documents for an object and all below it, in the file's order.
func (ed *editor) documentsOf(root *scene.Object) (docs []*yaml.Document) {
	inside := map[*scene.Object]bool{}
	for o := range root.Walk() {
		inside[o] = true
	}
	for i := range ed.asset.File.Docs {
		if doc := &ed.asset.File.Docs[i]; ed.asset.Element(doc.ID) != nil && inside[ed.asset.Element(doc.ID).Owner] {
			docs = append(docs, doc)
		}
	}
	return docs
}

// renumbered copies a document's bytes, with other fileIDs.
func (ed *editor) renumbered(doc *yaml.Document, ids map[int64]int64) string {
	var out strings.Builder
	source, pos := ed.asset.File.Text, doc.Span.Start
	for node, ref := range doc.Body.Refs() {
		if id, ok := ids[ref.ID]; ok && ref.IsLocal() {
			span := node.Get("fileID").Span()
			out.WriteString(source[pos:span.Start] + strconv.FormatInt(id, 10))
			pos = span.End
		}
	}
	text := strings.TrimRight(out.String()+source[pos:doc.Span.End], "\r\n") + ed.style.newline
	return strings.Replace(text, fmt.Sprint("&", doc.ID), fmt.Sprint("&", ids[doc.ID]), 1)
}

// freeName numbers a copy as the Editor does: Enemy (1), Enemy (2).
func freeName(name string, siblings []*scene.Object) string {
	if open := strings.LastIndex(name, " ("); open >= 0 && strings.HasSuffix(name, ")") && number().MatchString(name[open+2:len(name)-1]) {
		name = name[:open]
	}
	for n := 1; ; n++ {
		if free := fmt.Sprintf("%s (%d)", name, n); !slices.ContainsFunc(siblings, func(o *scene.Object) bool { return o.Name == free }) {
			return free
		}
	}
}
