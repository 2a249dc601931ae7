package yaml

import "strings"

// Text returns a scalar as the user typed it: unquoted, unwrapped and unescaped.
func (n Node) Text() string {
	raw := n.Raw()
	switch {
	case raw == "" || n.Kind() != Scalar:
		return ""
	case isQuote(raw[0]):
		return unquote(raw)
	case raw[0] == '|':
		if header, body, ok := strings.Cut(raw, "\n"); ok && isLiteralHeader(strings.TrimSpace(header)) {
			return unindent(body)
		}
	}
	return unwrap(raw)
}

// Unquote is Text for a scalar that was cut out of a file, and is no block. It is "" if a quote isn't closed.
func Unquote(raw string) string {
	switch {
	case raw == "" || !isQuote(raw[0]):
		return unwrap(raw)
	case len(raw) > 1 && raw[len(raw)-1] == raw[0]:
		return unquote(raw)
	}
	return ""
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func unquote(quoted string) string {
	inner := quoted[1 : len(quoted)-1]
	if quoted[0] == '"' {
		return unescape(inner)
	}
	return strings.ReplaceAll(unwrap(inner), "''", "'")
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
