package patch

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

const lineWidth = 80

// writer writes values as Unity does, so that the Editor's next save changes nothing.
type writer struct {
	style
	out    strings.Builder
	column int
}

func (w *writer) write(text string) {
	w.out.WriteString(text)
	w.column += len(text)
}

func (w *writer) line(indent int) {
	w.out.WriteString(w.newline)
	w.column = 0
	w.write(strings.Repeat(" ", indent))
}

// entry writes "key: value" for a key that stands at indent.
func (w *writer) entry(v *scene.Value, indent int) {
	switch key := v.Key; {
	case yaml.NeedsEscape(key):
		w.write(`"` + yaml.Escape(key) + `":`)
	case strings.Contains(key, "[") || strings.Contains(key, ": ") || strings.HasPrefix(key, "'"):
		w.write("'" + strings.ReplaceAll(key, "'", "''") + "':")
	default:
		w.write(key + ":")
	}
	w.afterColon(v, indent)
}

func (w *writer) afterColon(v *scene.Value, indent int) {
	switch {
	case isInline(v):
		w.write(" ")
		w.inline(v, indent+2)
	case v.Kind == scene.Array: // Unity doesn't indent a list
		for _, item := range v.Children {
			w.line(indent)
			w.item(item, indent)
		}
	default:
		for _, field := range v.Children {
			w.line(indent + 2)
			w.entry(field, indent+2)
		}
	}
}

// item writes "- value" for a dash that stands at indent.
func (w *writer) item(v *scene.Value, indent int) {
	w.write("- ")
	if isInline(v) {
		w.inline(v, indent+2)
		return
	}
	for i, child := range v.Children {
		if i > 0 {
			w.line(indent + 2)
		}
		if v.Kind == scene.Array {
			w.item(child, indent+2)
		} else {
			w.entry(child, indent+2)
		}
	}
}

// isInline is true of all but lists and structs. Vectors, colours and type names are the structs that Unity writes in braces.
func isInline(v *scene.Value) bool {
	if len(v.Children) == 0 {
		return true
	}
	if v.Kind != scene.Struct || v.Block || len(v.Children) > 4 {
		return false
	}
	keys, hasText := "", false
	for _, part := range v.Children {
		keys, hasText = keys+part.Key+" ", hasText || !number().MatchString(part.Text)
	}
	return keys == "class ns asm " || keys == "instanceID " || (!hasText && slices.Contains([]string{"x y ", "x y z ", "x y z w ", "r g b a "}, keys))
}

var number = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(-?(\d+(\.\d+)?([eE][-+]?\d+)?|Infinity)|NaN)$`) })

// inline writes a value that starts on the current line, and goes on at indent if it is long.
func (w *writer) inline(v *scene.Value, indent int) {
	switch v.Kind {
	case scene.Text:
		w.scalar(v.Text, indent)
	case scene.Array:
		w.write("[]")
	case scene.Reference:
		w.flow(refFields(v.Ref), indent)
	default:
		w.flow(v.Children, indent)
	}
}

func refFields(ref yaml.Ref) []*scene.Value {
	fields := []*scene.Value{{Key: "fileID", Text: strconv.FormatInt(ref.ID, 10)}}
	if ref.GUID != "" {
		fields = append(fields, &scene.Value{Key: "guid", Text: ref.GUID}, &scene.Value{Key: "type", Text: strconv.Itoa(ref.Type)})
	}
	return fields
}

func (w *writer) flow(fields []*scene.Value, indent int) {
	w.write("{")
	for i, field := range fields {
		if i > 0 {
			if w.write(","); w.column > lineWidth && w.wrapsFlow() {
				w.line(indent)
			} else {
				w.write(" ")
			}
		}
		w.write(field.Key + ": ")
		w.inline(field, indent)
	}
	w.write("}")
}

func (w *writer) scalar(text string, indent int) {
	switch {
	case yaml.NeedsEscape(text), strings.Contains(text, " \n"), strings.Contains(text, "\n "):
		w.write(`"`)
		w.wrapped(yaml.Escape(text), indent, true)
		w.write(`"`)
	case w.needsQuotes(text):
		w.write("'")
		w.wrapped(strings.ReplaceAll(text, "'", "''"), indent, false)
		w.write("'")
	default:
		w.wrapped(text, indent, false)
	}
}

func (w *writer) needsQuotes(text string) bool {
	if text == "" {
		return false
	}
	first, last := text[0], text[len(text)-1]
	return strings.IndexByte("#,[]{}&*!|>'\"%@`: ", first) >= 0 ||
		((first == '-' || first == '?') && (len(text) == 1 || text[1] == ' ')) ||
		last == ' ' || last == ':' || (last == ']' && w.quotesIndexes()) ||
		strings.Contains(text, ": ") || strings.Contains(text, "\n")
}

// wrapped breaks a long text at single spaces. A line break of its own is written twice, as one would fold into a space.
func (w *writer) wrapped(text string, indent int, doubleQuoted bool) {
	for i := range len(text) {
		inner := i > 0 && i < len(text)-1
		switch c := text[i]; {
		case c == '\n':
			column := w.column
			if i == 0 || text[i-1] != '\n' {
				w.line(0)
			}
			if i < len(text)-1 && text[i+1] != '\n' {
				w.line(indent)
			} else {
				w.line(0)
			}
			w.column += column + 1 // Unity goes on counting
		case c == ' ' && inner && w.column >= lineWidth && text[i-1] != ' ' && (doubleQuoted || text[i+1] != ' '):
			if w.line(indent); text[i+1] == ' ' {
				w.write(`\`)
			}
		default:
			w.write(text[i : i+1])
		}
	}
}
