package show

import (
	"strconv"
	"strings"
	"unicode"
)

const (
	// PageSize bounds an answer, in bytes.
	PageSize   = 8000
	footerRoom = 400
	bodyRoom   = PageSize - footerRoom

	maxLineChars = 1500 // so that a line of four-byte characters still fits a page
	maxTextChars = 300
	maxIndent    = 40
)

// page keeps the lines from an offset on, until it is full.
type page struct {
	skip      int
	unlimited bool

	text  strings.Builder
	lines int
	next  int // the first line that didn't fit, or 0
}

func (p *page) full() bool { return p.next > 0 }

func (p *page) room() int { return bodyRoom - p.text.Len() }

func (p *page) add(indent int, line string) {
	if p.lines++; p.lines <= p.skip || p.full() {
		return
	}
	if !p.unlimited {
		line = shorten(line, maxLineChars)
	}
	line = strings.Repeat("  ", min(indent, maxIndent)) + printable(line) + "\n"
	if !p.unlimited && len(line) > p.room() && p.text.Len() > 0 {
		p.next = p.lines
		return
	}
	p.text.WriteString(line)
}

func shorten(text string, chars int) string {
	for i := range text {
		if chars--; chars < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// printable keeps a name with a line break in it on its line, and lets a page's size be what is printed.
func printable(line string) string {
	var out strings.Builder
	for _, r := range line {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
