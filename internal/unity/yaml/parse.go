package yaml

import (
	"fmt"
	"strings"
	"sync"
)

// Parse reads a text asset. Its error is an *Error.
func Parse(name, text string) (*File, error) { return new(Scratch).Parse(name, text) }

// Scratch parses one file after another into the same memory. Fresh memory for the nodes is much of what parsing costs.
type Scratch struct {
	nodes []node
	last  *segment
}

// Parse is the package's. The nodes of the file that it returned before panic from now on, while their texts stay valid.
func (s *Scratch) Parse(name, text string) (*File, error) {
	if format := Sniff(text); format != Asset {
		return nil, &Error{File: name, Problem: NotText, Cause: "the file is " + format.String()}
	}
	return s.parse(name, text, (*parser).documents)
}

// take returns an empty segment with room for the nodes of a text.
func (s *Scratch) take(file *File) *segment {
	if s.last != nil {
		s.last.nodes = nil
	}
	// Nearly every node has a colon or a dash, so the list, which is larger than the text, rarely has to grow.
	if count := strings.Count(file.Text, ":") + strings.Count(file.Text, "-") + 16; count > cap(s.nodes) {
		s.nodes = make([]node, 0, max(count, cap(s.nodes)*3/2))
	}
	s.last = &segment{text: file.Text, children: new(sync.Map), file: file}
	return s.last
}

// ParseMeta reads a .meta file, or another that is one mapping with no header. Its error is an *Error.
func ParseMeta(name, text string) (*File, error) {
	if format := Sniff(text); format != Other {
		return nil, &Error{File: name, Problem: NotText, Cause: "the file is " + format.String()}
	}
	return new(Scratch).parse(name, text, (*parser).bareMapping)
}

func (s *Scratch) parse(name, text string, read func(*parser)) (file *File, err error) {
	if len(text) > MaxSize {
		return nil, errTooLarge(name)
	}
	file = newFile(name, text)
	if at := ConflictAt(text); at >= 0 {
		return nil, &Error{name, file.Line(at), Conflicted, "the file has an unresolved merge conflict; cc4u merge, or the tool unity_merge, resolves those that git left"}
	}
	// Such a file would pass for a header with no objects.
	if first, _, _ := strings.Cut(text, "\n"); strings.Contains(strings.TrimRight(first, "\r"), "\r") {
		return nil, &Error{name, 1, Damaged, "lines end in a carriage return alone; save the file with LF or CRLF line endings"}
	}
	// A syntax error unwinds by panic, as in go/parser, which keeps the hot loops free of error checks.
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			file, err = nil, cause
		default:
			panic(cause)
		}
	}()
	p := parser{file: file, segment: s.take(file), text: text}
	p.nodes = s.nodes
	p.toContent(len(text) - len(strings.TrimPrefix(text, bom)))
	read(&p)
	p.segment.nodes = p.nodes
	for i := range file.Docs {
		doc := &file.Docs[i]
		doc.Stripped = doc.Stripped || isUnmarkedStub(doc.Body)
	}
	return file, nil
}

// isUnmarkedStub recognises a stripped document of Unity 4, whose header doesn't say so. A scene keeps them until it is saved again.
func isUnmarkedStub(body Node) bool {
	if !strings.HasPrefix(body.Raw(), "m_PrefabParentObject:") {
		return false
	}
	for field := range body.Children() {
		if key := field.Key(); key != "m_PrefabParentObject" && key != "m_PrefabInternal" && key != "m_Script" {
			return false
		}
	}
	return !body.Get("m_PrefabInternal").Ref().IsNull()
}

// parser reads line by line. Between values, pos is at the first character of a line's content.
type parser struct {
	file    *File
	segment *segment
	text    string
	nodes   []node
	depth   int

	pos     int
	indent  int // the column of pos, or noIndent at a document's start and at the end
	lineEnd int // the offset of that line's "\n", or the end of the text
}

const noIndent = -1

func (p *parser) fail(offset int, format string, args ...any) {
	panic(&Error{p.file.Name, p.file.Line(offset), Damaged, fmt.Sprintf(format, args...)})
}

