// Package termtext makes text from models, files and commands safe to print on a terminal.
package termtext

import (
	"fmt"
	"strings"
	"unicode"
)

// Escape spells out the characters that a terminal would obey, and keeps line breaks and tabs.
func Escape(text string) string {
	var safe strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		switch {
		case r == '\n' || r == '\t':
			safe.WriteRune(r)
		case unicode.IsControl(r):
			fmt.Fprintf(&safe, `\x%02x`, r)
		case unicode.Is(unicode.Bidi_Control, r): // these can make a command read as another
			fmt.Fprintf(&safe, `\u%04x`, r)
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// Line is Escape for one line of at most so many characters.
func Line(text string, limit int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > limit {
		runes = append(runes[:limit-1], '…')
	}
	return Escape(string(runes))
}
