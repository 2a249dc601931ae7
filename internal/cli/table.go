package cli

import (
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"cc4u/internal/ui/termtext"
)

// printTable lines up columns, and makes each cell one line that is safe for a terminal.
// text/tabwriter won't do: it counts a Chinese character as one cell, and it takes two.
func printTable(w io.Writer, rows [][]string) error {
	var widths []int
	for _, row := range rows {
		for i, text := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], displayWidth(tableCell(text)))
		}
	}
	var table strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for i, text := range row {
			cell := tableCell(text)
			line.WriteString(cell + strings.Repeat(" ", widths[i]-displayWidth(cell)+2))
		}
		table.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	_, err := io.WriteString(w, table.String())
	return err
}

func tableCell(text string) string { return termtext.Escape(strings.Join(strings.Fields(text), " ")) }

func displayWidth(text string) (cells int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf): // drawn on the character before, or not at all
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}
