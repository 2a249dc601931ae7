package yaml

import (
	"fmt"
	"strings"
)

// Join returns what Parse would make of a header followed by the text of documents from any files, without
// parsing them again. Each part but the last must end with a line break.
func Join(name, header string, docs []*Document) (*File, error) {
	size := len(header)
	for _, doc := range docs {
		size += doc.Span.End - doc.Span.Start
	}
	if size > MaxSize {
		return nil, errTooLarge(name)
	}
	var text strings.Builder
	text.Grow(size)
	text.WriteString(header)
	for _, doc := range docs {
		text.WriteString(doc.Text())
	}
	file := newFile(name, text.String())
	file.Docs = make([]Document, len(docs))
	var from, to *segment // neighbours that stay neighbours share a segment
	offset := len(header)
	for i, doc := range docs {
		if shift := doc.Body.in.shift + offset - doc.Span.Start; doc.Body.in != from || shift != to.shift {
			from = doc.Body.in
			to = &segment{text: from.text, nodes: from.nodes, children: from.children, file: file, shift: shift}
		}
		joined := *doc
		joined.index, joined.Body.in = int32(i), to
		joined.Span = Span{offset, offset + doc.Span.End - doc.Span.Start}
		file.Docs[i], offset = joined, joined.Span.End
	}
	return file, nil
}

// Counterpart returns a joined document's node for one of the document that it was made from.
func (d *Document) Counterpart(n Node) Node { return Node{d.Body.in, n.index} }

func errTooLarge(name string) error {
	return &Error{File: name, Problem: TooLarge, Cause: fmt.Sprintf("the file is over the limit of %d MB", MaxSize>>20)}
}
