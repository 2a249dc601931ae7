package yaml

import "strings"

// mapping reads entries for as long as they stand in the column of the first.
func (p *parser) mapping(index int) {
	p.descend()
	start, indent, last := p.pos, p.indent, 0
	for p.indent == indent && !p.atItem() {
		last = len(p.nodes)
		p.entry(indent)
	}
	if last == 0 || p.indent > indent {
		p.fail(p.pos, "a line is out of place: check its indentation")
	}
	p.close(index, Mapping, start, int(p.nodes[last].end))
	p.depth--
}

func (p *parser) entry(indent int) {
	colon := p.keyEnd()
	if colon < 0 {
		p.fail(p.pos, "expected \"key: value\"")
	}
	index := p.open(Span{p.pos, colon})
	p.pos = colon + 1
	if start := p.pos + 1; start < p.lineEnd && p.text[p.pos] == ' ' && p.text[start] > ' ' { // as nearly all are, "key: value"
		p.pos = start
		p.inline(index, indent)
		return
	}
	p.value(index, indent, false)
}

// keyEnd returns the offset of the colon that makes the rest of the line an entry, or -1.
func (p *parser) keyEnd() int {
	from := p.pos
	switch p.text[from] {
	case '{', '[':
		return -1
	case '"', '\'':
		if from = quoteEnd(p.text[:p.lineEnd], from); from < 0 || from == p.lineEnd || p.text[from] != ':' {
			return -1
		}
	}
	for {
		i := strings.IndexByte(p.text[from:p.lineEnd], ':')
		if i < 0 {
			return -1
		}
		if from += i + 1; from == p.lineEnd || isSpace(p.text[from]) {
			return from - 1
		}
	}
}

func (p *parser) atItem() bool {
	return p.text[p.pos] == '-' && (p.pos+1 == p.lineEnd || isSpace(p.text[p.pos+1]))
}

func (p *parser) sequence(index int) {
	p.descend()
	start, indent, last := p.pos, p.indent, 0
	for p.indent == indent && p.atItem() {
		last = p.open(Span{p.pos, p.pos})
		p.pos++
		p.value(last, indent, true)
	}
	p.close(index, Sequence, start, int(p.nodes[last].end))
	p.depth--
}

// value reads what follows the colon or dash of an owner that stands at indent.
func (p *parser) value(index, indent int, isItem bool) {
	marker := p.pos
	for p.pos < p.lineEnd && p.text[p.pos] == ' ' {
		p.pos++
	}
	if p.contentEnd() > p.pos {
		if isItem {
			p.indent += 1 + p.pos - marker
			p.block(index, indent)
		} else {
			p.inline(index, indent)
		}
		return
	}
	empty := min(p.pos, marker+1)
	switch p.nextLine(); {
	case p.indent > indent:
		p.block(index, indent)
	case p.indent == indent && !isItem && p.atItem(): // Unity doesn't indent a list
		p.sequence(index)
	default:
		p.close(index, Scalar, empty, empty)
	}
}

// block reads a value that may be a list or a mapping over several lines.
func (p *parser) block(index, indent int) {
	switch {
	case p.atItem():
		p.sequence(index)
	case p.keyEnd() >= 0:
		p.mapping(index)
	default:
		p.inline(index, indent)
	}
}

// inline reads a value that starts on the current line, and may wrap.
func (p *parser) inline(index, indent int) {
	switch start := p.pos; p.text[start] {
	case '{', '[', '"', '\'':
		p.flowValue(index)
		if p.pos > p.lineEnd {
			p.findLineEnd()
		}
		if p.contentEnd() > p.pos {
			p.fail(p.pos, "there is text after a closing bracket or quote")
		}
		p.nextLine()
	default:
		end := p.contentEnd()
		literal := isLiteralHeader(p.text[start:end])
		for p.nextLine(); p.indent > indent; p.nextLine() {
			if !literal && p.keyEnd() >= 0 { // Unity would have quoted such text
				p.fail(p.pos, "a line is out of place: check its indentation")
			}
			end = p.contentEnd()
		}
		p.close(index, Scalar, start, end)
	}
}

// isLiteralHeader recognises the "|" that some importers put before lines of user data.
func isLiteralHeader(line string) bool { return line == "|" || line == "|-" || line == "|+" }
