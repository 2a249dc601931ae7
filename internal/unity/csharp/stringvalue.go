package csharp

import (
	"strconv"
	"strings"
)

// StringValue decodes a string literal. An interpolated one with a hole is not whole, and gives what stands before that.
func StringValue(literal string) (text string, whole, ok bool) {
	quoted := strings.TrimLeft(literal, "$@")
	prefix := literal[:len(literal)-len(quoted)]
	if len(quoted) < 2 || quoted[0] != '"' || quoted[len(quoted)-1] != '"' {
		return "", false, false
	}
	text, hasHole := quoted[1:len(quoted)-1], false
	if strings.Contains(prefix, "$") {
		text, _, hasHole = strings.Cut(text, "{")
	}
	if strings.Contains(prefix, "@") {
		return strings.ReplaceAll(text, `""`, `"`), !hasHole, !strings.ContainsAny(text, "\r\n") // a line's end depends on the checkout
	}
	// Go's escapes are C#'s, but for \x and \0.
	unquoted, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `\'`, "'") + `"`)
	return unquoted, !hasHole, err == nil && !strings.Contains(text, `\x`) && !strings.Contains(text, `\0`)
}
