package csharp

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

// token is a word, a number, a whole literal with its quotes, "=>", or one other character.
type token struct {
	text string
	line int32
	branch
}

type lexer struct {
	src     string
	pos     int
	nesting int // of interpolated strings
	tokens  []token
	inHole  func(start, end int) // if set, is told of each token between an interpolated string's braces

	symbols    Symbols // with none, directives are passed over
	defined    map[string]Truth
	conditions []condition
	branch     branch
}

// appendTokens splits a script.
func appendTokens(tokens []token, src string, symbols Symbols) []token {
	l := lexer{src: src, symbols: symbols, tokens: slices.Grow(tokens, len(src)/8)}
	line, counted := 1, 0
	for text := l.next(); text != ""; text = l.next() {
		start := l.pos - len(text)
		line, counted = line+strings.Count(l.src[counted:start], "\n"), start
		l.tokens = append(l.tokens, token{text, int32(line), l.branch}) //nolint:gosec // no file that is read has so many lines
	}
	return l.tokens
}

// next returns the next token's text, or "" at the end.
func (l *lexer) next() string {
	for l.pos < len(l.src) {
		if start := l.pos; l.src[start] <= ' ' {
			l.pos++
		} else if l.advance() {
			return l.src[start:l.pos]
		}
	}
	return ""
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

// Editable returns a script's text with LF line ends, and the way back to bytes that keeps its encoding, its mark and its line ends.
func Editable(src []byte) (text string, encode func(text string) ([]byte, error), err error) {
	gbk, _ := textfile.Lookup("gbk")
	doc, err := textfile.Parse(src, textfile.Hints{Fallback: gbk})
	if err != nil {
		return "", nil, err
	}
	return doc.Text(), func(text string) ([]byte, error) {
		change, err := doc.Rewrite(text)
		return change.Data, err
	}, nil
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
	case startsNumber(rest):
		l.skipNumber()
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
	for i, r := range l.src[l.pos:] {
		if !isWordRune(r) {
			l.pos += i
			return
		}
	}
	l.pos = len(l.src)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func startsNumber(text string) bool {
	return text != "" && isDigit(text[0]) || len(text) > 1 && text[0] == '.' && isDigit(text[1])
}

// skipNumber passes 0x1F, 1_000L or .5e-3f.
func (l *lexer) skipNumber() {
	start := l.pos
	l.skipWord()
	if startsNumber(l.src[l.pos:]) {
		l.pos++
		l.skipWord()
	}
	number, rest := l.src[start:l.pos], l.src[l.pos:]
	if number[len(number)-1]|0x20 == 'e' && !strings.ContainsAny(number, "xX") && rest != "" && (rest[0] == '-' || rest[0] == '+') {
		l.pos++
		l.skipWord()
	}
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
	for depth := 0; l.pos < len(l.src); {
		switch c := l.src[l.pos]; {
		case c == '(' || c == '[' || c == '{':
			depth++
		case depth > 0 && (c == ')' || c == ']' || c == '}'):
			depth--
		case depth == 0 && (c == '}' || c == ':'): // a format is text again
			return
		}
		if start := l.pos; l.advance() && l.inHole != nil {
			l.inHole(start, l.pos)
		}
	}
}
