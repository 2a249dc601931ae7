package yaml

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

var codePointEscape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\\(x[89A-Fa-f][[:xdigit:]]|[uU][[:xdigit:]]{4})`)
})

// Readable spells out the characters that Unity has escaped in a part of a file, for a search. A text that has any is joined
// on its first line, and empty lines follow it, so that all others keep their numbers. The result may be the text itself.
// Whole is how much of the result comes before the line of a quoted text that doesn't end in this part.
func Readable(text []byte) (readable []byte, whole int) {
	copied := 0
	for at := 0; ; {
		open := bytes.IndexByte(text[at:], '"')
		if open < 0 {
			break
		}
		open, at = at+open, at+open+1
		if open > 0 && !bytes.ContainsRune([]byte(" \n[{"), rune(text[open-1])) {
			continue
		}
		end := closingQuote(text, at)
		if end < 0 {
			whole = len(text) - (bytes.LastIndexByte(text[:open], '\n') + 1)
			break
		}
		if inner := text[at:end]; bytes.IndexByte(inner, '\\') >= 0 && codePointEscape().Match(inner) {
			readable = append(append(readable, text[copied:at]...), keepOnOneLine(unescape(string(inner)))...)
			readable = append(append(readable, '"'), bytes.Repeat([]byte{'\n'}, bytes.Count(inner, []byte{'\n'}))...)
			copied, at = end+1, end+1
		}
	}
	if readable == nil {
		return text, len(text) - whole
	}
	readable = append(readable, text[copied:]...)
	return readable, max(0, len(readable)-whole)
}

// closingQuote returns the offset of the first quote from an offset on that is not escaped, or -1.
func closingQuote(text []byte, from int) int {
	for at := from; ; at++ {
		next := bytes.IndexByte(text[at:], '"')
		if next < 0 {
			return -1
		}
		at += next
		if before := text[from:at]; (len(before)-len(bytes.TrimRight(before, `\`)))%2 == 0 {
			return at
		}
	}
}

// keepOnOneLine escapes only what would end the text or its line, or can't be seen.
func keepOnOneLine(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r == '"' || r == '\\' || unicode.IsControl(r) {
			out.WriteString(Escape(string(r)))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