func (p *parser) documents() {
	p.file.Docs = make([]Document, 0, strings.Count(p.text, classTag))
	for p.indent == 0 && p.text[p.pos] == '%' {
		p.nextLine()
	}
	for p.pos < len(p.text) {
		if p.indent != noIndent {
			p.fail(p.pos, "a line is out of place: check its indentation, and that a \"--- !u!\" header comes before it")
		}
		doc := p.header()
		if p.nextLine(); p.indent != 0 {
			p.fail(doc.Span.Start, "an object has no class name after its header")
		}
		doc.Body = Node{p.segment, int32(len(p.nodes))}
		p.entry(0)
		if body := p.nodes[doc.Body.index]; body.kind != Mapping && body.start != body.end {
			p.fail(int(body.start), "an object's class name must be followed by its fields")
		}
		doc.Span.End = p.pos - max(p.indent, 0)
		p.file.Docs = append(p.file.Docs, doc)
	}
}

func (p *parser) header() Document {
	h, ok := parseHeader(p.text[p.pos:p.contentEnd()])
	if !ok {
		p.fail(p.pos, "an object's header must read \"--- !u!<class> &<fileID>\", with a fileID of at most 64 bits")
	}
	return Document{Class: h.Class, ID: h.ID, Stripped: h.Stripped, Span: Span{Start: p.pos}, index: int32(len(p.file.Docs))}
}

func (p *parser) bareMapping() {
	if p.indent != 0 {
		p.fail(p.pos, "the file must start with a key")
	}
	p.mapping(p.open(Span{p.pos, p.pos}))
	if p.pos < len(p.text) {
		p.fail(p.pos, "a line is out of place: check its indentation")
	}
	p.file.Docs = []Document{{Span: Span{0, len(p.text)}, Body: Node{p.segment, 0}}}
}

func (p *parser) nextLine() { p.toContent(p.lineEnd + 1) }

// toContent moves from the start of a line to the next content, past blank lines and comments.
func (p *parser) toContent(start int) {
	text := p.text
	for ; start < len(text); start = p.lineEnd + 1 {
		pos := start
		for pos < len(text) && text[pos] == ' ' {
			pos++
		}
		p.pos, p.indent = pos, pos-start
		p.findLineEnd()
		switch {
		case pos == p.lineEnd || text[pos] == '#':
		case text[pos] <= ' ':
			if p.contentEnd() > pos {
				p.fail(pos, "a line starts with a tab or another control character; indent with spaces")
			}
		case p.indent == 0 && strings.HasPrefix(text[pos:], "---"):
			p.indent = noIndent
			return
		default:
			return
		}
	}
	p.pos, p.indent, p.lineEnd = len(text), noIndent, len(text)
}

func (p *parser) findLineEnd() {
	if p.lineEnd = p.pos + strings.IndexByte(p.text[p.pos:], '\n'); p.lineEnd < p.pos {
		p.lineEnd = len(p.text)
	}
}

// contentEnd is the end of the current line without the white space that Unity and Windows leave there.
func (p *parser) contentEnd() int {
	end := p.lineEnd
	for end > p.pos && isSpace(p.text[end-1]) {
		end--
	}
	return end
}

func isSpace(c byte) bool { return c == ' ' || c == '\r' || c == '\n' || c == '\t' }

// open adds a node, to be filled in by whatever reads its value.
func (p *parser) open(key Span) int {
	p.nodes = append(p.nodes, node{keyStart: uint32(key.Start), keyEnd: uint32(key.End)})
	return len(p.nodes) - 1
}

// close fills a node in, after all its descendants were added.
func (p *parser) close(index int, kind Kind, start, end int) {
	n := &p.nodes[index]
	n.kind, n.start, n.end, n.next = kind, uint32(start), uint32(end), int32(len(p.nodes))
}

func (p *parser) descend() {
	if p.depth++; p.depth > MaxDepth {
		panic(&Error{p.file.Name, p.file.Line(p.pos), TooLarge, fmt.Sprintf("values nest deeper than the limit of %d", MaxDepth)})
	}
}
