package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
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

// printJSON writes value to standard output, indented.
func printJSON(value any) error {
	var encoded, safe strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// The encoder lets through some characters that a terminal obeys, and termtext's \x9b is not JSON.
	for _, r := range encoded.String() {
		if r < 0x7f || termtext.Escape(string(r)) == string(r) {
			safe.WriteRune(r)
		} else {
			fmt.Fprintf(&safe, `\u%04x`, r)
		}
	}
	_, err := os.Stdout.WriteString(safe.String())
	return err
}

func printLine(format string, args ...any) error {
	_, err := fmt.Println(termtext.Escape(fmt.Sprintf(format, args...)))
	return err
}

// printWarning reports what a listing had to do without.
func printWarning(err error) { fmt.Fprintln(os.Stderr, "warning:", termtext.Escape(err.Error())) }
