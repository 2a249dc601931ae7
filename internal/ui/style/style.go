// Package style colours and fits text for a terminal.
package style

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"cc4u/internal/ui/termtext"
)

// Style is a way to draw text. The colours are the terminal's own, so they suit its theme, light or dark.
type Style string

// The styles. Yellow and blue are left out: each is unreadable on one kind of background.
const (
	Bold    Style = "1"
	Dim     Style = "2"
	Italic  Style = "3"
	Red     Style = "31"
	Green   Style = "32"
	Magenta Style = "35"
	Cyan    Style = "36"
)

// Theme paints text.
type Theme struct{ NoColor bool }

// Paint draws text, which must already be safe, in a style, or plainly for "".
func (t Theme) Paint(s Style, text string) string {
	if isColor := len(s) == 2; text == "" || s == "" || (isColor && t.NoColor) {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[m"
}

// Safe spells out what a terminal would obey. Tabs become spaces, since their width can't be known.
func Safe(text string) string { return strings.ReplaceAll(termtext.Escape(text), "\t", "    ") }

// Line is Safe for what must take one row.
func Line(text string) string { return Safe(strings.Join(strings.Fields(text), " ")) }

// Width counts terminal cells: a Chinese character takes two.
func Width(text string) int { return ansi.StringWidth(text) }

// Fit cuts a line to a width. Its dots are ASCII, because an ellipsis is two cells wide in Chinese fonts.
func Fit(line string, width int) string { return ansi.Truncate(line, max(width, 4), "...") }

// Rows breaks a line wherever it reaches the width, as the terminal would.
func Rows(line string, width int) []string {
	return strings.Split(ansi.Hardwrap(line, max(width, 2), true), "\n")
}

// Hang wraps text at spaces after a prefix, and indents the further rows as far.
func Hang(prefix, text string, width int) []string {
	indent := Width(prefix)
	rows := strings.Split(ansi.Wrap(text, max(width-indent, 8), ""), "\n")
	for i := range rows {
		rows[i] = prefix + rows[i]
		prefix = strings.Repeat(" ", indent)
	}
	return rows
}
