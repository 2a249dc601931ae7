package outline

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"

	"cc4u/internal/textfile"
)

// maxNesting bounds recursion, so that no file can overflow the stack.
const maxNesting = 200

// token is a word, a whole literal with its quotes, "=>", or one other character.
type token struct {
	text string
	line int
}

type lexer struct {
	src        string
	pos        int
	nesting    int // of interpolated strings
	tokens     []token
	conditions []condition
}

// condition is an open #if.
type condition struct {
	start     int // the first token of the current branch
	imbalance int // how many braces an earlier branch left open; negative if it closed some
}

func tokenize(src []byte) []token {
	l := lexer{src: decode(src), tokens: make([]token, 0, len(src)/8)}
	line := 1
	for l.pos < len(l.src) {
		start := l.pos
		if l.advance() {
			l.tokens = append(l.tokens, token{l.src[start:l.pos], line})
		}
		line += strings.Count(l.src[start:l.pos], "\n")
	}
	return l.tokens
}

// decode takes a script that is not Unicode for GBK, so that a field with a Chinese name matches the one in assets.
// That also keeps the second byte of a Big5 or Shift JIS character from counting as a backslash or a brace.
func decode(src []byte) string {
	hasMark := slices.ContainsFunc([]string{"\uFEFF", "\xFF\xFE", "\xFE\xFF"}, func(mark string) bool { return bytes.HasPrefix(src, []byte(mark)) })
	if hasMark || utf8.Valid(src) {
		return textfile.String(src)
	}
	decoded, _ := simplifiedchinese.GBK.NewDecoder().Bytes(src) // it replaces what it can't decode
	return string(decoded)
}

// advance passes one token, or something that is none.
func (l *lexer) advance() (isToken bool) {
	rest := l.src[l.pos:]
	switch c := rest[0]; {
	case c <= ' ':
		l.pos++
		return false
	case strings.HasPrefix(rest, "//"):
		l.skipLine()
		return false
	case strings.HasPrefix(rest, "/*"):
		l.pos += 2
		l.skipPast("*/")
		return false
	case c == '#' && l.nesting == 0:
		l.directive()
		return false
	case c == '\'':
		l.skipCharacter()
	case c == '"' || c == '$' || c == '@':
		l.skipPrefixed()
	case strings.HasPrefix(rest, "=>"):
		l.pos += 2
	default:
		r, size := utf8.DecodeRuneInString(rest)
		l.pos += size
		if isWordRune(r) {
			l.skipWord()
			return true
		}
		return r < utf8.RuneSelf // the rest is space, such as U+3000 or a stray byte order mark
	}
	return true
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return !unicode.IsSpace(r) && r != '\uFEFF'
}

func (l *lexer) skipWord() {
	l.skipTo(strings.IndexFunc(l.src[l.pos:], func(r rune) bool { return !isWordRune(r) }))
}

func (l *lexer) skipLine() { l.skipTo(strings.IndexAny(l.src[l.pos:], "\r\n")) }

func (l *lexer) skipPast(end string) {
	l.skipTo(strings.Index(l.src[l.pos:], end))
	l.pos = min(l.pos+len(end), len(l.src))
}

// skipTo takes the result of a search, and goes to the end if that failed.
func (l *lexer) skipTo(offset int) {
	if offset < 0 {
		offset = len(l.src) - l.pos
	}
	l.pos += offset
}

// skipRun passes the characters that are in set, and returns them.
func (l *lexer) skipRun(set string) string {
	start := l.pos
	l.pos = len(l.src) - len(strings.TrimLeft(l.src[l.pos:], set))
	return l.src[start:l.pos]
}

func (l *lexer) skipCharacter() {
	l.pos++
	l.skipQuoted('\'', "")
}

// skipPrefixed passes a string of any kind, or an @identifier.
func (l *lexer) skipPrefixed() {
	prefix := l.skipRun("$@")
	switch rest := l.src[l.pos:]; {
	case strings.HasPrefix(rest, `"""`) && !strings.Contains(prefix, "@"):
		l.skipPast(l.skipRun(`"`))
	case strings.HasPrefix(rest, `"`):
		l.pos++
		l.skipQuoted('"', prefix)
	default:
		l.skipWord()
	}
}

// skipQuoted passes the rest of a literal. One that is left open ends with its line.
func (l *lexer) skipQuoted(quote byte, prefix string) {
	verbatim, interpolated := strings.Contains(prefix, "@"), strings.Contains(prefix, "$")
	for l.pos < len(l.src) {
		c := l.src[l.pos]
		l.pos++
		doubled := l.pos < len(l.src) && l.src[l.pos] == c
		switch {
		case c == '\\' && !verbatim, c == quote && verbatim && doubled, c == '{' && interpolated && doubled:
			l.pos = min(l.pos+1, len(l.src))
		case c == quote, c == '\n' && !verbatim:
			return
		case c == '{' && interpolated && l.nesting < maxNesting:
			l.skipInterpolation()
		}
	}
}

// skipInterpolation passes the code between a string's braces.
func (l *lexer) skipInterpolation() {
	l.nesting++
	defer func() { l.nesting-- }()
	for depth := 0; l.pos < len(l.src); l.advance() {
		switch c := l.src[l.pos]; {
		case c == '(' || c == '[' || c == '{':
			depth++
		case depth > 0 && (c == ')' || c == ']' || c == '}'):
			depth--
		case depth == 0 && (c == '}' || c == ':'): // a format is text again
			return
		}
	}
}

func (l *lexer) directive() {
	l.pos++
	l.skipRun(" \t")
	name := l.skipRun("abcdefghijklmnopqrstuvwxyz")
	l.skipLine()
	switch {
	case name == "if":
		l.conditions = append(l.conditions, condition{start: len(l.tokens)})
	case len(l.conditions) == 0:
	case name == "elif" || name == "else":
		l.endBranch()
	case name == "endif":
		l.endBranch()
		l.conditions = l.conditions[:len(l.conditions)-1]
	}
}

// endBranch keeps braces paired although every branch is taken: where two
// branches each open a block, or each close one, only one of them may count.
func (l *lexer) endBranch() {
	c := &l.conditions[len(l.conditions)-1]
	imbalance := 0
	for _, t := range l.tokens[c.start:] {
		imbalance += braceStep(t.text)
	}
	switch {
	case imbalance > 0 && c.imbalance > 0:
		l.tokens = slices.Insert(l.tokens, c.start, slices.Repeat([]token{{text: "}"}}, c.imbalance)...)
	case imbalance < 0 && c.imbalance < 0:
		l.tokens = l.tokens[:c.start]
	}
	if imbalance != 0 {
		c.imbalance = imbalance
	}
	c.start = len(l.tokens)
}

func braceStep(text string) int {
	switch text {
	case "{":
		return 1
	case "}":
		return -1
	}
	return 0
}
