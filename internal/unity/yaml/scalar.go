package yaml

import (
	"strconv"
	"strings"
	"unicode/utf16"
)

// Text returns a scalar as the user typed it: unquoted, unwrapped and unescaped.
func (n Node) Text() string {
	raw := n.Raw()
	switch {
	case raw == "" || n.Kind() != Scalar:
		return ""
	case raw[0] == '"':
		return unescape(raw[1 : len(raw)-1])
	case raw[0] == '\'':
		return strings.ReplaceAll(unwrap(raw[1:len(raw)-1]), "''", "'")
	case raw[0] == '|':
		if header, body, ok := strings.Cut(raw, "\n"); ok && isLiteralHeader(strings.TrimSpace(header)) {
			return unindent(body)
		}
	}
	return unwrap(raw)
}

// unwrap makes one line break a space, and each further one a line break.
func unwrap(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	var out strings.Builder
	for text != "" {
		line, _, wraps := strings.Cut(text, "\n")
		if !wraps {
			out.WriteString(line)
			break
		}
		line = strings.TrimRight(line, " \t\r")
		out.WriteString(line)
		text = fold(&out, text[len(line):])
	}
	return out.String()
}

// fold consumes the white space, with at least one line break, at the start of text.
func fold(out *strings.Builder, text string) (rest string) {
	rest = strings.TrimLeft(text, " \t\r\n")
	if breaks := strings.Count(text[:len(text)-len(rest)], "\n"); breaks == 1 {
		out.WriteByte(' ')
	} else {
		out.WriteString(strings.Repeat("\n", breaks-1))
	}
	return rest
}

func unindent(body string) string {
	indent := body[:len(body)-len(strings.TrimLeft(body, " "))]
	var lines []string
	for line := range strings.Lines(body) {
		lines = append(lines, strings.TrimPrefix(strings.TrimRight(line, "\r\n"), indent))
	}
	return strings.Join(lines, "\n")
}

func unescape(text string) string {
	var out strings.Builder
	for {
		i := strings.IndexAny(text, "\\\n")
		if i < 0 {
			return out.String() + text
		}
		if text[i] == '\n' {
			line := strings.TrimRight(text[:i], " \t\r")
			out.WriteString(line)
			text = fold(&out, text[len(line):])
			continue
		}
		out.WriteString(text[:i])
		text = readEscape(&out, text[i+1:])
	}
}

var (
	escapes = map[byte]rune{
		'0': 0, 'a': '\a', 'b': '\b', 't': '\t', 'n': '\n', 'v': '\v', 'f': '\f', 'r': '\r', 'e': 0x1b,
		' ': ' ', '"': '"', '/': '/', '\\': '\\', 'N': 0x85, '_': 0xa0, 'L': 0x2028, 'P': 0x2029,
	}
	escapeDigits = map[byte]int{'x': 2, 'u': 4, 'U': 8}
)

// readEscape consumes what follows a backslash. One that it doesn't know stays as written.
func readEscape(out *strings.Builder, text string) (rest string) {
	if r, rest, ok := codePoint(text); ok {
		if low, afterLow, ok := codePoint(strings.TrimPrefix(rest, `\`)); ok && utf16.IsSurrogate(r) {
			r, rest = utf16.DecodeRune(r, low), afterLow
		}
		out.WriteRune(r)
		return rest
	}
	if after, ok := strings.CutPrefix(strings.TrimPrefix(text, "\r"), "\n"); ok {
		return strings.TrimLeft(after, " \t")
	}
	if text != "" {
		if r, ok := escapes[text[0]]; ok {
			out.WriteRune(r)
			return text[1:]
		}
	}
	out.WriteByte('\\')
	return text
}

func codePoint(text string) (r rune, rest string, ok bool) {
	if text == "" {
		return 0, "", false
	}
	end := 1 + escapeDigits[text[0]]
	if end == 1 || end > len(text) {
		return 0, "", false
	}
	value, err := strconv.ParseUint(text[1:end], 16, 31)
	return rune(value), text[end:], err == nil
}
