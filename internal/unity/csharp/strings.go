package csharp

import "strings"

// String is a string literal, wherever it stands.
type String struct {
	Text       string
	Prefix     bool   // the running program appends more
	AppendedTo string // the name that it follows in a sum, an argument list or an interpolated string, such as dataPath
	Line       int
}

// Strings returns a script's string literals. Those that start with a hole are taken from its end.
func Strings(src []byte, wanted func(String) bool) (found []String) {
	tokens := tokenBuffers.Get().(*[]token)
	defer tokenBuffers.Put(tokens)
	*tokens = appendTokens((*tokens)[:0], decode(src), nil)
	s := argumentSearch{tokens: *tokens}
	for i, t := range s.tokens {
		if !strings.HasSuffix(t.text, `"`) {
			continue
		}
		literal, appendedTo := t.text, ""
		if rest, startsWithHole := strings.CutPrefix(literal, `$"{`); startsWithHole {
			hole, tail, _ := strings.Cut(rest, "}")
			literal, appendedTo = `$"`+tail, hole[strings.LastIndexByte(hole, '.')+1:]
		} else if s.text(i-1) == "+" || s.text(i-1) == "," {
			appendedTo = s.text(i - 2)
		}
		text, whole, ok := StringValue(literal)
		if str := (String{text, !whole || s.text(i+1) == "+", appendedTo, int(t.line)}); ok && wanted(str) {
			str.Text, str.AppendedTo = strings.Clone(text), strings.Clone(appendedTo) // so that the script's text can be freed
			found = append(found, str)
		}
	}
	return found
}
