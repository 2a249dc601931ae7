package style

import (
	"fmt"
	"strconv"
	"strings"
)

// Diff colours a unified diff and numbers its lines, or colours the semantic diff of a scene.
// A line that is wider than width holds several rows.
func (t Theme) Diff(diff string, width int) (lines []string) {
	source := strings.Split(Safe(strings.TrimRight(diff, "\n")), "\n")
	digits := 1
	for _, line := range source {
		if h, ok := parseHunk(line); ok {
			digits = max(digits, len(strconv.Itoa(max(h.old.end, h.new.end)-1)))
		}
	}
	var h hunk
	named, hunks := true, 0 // whoever shows the diff names its first file
	for _, line := range source {
		next, startsHunk := parseHunk(line)
		switch {
		case startsHunk:
			if h, hunks = next, hunks+1; hunks > 1 {
				lines = append(lines, t.Paint(Dim, strings.Repeat(" ", digits+1)+"..."))
			}
		case h.holds(line):
			lines = append(lines, t.numbered(&h, line, digits, width))
		case strings.HasPrefix(line, `\ `): // "No newline at end of file"
			lines = append(lines, t.Paint(Dim, line))
		case strings.HasPrefix(line, "diff --git"):
			lines, named = append(lines, t.Paint(Bold, line)), true
		case strings.HasPrefix(line, "+++ "):
			if !named {
				lines = append(lines, t.Paint(Bold, line[len("+++ "):]))
			}
			named, hunks = false, 0
		case !strings.HasPrefix(line, "--- ") && !strings.HasPrefix(line, "index "):
			lines = append(lines, t.semantic(line, width))
		}
	}
	return lines
}

func (t Theme) semantic(line string, width int) string {
	text := strings.TrimLeft(line, " ")
	indent := line[:min(len(line)-len(text), width/2)]
	var paint Style
	switch before, after, isChange := strings.Cut(text, " -> "); {
	case strings.Contains(line, " added"):
		paint = Green
	case strings.Contains(line, " removed"):
		paint = Red
	case isChange:
		text = before + " -> " + t.Paint(Green, after)
	}
	rows := Hang(indent, text, width)
	for i, row := range rows {
		rows[i] = t.Paint(paint, row)
	}
	return strings.Join(rows, "\n")
}

// numbered gives a removed line its number before the change, and any other its number after.
func (t Theme) numbered(h *hunk, line string, digits, width int) string {
	number, paint := h.new.next, Style("")
	switch line[0] {
	case '-':
		number, paint = h.old.next, Red
		h.old.next++
	case '+':
		paint = Green
		h.new.next++
	default:
		h.old.next++
		h.new.next++
	}
	rows := Rows(line[1:], width-digits-2)
	for i, row := range rows {
		if i == 0 {
			rows[i] = t.Paint(Dim, fmt.Sprintf("%*d ", digits, number)) + t.Paint(paint, line[:1]+row)
		} else {
			rows[i] = strings.Repeat(" ", digits+2) + t.Paint(paint, row)
		}
	}
	return strings.Join(rows, "\n")
}

// hunk is the lines of each version that are still to come.
type hunk struct{ old, new lineRange }

type lineRange struct{ next, end int }

func (h hunk) holds(line string) bool {
	return (h.old.next < h.old.end || h.new.next < h.new.end) && strings.IndexAny(line, "+- ") == 0
}

// parseHunk reads a header such as "@@ -3,2 +3 @@".
func parseHunk(line string) (hunk, bool) {
	rest, ok := strings.CutPrefix(line, "@@ -")
	if !ok {
		return hunk{}, false
	}
	ranges, _, _ := strings.Cut(rest, " @@")
	before, after, ok := strings.Cut(ranges, " +")
	return hunk{parseRange(before), parseRange(after)}, ok
}

func parseRange(text string) lineRange {
	first, count := 0, 1
	_, _ = fmt.Sscanf(text, "%d,%d", &first, &count) // a count of one may be left out
	return lineRange{first, first + count}
}
