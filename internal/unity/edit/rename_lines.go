package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/yaml"
)

// CodeLine is a line of C# that has the old name, and that a rename has left alone since it can't be sure of it.
type CodeLine struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
	Why  string `json:"why"`
}

// listLine leaves a line of a script to the caller.
func (r *renaming) listLine(path string, line int, why string) {
	r.lines = append(r.lines, CodeLine{File: path, Line: line, Why: why})
}

// renameLiteral puts another text in place of a string that is sure to mean what is being renamed.
// It lists the line if that doesn't spell the text plainly, and just once.
func (r *renaming) renameLiteral(l model.Literal, text string) {
	start, line := lineOf(r.text(l.File).text, l.Line)
	old := `"` + l.Text + `"`
	if l.Prefix || strings.Count(line, old) != 1 || strings.ContainsAny(text, "\"\\{}\n") {
		r.listLine(l.File, l.Line, fmt.Sprintf("%q must become %q", l.Text, text))
		return
	}
	start += strings.Index(line, old)
	r.splice(l.File, patch.Splice{Span: yaml.Span{Start: start, End: start + len(old)}, Text: `"` + text + `"`})
}

// lineOf returns a line without its end, and its offset.
func lineOf(text string, number int) (start int, line string) {
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return start, strings.TrimSuffix(line, "\n")
		}
		start += len(line)
	}
	return start, ""
}

// changedLines tells of each line of a script that the splices change. It moves the listed lines down past any new ones.
func (r *renaming) changedLines(path string, t *renamedText) (changes []diff.Change) {
	compact := func(line string) string { return strings.Join(strings.Fields(line), " ") }
	number, start := 0, 0
	for line := range strings.Lines(t.text + "\n") {
		var own []patch.Splice
		for _, s := range t.splices {
			if start <= s.Start && s.Start < start+len(line) {
				own = append(own, patch.Splice{Span: yaml.Span{Start: s.Start - start, End: min(s.End-start, len(line))}, Text: s.Text})
			}
		}
		number, start = number+1, start+len(line)
		if len(own) == 0 {
			continue
		}
		now, _ := patch.Spliced(line, own) // they have been applied to the whole text
		changes = append(changes, diff.Change{
			File: path, Kind: diff.Changed, Property: "line " + strconv.Itoa(number), Old: compact(line), New: compact(now),
		})
		added := strings.Count(now, "\n") - strings.Count(line, "\n")
		for i, listed := range r.lines {
			if listed.File == path && listed.Line >= number {
				r.lines[i].Line += added
			}
		}
		number += added
	}
	return changes
}

// codeLines returns the listed lines as they will stand, each once.
func (b *batch) codeLines(after *model.Snapshot) []CodeLine {
	byPlace := func(a, b CodeLine) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) }
	lines := slices.SortedStableFunc(slices.Values(b.renames.lines), byPlace)
	lines = slices.CompactFunc(lines, func(a, b CodeLine) bool { return byPlace(a, b) == 0 })
	final := renaming{batch: &batch{snapshot: after}, texts: map[string]*renamedText{}}
	for i, l := range lines {
		_, text := lineOf(final.text(l.File).text, l.Line)
		lines[i].Text = strings.TrimSpace(text)
	}
	return lines
}

// LinesText lists at most so many of the Lines, under their reasons. It is empty if there are none.
func (r Result) LinesText(most int) string {
	const longest = 160 // runes of a line
	if len(r.Lines) == 0 {
		return ""
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s of C# may still need changing.\n", prose.Count(len(r.Lines), "line"))
	lines := slices.SortedStableFunc(slices.Values(r.Lines), func(a, b CodeLine) int { return cmp.Compare(a.Why, b.Why) })
	for i, l := range lines {
		if i == most {
			fmt.Fprintf(&text, "… and %d more; grep for the old name\n", len(lines)-most)
			break
		}
		if i == 0 || l.Why != lines[i-1].Why {
			text.WriteString(l.Why + ":\n")
		}
		fmt.Fprintf(&text, "  %s:%d: %.*s\n", l.File, l.Line, longest, l.Text)
	}
	return text.String()
}
