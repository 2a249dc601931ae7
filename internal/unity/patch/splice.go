package patch

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Offsets here are those of a document's own nodes.

func replaceText(doc *yaml.Document, span yaml.Span, text string) Edit {
	return Edit{kind: splice, doc: doc, span: span, text: text}
}

func insertText(doc *yaml.Document, offset int, text string) Edit {
	return replaceText(doc, yaml.Span{Start: offset, End: offset}, text)
}

func textAt(doc *yaml.Document, start, end int) string {
	return doc.Text()[start-doc.Span.Start : end-doc.Span.Start]
}

func column(doc *yaml.Document, offset int) int {
	before := textAt(doc, doc.Span.Start, offset)
	return len(before) - strings.LastIndexByte(before, '\n') - 1
}

// lineEnd skips the spaces that Unity leaves at the end of a line.
func lineEnd(doc *yaml.Document, offset int) int {
	return doc.Span.End - len(strings.TrimLeft(textAt(doc, offset, doc.Span.End), " "))
}

func (d *Draft) writerAt(doc *yaml.Document, offset int) *writer {
	return &writer{style: d.style, column: column(doc, offset)}
}

// Replace writes a value in place of a node's. Commit refuses it if the node is absent.
func (d *Draft) Replace(n yaml.Node, v *scene.Value) Edit {
	doc := n.Document()
	if doc == nil {
		return Edit{}
	}
	entry, value := n.EntrySpan(), n.Span()
	indent, afterKey := column(doc, entry.Start), n.KeySpan().End+1
	sameLine := !strings.Contains(textAt(doc, entry.Start, value.Start), "\n")
	switch {
	case isInline(v) && sameLine && value.Start > afterKey:
		w := d.writerAt(doc, value.Start)
		w.inline(v, indent+2)
		return replaceText(doc, value, w.out.String())
	case textAt(doc, afterKey-1, afterKey) == "-":
		w := d.writerAt(doc, entry.Start)
		w.item(v, indent)
		return replaceText(doc, entry, w.out.String())
	}
	w := d.writerAt(doc, afterKey)
	w.afterColon(v, indent)
	return replaceText(doc, yaml.Span{Start: afterKey, End: value.End}, w.out.String())
}

// InsertItems adds to a list before the item at a position, or at its end.
func (d *Draft) InsertItems(list yaml.Node, position int, items ...*scene.Value) Edit {
	count := list.Len()
	if count == 0 || list.IsFlow() {
		v := scene.ValueOf(list)
		v.Kind, v.Children = scene.Array, slices.Insert(v.Children, min(position, count), items...)
		return d.Replace(list, v)
	}
	doc := list.Document()
	indent := column(doc, list.Span().Start)
	w := &writer{style: d.style, column: indent}
	if position < count {
		for _, item := range items {
			w.item(item, indent)
			w.line(indent)
		}
		return insertText(doc, list.At(position).EntrySpan().Start, w.out.String())
	}
	for _, item := range items {
		w.line(indent)
		w.item(item, indent)
	}
	return insertText(doc, lineEnd(doc, list.Span().End), w.out.String())
}

// RemoveItems takes out the items of a list that match.
func (d *Draft) RemoveItems(list yaml.Node, match func(position int, item yaml.Node) bool) (edits []Edit) {
	doc, position := list.Document(), 0
	var firstGone, lastKept yaml.Node // the first of a run that goes
	rest := &scene.Value{Kind: scene.Array}
	for item := range list.Children() {
		switch gone := match(position, item); {
		case gone && !firstGone.Exists():
			firstGone = item
		case !gone:
			if firstGone.Exists() {
				edits = append(edits, replaceText(doc, yaml.Span{Start: firstGone.EntrySpan().Start, End: item.EntrySpan().Start}, ""))
			}
			if firstGone, lastKept = (yaml.Node{}), item; list.IsFlow() {
				rest.Children = append(rest.Children, scene.ValueOf(item))
			}
		}
		position++
	}
	switch {
	case len(edits) == 0 && !firstGone.Exists():
	case !lastKept.Exists() || list.IsFlow():
		return []Edit{d.Replace(list, rest)}
	case firstGone.Exists():
		return append(edits, replaceText(doc, yaml.Span{Start: lineEnd(doc, lastKept.Span().End), End: lineEnd(doc, list.Span().End)}, ""))
	}
	return edits
}

