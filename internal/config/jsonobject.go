package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
)

const (
	jsonString = `"(?:[^"\\\n]|\\.)*"`
	blanks     = " \t\r\n"
)

var (
	stringOrComment       = regexp.MustCompile(jsonString + `|//[^\n]*|(?s:/\*.*?\*/)`)
	stringOrTrailingComma = regexp.MustCompile(jsonString + `|,\s*[}\]]`)
)

func blankComments(text string) string {
	return stringOrComment.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '"' {
			return match
		}
		blank := []byte(match)
		for i, c := range blank {
			if c != '\n' { // so that errors name the right line
				blank[i] = ' '
			}
		}
		return string(blank)
	})
}

// plainJSON blanks the comments and trailing commas that VS Code allows. Every offset stays.
func plainJSON(text string) string {
	return stringOrTrailingComma.ReplaceAllStringFunc(blankComments(text), func(match string) string {
		if match[0] == '"' {
			return match
		}
		return " " + match[1:]
	})
}

// object is where a JSON object stands in a text, so that one member can change and no other byte.
type object struct {
	open, close int // the offsets of its braces
	members     []member
}

type member struct {
	key        string
	value      json.RawMessage
	start, end int // from its key to the end of its value
}

// objectAt takes valid JSON that has an opening brace at the offset.
func objectAt(text string, open int) object {
	o := object{open: open}
	decoder := json.NewDecoder(strings.NewReader(text[open:]))
	next := func(char byte) int {
		offset := open + int(decoder.InputOffset())
		return offset + strings.IndexByte(text[offset:], char)
	}
	for _, err := decoder.Token(); err == nil && decoder.More(); {
		m := member{start: next('"')}
		token, _ := decoder.Token()
		m.key, _ = token.(string)
		err = decoder.Decode(&m.value)
		m.end = open + int(decoder.InputOffset())
		o.members = append(o.members, m)
	}
	o.close = next('}')
	return o
}

// with returns text with one more member, indented by unit for each level.
func (o object) with(text, key string, value any, unit string) string {
	outer := indentAt(text, o.open)
	var added bytes.Buffer
	encoder := json.NewEncoder(&added)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(outer, cmp.Or(unit, "  "))
	_ = encoder.Encode(map[string]any{key: value}) // callers give only text
	lines := strings.TrimRight(strings.TrimSuffix(added.String()[1:], "}\n"), " \t\n")
	if len(o.members) == 0 {
		return strings.TrimRight(text[:o.close], " \t\n") + lines + "\n" + outer + text[o.close:]
	}
	end := o.members[len(o.members)-1].end
	rest, _, _ := strings.Cut(blankComments(text)[end:], "\n")
	lineEnd := end + len(rest) // a comment there is about the member before
	switch strings.TrimSpace(rest) {
	case "":
		return text[:end] + "," + text[end:lineEnd] + lines + text[lineEnd:]
	case ",":
		return text[:lineEnd] + lines + "," + text[lineEnd:]
	}
	return text[:end] + "," + lines + text[end:]
}

// without returns text with a member and its comma taken out. The comments around it stay.
func (o object) without(text string, i int) string {
	m, bare := o.members[i], blankComments(text)
	if strings.Trim(text[o.open+1:m.start]+text[m.end:o.close], blanks+",") == "" {
		return text[:o.open+1] + text[o.close:]
	}
	before, after := text[:m.start], text[m.end:]
	if comma := len(bare) - len(strings.TrimLeft(bare[m.end:], blanks)); bare[comma] == ',' {
		after = text[m.end:comma] + text[comma+1:]
	} else if i > 0 {
		comma = strings.LastIndexByte(bare[:m.start], ',')
		before = text[:comma] + text[comma+1:m.start]
	}
	if before = strings.TrimRight(before, " \t"); strings.HasPrefix(after, "\n") { // it had its lines to itself
		before = strings.TrimSuffix(before, "\n")
	}
	return before + after
}

// indentAt returns the blanks that start the line of an offset.
func indentAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
