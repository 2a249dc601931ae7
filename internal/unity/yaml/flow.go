package yaml

import "strings"

// flowValue reads {a: 1}, [1, 2], a quoted scalar, or a plain one inside brackets. It ignores indentation.
func (p *parser) flowValue(index int) {
	start := p.pos
	switch p.text[start] {
	case '{':
		p.flowCollection('}')
		p.close(index, Mapping, start, p.pos)
	case '[':
		p.flowCollection(']')
		p.close(index, Sequence, start, p.pos)
	case '"', '\'':
		p.pos = quoteEnd(p.text, start)
		if p.pos < 0 || (p.pos > p.lineEnd && strings.Contains(p.text[start:p.pos], "\n"+documentStart)) {
			p.fail(start, "a quote is never closed")
		}
		p.close(index, Scalar, start, p.pos)
	default:
		p.close(index, Scalar, start, p.flowPlain())
	}
}

func (p *parser) flowCollection(closer byte) {
	p.descend()
	start := p.pos
	for p.pos++; p.flowNext(start) != closer; {
		if closer == '}' && p.simpleEntry() {
			continue
		}
		key := Span{p.pos, p.pos}
		if closer == '}' {
			if key.End = p.flowPlain(); p.flowNext(start) != ':' {
				p.fail(start, "expected \"key: value\" inside the braces")
			}
			p.pos++
			p.flowNext(start)
		}
		p.flowValue(p.open(key))
		switch p.flowNext(start) {
		case ',':
			p.pos++
		case closer:
		default:
			p.fail(start, "a %q is not closed, or lacks a comma", p.text[start])
		}
	}
	p.pos++
	p.depth--
}

// simpleEntry is a short cut for nearly every entry in braces: "x: 1" before a comma or the end. It reads nothing of any other.
func (p *parser) simpleEntry() bool {
	text := p.text
	colon := wordEnd(text, p.pos)
	start := colon + len(": ")
	if start >= len(text) || text[colon] != ':' || text[colon+1] != ' ' {
		return false
	}
	end := wordEnd(text, start)
	if end == len(text) || text[end] != ',' && text[end] != '}' {
		return false
	}
	p.close(p.open(Span{p.pos, colon}), Scalar, start, end)
	if p.pos = end; text[end] == ',' {
		p.pos++
	}
	return true
}

func wordEnd(text string, pos int) int {
	for pos < len(text) && !endsWord[text[pos]] {
		pos++
	}
	return pos
}

var endsWord = func() [256]bool {
	ends := flowPunctuation
	for _, c := range " \t\r\n\"'" {
		ends[c] = true
	}
	return ends
}()

// flowNext skips white space inside the brackets that open at start, and returns the next byte.
func (p *parser) flowNext(start int) byte {
	for ; p.pos < len(p.text); p.pos++ {
		if c := p.text[p.pos]; !isSpace(c) {
			return c
		}
	}
	p.fail(start, "a %q is never closed", p.text[start])
	return 0
}

// flowPlain moves to the punctuation after a plain scalar, and returns where its text ends.
func (p *parser) flowPlain() (end int) {
	text, pos := p.text, p.pos
	for ; pos < len(text); pos++ {
		if c := text[pos]; flowPunctuation[c] && (c != ':' || pos+1 == len(text) || isSpace(text[pos+1]) || flowPunctuation[text[pos+1]]) {
			break
		}
	}
	for end = pos; end > p.pos && isSpace(text[end-1]); {
		end--
	}
	p.pos = pos
	return end
}

var flowPunctuation = [256]bool{',': true, ':': true, '{': true, '}': true, '[': true, ']': true}

// quoteEnd returns the offset after the quote that closes the one at start, or -1.
func quoteEnd(text string, start int) int {
	quote := text[start]
	for pos := start + 1; ; {
		i := strings.IndexByte(text[pos:], quote)
		if i < 0 {
			return -1
		}
		before := text[pos : pos+i]
		pos += i + 1
		switch {
		case quote == '"' && (len(before)-len(strings.TrimRight(before, `\`)))%2 == 1:
		case quote == '\'' && pos < len(text) && text[pos] == '\'':
			pos++
		default:
			return pos
		}
	}
}
