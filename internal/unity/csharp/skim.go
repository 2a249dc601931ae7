package csharp

import (
	"bytes"
	"strings"
	"sync"
	"unicode/utf8"
)

// Summary is what a search for keywords tells of a script, in a small part of the time that Parse takes.
// It may have names that are only in a comment or a string.
type Summary struct {
	Declares     []string // types
	Extends      []string // the names in a list of bases, or in what an alias stands for, but not in their type arguments
	GlobalUsings bool
}

// maxHeading is how many bytes Skim reads after a keyword.
const maxHeading = 1000

// keywordMatcher finds all the keywords in one pass, by the shift-and method: each of their letters has a bit.
type keywordMatcher struct {
	letters     [256]uint64
	first, last uint64
	byLastBit   map[uint64]string
}

var keywords = sync.OnceValue(func() *keywordMatcher {
	m := keywordMatcher{byLastBit: map[uint64]string{}}
	bit := uint64(1)
	for _, keyword := range []string{"class", "struct", "interface", "enum", "record", "delegate", "using"} {
		m.first |= bit
		for _, letter := range []byte(keyword) {
			m.letters[letter] |= bit
			bit <<= 1
		}
		m.last |= bit >> 1
		m.byLastBit[bit>>1] = keyword
		bit <<= 1 // with a gap, find can add where it would otherwise shift and or
	}
	return &m
})

// find returns the first keyword and where it ends, or "".
// Only if it is not inlined does the loop keep all that it needs in registers.
//
//go:noinline
func (m *keywordMatcher) find(src []byte) (keyword string, end int) {
	state, first, last, letters := uint64(0), m.first, m.last, &m.letters
	for i, c := range src {
		if state = (2*state + first) & letters[c]; state&last != 0 {
			return m.byLastBit[state&last], i + 1
		}
	}
	return "", len(src)
}

// UTF8 returns a script's text in that encoding.
func UTF8(src []byte) []byte {
	if utf8.Valid(src) {
		return src
	}
	return []byte(decode(src))
}

// Skim summarizes a script. It keeps no part of src.
func Skim(src []byte) (s Summary) {
	src = UTF8(src)
	for at := 0; at < len(src); {
		keyword, length := keywords().find(src[at:])
		at += length
		before, after := src[max(0, at-maxHeading):at-len(keyword)], src[at:min(at+maxHeading, len(src))]
		if len(after) == 0 || isASCIIWord(after[0]) || len(before) > 0 && isASCIIWord(before[len(before)-1]) {
			continue
		}
		switch line := bytes.TrimSpace(before[bytes.LastIndexAny(before, "\r\n")+1:]); {
		case bytes.HasPrefix(line, []byte("//")):
		case keyword == "using":
			s.GlobalUsings = s.GlobalUsings || bytes.HasSuffix(line, []byte("global"))
			directive, _, _ := bytes.Cut(after, []byte(";"))
			if alias, target, ok := bytes.Cut(directive, []byte("=")); ok && len(bytes.Fields(alias)) == 1 {
				s.Extends = (&lexer{src: string(target)}).appendNames(s.Extends)
			}
		case keyword == "delegate":
			s.Declares = (&lexer{src: string(after)}).appendDelegate(s.Declares)
		default:
			s.addType(&lexer{src: string(after)})
		}
	}
	return s
}

func isASCIIWord(c byte) bool { return c < utf8.RuneSelf && isWordRune(rune(c)) }

func (s *Summary) addType(l *lexer) {
	name, next := l.next(), l.next()
	if !isName(name) {
		return
	}
	switch next {
	case ":", "<", "(":
		l.pos -= len(next)
		s.Extends = l.appendNames(s.Extends)
	case "{", ";", "[", "":
	default:
		if !isModifier(next) && next != "class" && next != "struct" { // those start the heading of an #if's next branch
			return
		}
	}
	s.Declares = append(s.Declares, bareName(name))
}

// appendNames reads to the end of a heading.
func (l *lexer) appendNames(names []string) []string {
	depth := 0
	for text := l.next(); text != "" && text != "{" && text != ";" && text != "where"; text = l.next() {
		switch {
		case text == "<":
			depth++
		case text == ">":
			depth--
		case depth <= 0 && isName(text):
			names = append(names, bareName(text))
		}
	}
	return names
}

// appendDelegate takes each name before a bracket, since one of them is the delegate's.
func (l *lexer) appendDelegate(names []string) []string {
	for last, text := "", l.next(); text != "" && text != "{" && text != ";"; last, text = text, l.next() {
		if (text == "(" || text == "<") && isName(last) {
			names = append(names, bareName(last))
		}
	}
	return names
}

func bareName(text string) string { return strings.Clone(strings.TrimPrefix(text, "@")) }
