package markdown

import (
	"slices"
	"strings"

	"cc4u/internal/ui/style"
)

const columnGap = 2

// endTable draws the table that has just ended, narrowing its widest columns until it fits.
func (s *Stream) endTable() (rows []string) {
	var cells [][]string
	var widths []int
	for _, line := range s.table {
		if strings.Trim(line, "|-: ") == "" {
			continue
		}
		line = strings.ReplaceAll(strings.Trim(strings.TrimSpace(line), "|"), `\|`, "\x00")
		row := strings.Split(line, "|")
		widths = append(widths, make([]int, max(0, len(row)-len(widths)))...)
		for i := range row {
			if row[i] = s.inline(strings.ReplaceAll(strings.TrimSpace(row[i]), "\x00", "|")); len(cells) == 0 {
				row[i] = s.Theme.Paint(style.Bold, row[i])
			}
			widths[i] = max(widths[i], min(style.Width(row[i]), s.Width))
		}
		cells = append(cells, row)
	}
	s.table = nil
	const narrowest = 8
	total := columnGap * (len(widths) - 1)
	for _, width := range widths {
		total += width
	}
	for ; total > s.Width && slices.Max(widths) > narrowest; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	for _, row := range cells {
		for _, line := range sideBySide(row, widths) {
			rows = append(rows, style.Rows(line, s.Width)...)
		}
	}
	return rows
}

func sideBySide(cells []string, widths []int) (lines []string) {
	left := 0
	for i, cell := range cells {
		for n, part := range style.Hang("", cell, widths[i]) {
			if n == len(lines) {
				lines = append(lines, "")
			}
			lines[n] += strings.Repeat(" ", max(0, left-style.Width(lines[n]))) + part
		}
		left += widths[i] + columnGap
	}
	return lines
}
