package edit

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// splice puts text in place of a span of the current file.
type splice struct {
	yaml.Span
	text string
}

// commit applies splices, which must not overlap, and reads the result.
func (ed *editor) commit(splices ...splice) {
	if len(splices) == 0 {
		return
	}
	slices.SortStableFunc(splices, func(a, b splice) int { return a.Start - b.Start })
	var out strings.Builder
	old, pos := ed.asset.File.Text, 0
	for _, s := range splices {
		out.WriteString(old[pos:s.Start])
		out.WriteString(s.text)
		pos = s.End
	}
	out.WriteString(old[pos:])
	ed.reload(out.String())
}

func at(offset int, text string) splice { return splice{yaml.Span{Start: offset, End: offset}, text} }

func (ed *editor) column(offset int) int {
	return offset - strings.LastIndexByte(ed.asset.File.Text[:offset], '\n') - 1
}

func (ed *editor) writerAt(offset int) *writer {
	return &writer{style: ed.style, column: ed.column(offset)}
}

// lineEnd skips the spaces that Unity leaves at the end of a line.
func (ed *editor) lineEnd(offset int) int {
	text := ed.asset.File.Text
	return len(text) - len(strings.TrimLeft(text[offset:], " "))
}

// replace writes a value in place of a node's.
func (ed *editor) replace(n yaml.Node, v *scene.Value) splice {
	entry, value := n.EntrySpan(), n.Span()
	indent, afterKey := ed.column(entry.Start), n.KeySpan().End+1
	sameLine := !strings.Contains(ed.asset.File.Text[entry.Start:value.Start], "\n")
	switch {
	case isInline(v) && sameLine && value.Start > afterKey:
		w := ed.writerAt(value.Start)
		w.inline(v, indent+2)
		return splice{value, w.out.String()}
	case ed.asset.File.Text[afterKey-1] == '-':
		w := ed.writerAt(entry.Start)
		w.item(v, indent)
		return splice{entry, w.out.String()}
	}
	w := ed.writerAt(afterKey)
	w.afterColon(v, indent)
	return splice{yaml.Span{Start: afterKey, End: value.End}, w.out.String()}
}

// insertItems adds to a list before the item at a position, or at its end.
func (ed *editor) insertItems(list yaml.Node, position int, items ...*scene.Value) splice {
	count := list.Len()
	if count == 0 || list.IsFlow() {
		v := scene.ValueOf(list)
		v.Kind, v.Children = scene.Array, slices.Insert(v.Children, min(position, count), items...)
		return ed.replace(list, v)
	}
	indent := ed.column(list.Span().Start)
	w := &writer{style: ed.style, column: indent}
	if position < count {
		for _, item := range items {
			w.item(item, indent)
			w.line(indent)
		}
		return at(list.At(position).EntrySpan().Start, w.out.String())
	}
	for _, item := range items {
		w.line(indent)
		w.item(item, indent)
	}
	return at(ed.lineEnd(list.Span().End), w.out.String())
}

// removeItems takes out the items of a list that match.
func (ed *editor) removeItems(list yaml.Node, match func(position int, item yaml.Node) bool) []splice {
	items := slices.Collect(list.Children())
	var kept []int
	for i, item := range items {
		if !match(i, item) {
			kept = append(kept, i)
		}
	}
	if len(kept) == len(items) {
		return nil
	}
	if len(kept) == 0 || list.IsFlow() {
		v := &scene.Value{Kind: scene.Array}
		for _, i := range kept {
			v.Children = append(v.Children, scene.ValueOf(items[i]))
		}
		return []splice{ed.replace(list, v)}
	}
	var splices []splice
	from := 0
	for _, i := range kept {
		if i > from {
			splices = append(splices, splice{Span: yaml.Span{Start: items[from].EntrySpan().Start, End: items[i].EntrySpan().Start}})
		}
		from = i + 1
	}
	if from < len(items) {
		splices = append(splices, splice{Span: yaml.Span{Start: ed.lineEnd(items[from-1].Span().End), End: ed.lineEnd(list.Span().End)}})
	}
	return splices
}

// merge returns the fewest splices that make a node hold a value.
func (ed *editor) merge(n yaml.Node, v *scene.Value) []splice {
	children := slices.Collect(n.Children())
	var splices []splice
	switch {
	case v.Kind == scene.Text && n.Kind() == yaml.Scalar && n.Text() == v.Text, v.Kind == scene.Reference && n.IsRef() && n.Ref() == v.Ref:
		return nil
	case v.Kind == scene.Array && n.Kind() == yaml.Sequence && len(v.Children) == len(children):
	case v.Kind == scene.Struct && n.Kind() == yaml.Mapping && len(v.Children) == len(children) && !n.IsRef():
	case len(v.Children) == 0 || len(children) == 0 || n.IsFlow():
		return []splice{ed.replace(n, v)}
	case v.Kind == scene.Struct: // fields are only ever added, at the end
		w, indent := &writer{style: ed.style}, ed.column(n.Span().Start)
		for _, field := range v.Children[len(children):] {
			w.line(indent)
			w.entry(field, indent)
		}
		splices = []splice{at(ed.lineEnd(n.Span().End), w.out.String())}
	case len(v.Children) > len(children):
		splices = []splice{ed.insertItems(n, len(children), v.Children[len(children):]...)}
	default:
		splices = ed.removeItems(n, func(position int, _ yaml.Node) bool { return position >= len(v.Children) })
	}
	var inner []splice // first, since one of them may end where the others start
	for i := range min(len(children), len(v.Children)) {
		inner = append(inner, ed.merge(children[i], v.Children[i])...)
	}
	return append(inner, splices...)
}

// reload parses the text that a change has made. A failure is a bug here, and ends the edit.
func (ed *editor) reload(text string) {
	file, err := yaml.Parse(ed.asset.Path, text)
	var asset *scene.Asset
	if err == nil {
		asset, err = ed.snapshot.Build(file)
	}
	if err != nil {
		ed.err = fmt.Errorf("the result can't be read back: %w", err)
		return
	}
	ed.asset = asset
}
