package merge

import (
	"strings"

	"cc4u/internal/unity/yaml"
)

// A merged value is put together from the text of its sides' entries, so that whatever is taken keeps its bytes.

// piece is the text of a field or an item, from its key or dash on. The zero piece is left out.
type piece struct {
	text   string
	column int    // where it stood
	gap    string // what parted it from the entry above in our file, if there was one
}

func textOf(doc *yaml.Document, start, end int) string {
	return doc.Text()[start-doc.Span.Start : end-doc.Span.Start]
}

// entrySpan includes the spaces that Unity leaves at the end of a line.
func entrySpan(n yaml.Node) yaml.Span {
	doc, span := n.Document(), n.EntrySpan()
	span.End = doc.Span.End - len(strings.TrimLeft(textOf(doc, span.End, doc.Span.End), " "))
	return span
}

func columnOf(n yaml.Node) int {
	doc := n.Document()
	before := strings.TrimPrefix(textOf(doc, doc.Span.Start, n.EntrySpan().Start), "\uFEFF")
	return len(before) - strings.LastIndexByte(before, '\n') - 1
}

func pieceOf(n yaml.Node) piece {
	if !n.Exists() {
		return piece{}
	}
	span := entrySpan(n)
	return piece{text: textOf(n.Document(), span.Start, span.End), column: columnOf(n)}
}

// gapBetween returns the text between two neighbours, or "" if the first is absent.
func gapBetween(above, n yaml.Node) string {
	if !above.Exists() {
		return ""
	}
	return textOf(n.Document(), entrySpan(above).End, n.EntrySpan().Start)
}

// at returns the text as it must be written in another column.
func (p piece) at(column int) string {
	if column == p.column {
		return p.text
	}
	return strings.ReplaceAll(p.text, "\n"+strings.Repeat(" ", p.column), "\n"+strings.Repeat(" ", column))
}

func isBlock(n yaml.Node) bool { return n.Kind() > yaml.Scalar && !n.IsFlow() }

// compose writes a mapping or a list with new parts, under the key or dash of a side that has it as a block.
func (m *merger) compose(n nodes, parts []piece) piece {
	model := n[Ours]
	if !isBlock(model) {
		model = n[Theirs]
	}
	if !isBlock(model) {
		model = n[Base]
	}
	first := model.At(0)
	head, column := textOf(model.Document(), model.EntrySpan().Start, first.EntrySpan().Start), columnOf(first)
	newLine := m.sides[Ours].newline + strings.Repeat(" ", column)
	var out strings.Builder
	for _, part := range parts {
		switch {
		case part.text == "":
			continue
		case out.Len() == 0:
			out.WriteString(head)
		case part.gap != "" && model == n[Ours]:
			out.WriteString(part.gap)
		default:
			out.WriteString(newLine)
		}
		out.WriteString(part.at(column))
	}
	if out.Len() == 0 {
		empty := map[yaml.Kind]string{yaml.Mapping: " {}", yaml.Sequence: " []"}[model.Kind()]
		out.WriteString(strings.TrimRight(head, " \r\n") + empty)
	}
	return piece{text: out.String(), column: columnOf(model)}
}

// splice is new text for a range of a file.
type splice struct {
	yaml.Span
	text string
}

// spliced applies splices, which are in order, to a text that starts at an offset of its file.
func spliced(text string, offset int, splices []splice) string {
	var out strings.Builder
	done := 0
	for _, s := range splices {
		out.WriteString(text[done : s.Start-offset])
		out.WriteString(s.text)
		done = s.End - offset
	}
	return out.String() + text[done:]
}