// Merge returns the fewest edits that make a node hold a value.
func (d *Draft) Merge(n yaml.Node, v *scene.Value) []Edit {
	children := slices.Collect(n.Children())
	var edits []Edit
	switch {
	case v.Kind == scene.Text && n.Kind() == yaml.Scalar && n.Text() == v.Text, v.Kind == scene.Reference && n.IsRef() && n.Ref() == v.Ref:
		return nil
	case v.Kind == scene.Array && n.Kind() == yaml.Sequence && len(v.Children) == len(children):
	case v.Kind == scene.Struct && n.Kind() == yaml.Mapping && !n.IsRef():
		return d.mergeFields(n, children, v)
	case len(v.Children) == 0 || len(children) == 0 || n.IsFlow() || v.Kind != scene.Array || n.Kind() != yaml.Sequence:
		return []Edit{d.Replace(n, v)}
	default:
		edits, children = d.resize(n, children, v.Children)
	}
	var inner []Edit // first, since one of them may end where the others start
	for i, child := range children {
		inner = append(inner, d.Merge(child, v.Children[i])...)
	}
	return append(inner, edits...)
}

// resize inserts or removes items before those that end the list unchanged. It returns the items in front, which are yet to be merged.
func (d *Draft) resize(list yaml.Node, old []yaml.Node, items []*scene.Value) (edits []Edit, front []yaml.Node) {
	for len(old) > 0 && len(items) > 0 && len(d.Merge(old[len(old)-1], items[len(items)-1])) == 0 {
		old, items = old[:len(old)-1], items[:len(items)-1]
	}
	if len(items) > len(old) {
		return []Edit{d.InsertItems(list, len(old), items[len(old):]...)}, old
	}
	return d.RemoveItems(list, func(position int, _ yaml.Node) bool { return position >= len(items) && position < len(old) }), old[:len(items)]
}

// mergeFields puts each new field after the one before it. A mapping that loses a field is written anew.
func (d *Draft) mergeFields(n yaml.Node, children []yaml.Node, v *scene.Value) (edits []Edit) {
	doc, kept := n.Document(), 0
	for _, field := range v.Children {
		switch {
		case kept < len(children) && children[kept].Key() == field.Key:
			edits = append(edits, d.Merge(children[kept], field)...)
			kept++
		case len(children) == 0 || n.IsFlow():
			return []Edit{d.Replace(n, v)}
		case kept < len(children):
			start := children[kept].EntrySpan().Start
			w, indent := d.writerAt(doc, start), column(doc, start)
			w.entry(field, indent)
			w.line(indent)
			edits = append(edits, insertText(doc, start, w.out.String()))
		default:
			w, indent := &writer{style: d.style}, column(doc, n.Span().Start)
			w.line(indent)
			w.entry(field, indent)
			edits = append(edits, insertText(doc, lineEnd(doc, n.Span().End), w.out.String()))
		}
	}
	if kept < len(children) {
		return []Edit{d.Replace(n, v)}
	}
	return edits
}

// Write returns the text of a document whose class's name is body's Key.
func (d *Draft) Write(class int, id int64, body *scene.Value) string {
	return d.write(fmt.Sprintf("--- !u!%d &%d", class, id), body)
}

// WriteStripped is Write for a document that stands for an object of a prefab instance.
func (d *Draft) WriteStripped(class int, id int64, body *scene.Value) string {
	return d.write(fmt.Sprintf("--- !u!%d &%d stripped", class, id), body)
}

func (d *Draft) write(header string, body *scene.Value) string {
	w := &writer{style: d.style}
	w.write(header)
	w.line(0)
	w.entry(body, 0)
	w.line(0)
	return w.out.String()
}

// Copy returns a document's text with other fileIDs: its own, and those that it refers to where ids has them.
func (d *Draft) Copy(doc *yaml.Document, ids map[int64]int64) string {
	return d.Retarget(doc, ids[doc.ID], func(ref yaml.Ref) yaml.Ref {
		if id, ok := ids[ref.ID]; ok && ref.IsLocal() {
			ref.ID = id
		}
		return ref
	})
}

// Retarget returns the text of a document, which may be another file's, with a new fileID and with other references.
func (d *Draft) Retarget(doc *yaml.Document, id int64, retarget func(yaml.Ref) yaml.Ref) string {
	var out strings.Builder
	pos := doc.Span.Start
	for node, ref := range doc.Body.Refs() {
		if to := retarget(ref); to != ref {
			w := d.writerAt(doc, node.Span().Start)
			w.flow(refFields(to), column(doc, node.EntrySpan().Start)+2)
			out.WriteString(textAt(doc, pos, node.Span().Start) + w.out.String())
			pos = node.Span().End
		}
	}
	text := strings.TrimRight(out.String()+textAt(doc, pos, doc.Span.End), "\r\n") + "\n"
	text = yaml.WithNewline(text, d.style.newline)
	return strings.Replace(text, fmt.Sprint("&", doc.ID), fmt.Sprint("&", id), 1)
}
