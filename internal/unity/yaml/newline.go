package yaml

import "strings"

// NewlineOf returns the ending of a text's first line, which new lines should have too.
func NewlineOf(text string) string {
	if line, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(line, "\r") {
		return "\r\n"
	}
	return "\n"
}

// WithNewline ends every line of a text in the same way.
func WithNewline(text, newline string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", newline)
}
