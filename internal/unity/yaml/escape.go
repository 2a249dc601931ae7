package yaml

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// NeedsEscape reports whether Unity writes a text between double quotes, as it does all that is not plain ASCII.
func NeedsEscape(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r > '~' || (r < ' ' && r != '\n') })
}

// Escape spells a text as Unity does between double quotes.
func Escape(text string) string {
	named := map[rune]string{0: `\0`, '\t': `\t`, '\n': `\n`, '\r': `\r`, '"': `\"`, '\\': `\\`, 0x85: `\N`, 0xa0: `\_`, 0x2028: `\L`, 0x2029: `\P`}
	var out strings.Builder
	for _, r := range text {
		switch {
		case named[r] != "":
			out.WriteString(named[r])
		case r >= ' ' && r < utf8.RuneSelf-1:
			out.WriteRune(r)
		case r <= 0xff:
			fmt.Fprintf(&out, `\x%02X`, r)
		case r <= 0xffff:
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			fmt.Fprintf(&out, `\U%08X`, r)
		}
	}
	return out.String()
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
