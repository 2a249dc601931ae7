package diff

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/prose"
)

const (
	ellipsis   = inspector.Ellipsis
	valueBytes = 240 // of one value in a line of text
	leadBytes  = 40  // of what two long values have in common
)

// Text lists changes under their files. With a limit above 0 it stays near that many bytes: each file gets
// a share, and what doesn't fit is counted. It reports whether everything fitted.
func Text(changes []Change, limit int) (text string, complete bool) {
	if len(changes) == 0 {
		return "No changes.\n", true
	}
	changes = inWords(changes)
	files := byFile(changes)
	if limit <= 0 {
		text, _ = list(files, len(changes), math.MaxInt)
		return text, true
	}
	for lines := min(len(changes), limit); ; lines = lines * 3 / 4 {
		text, shown := list(files, lines, limit)
		if shown == len(files) && lines == len(changes) {
			return text, true
		}
		if shown == len(files) || lines <= 1 {
			if rest := len(files) - shown; rest > 0 {
				text += ellipsis + " " + prose.Count(rest, "more file") + "\n"
			}
			return text + fmt.Sprintf("%s in %s in all.\n", prose.Count(len(changes), "change"), prose.Count(len(files), "file")), false
		}
	}
}

func byFile(changes []Change) (files [][]Change) {
	start := 0
	for i := range changes {
		if i+1 == len(changes) || changes[i+1].File != changes[i].File {
			files, start = append(files, changes[start:i+1]), i+1
		}
	}
	return files
}

// list writes up to so many changes of each file, for as many files as fit in limit.
func list(files [][]Change, lines, limit int) (_ string, shown int) {
	var text strings.Builder
	for _, changes := range files {
		start := text.Len()
		text.WriteString(changes[0].File)
		for i, change := range changes {
			switch {
			case i == lines:
				fmt.Fprintf(&text, "\n  %s %s", ellipsis, prose.Count(len(changes)-i, "more change"))
			case i == 0 && change.isOfFile():
				text.WriteString(" " + change.String())
			default:
				text.WriteString("\n  " + change.String())
			}
			if text.Len() > limit {
				return text.String()[:start], shown
			}
			if i == lines {
				break
			}
		}
		text.WriteByte('\n')
		shown++
	}
	return text.String(), shown
}

func (c Change) isOfFile() bool {
	return c.Object == "" && !c.nameless && c.Component == "" && c.Property == ""
}

var shortForm = strings.NewReplacer(eventCalls+".Array.data[", "[", ".Array.data[", "[")

// ShortPath writes a property's path as text has it: gears[0].
func ShortPath(property string) string { return shortForm.Replace(property) }

// String is the change on one line, without its file.
func (c Change) String() string {
	if c.nameless {
		c.Object += `""`
	}
	subject := c.Object
	switch {
	case c.subject != "":
		subject = c.subject
	case c.Kind == Moved && c.Component == "" && c.New != "":
		subject = strings.TrimPrefix(c.Object, c.New+"/")
	case c.Component != "":
		subject = strings.TrimPrefix(c.Object+"/"+c.Component, "/")
	}
	line := strings.TrimSpace(strings.TrimSpace(subject+" "+shortForm.Replace(c.Property)) + " " + c.predicate())
	if c.Note != "" {
		line += " (" + c.Note + ")"
	}
	if c.Values != "" {
		line += " with " + c.Values
	}
	return strings.ReplaceAll(line, "\n", `\n`)
}

func (c Change) predicate() string {
	common := 0
	for common < min(len(c.Old), len(c.New)) && c.Old[common] == c.New[common] {
		common++
	}
	from, to := literal(c.Old, common), literal(c.New, common)
	switch {
	case c.Kind == GUIDChanged:
		return "GUID " + from + " -> " + to
	case c.Kind == Renamed:
		return "renamed from " + from
	case c.Kind == Reordered:
		return "reordered: position " + from + " -> " + to
	case c.Kind == Moved:
		return c.movement()
	case c.Property == "":
		return string(c.Kind)
	case c.Kind == Added:
		return "added: " + to
	case c.Kind == Removed:
		return "removed: " + from
	case c.Kind == Overridden && c.Old == "":
		return "overridden: " + to
	case c.Kind == Reverted && c.New == "":
		return "reverted, was " + from
	case c.Kind == Changed:
		return from + " -> " + to
	}
	return from + " -> " + to + " (" + string(c.Kind) + ")"
}

func (c Change) movement() string {
	from := cmp.Or(c.Old, "the top level")
	switch {
	case c.isOfFile():
		return "moved from " + c.Old
	case c.Component != "":
		return "moved from " + cmp.Or(c.Old, "no object")
	case c.New == "":
		return "moved to the top level from " + from
	}
	return "moved under " + c.New + " from " + from
}

// literal writes a value for a line of text. Of a long one it keeps the part around the byte at focus.
func literal(value string, focus int) string {
	if len(value) > valueBytes {
		start := max(0, focus-leadBytes)
		end := min(len(value), start+valueBytes)
		part := strings.ToValidUTF8(value[start:end], "")
		if start > 0 {
			part = ellipsis + part
		}
		if end < len(value) {
			part += ellipsis
		}
		value = part
	}
	if value == "" || value != strings.TrimSpace(value) || !utf8.ValidString(value) || strings.ContainsFunc(value, unicode.IsControl) {
		return strconv.Quote(value)
	}
	return value
}
