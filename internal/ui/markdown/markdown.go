// Package markdown draws a model's Markdown as it streams in.
//
// It works a line at a time, so that a finished line never has to be drawn again,
// and can go to the terminal's scrollback at once.
package markdown

import (
	"regexp"
	"strings"
	"sync"

	"cc4u/internal/ui/style"
)

// Stream is one message on its way. Set Theme and Width, which may change between writes.
type Stream struct {
	Theme style.Theme
	Width int

	partial string
	fence   string // that opened the current code block
	code    highlighter
	table   []string // its columns can't be sized before its last row
}

// Write takes more text, and returns the rows that are now final.
func (s *Stream) Write(text string) (rows []string) {
	s.partial += text
	for strings.Contains(text, "\n") {
		line, rest, _ := strings.Cut(s.partial, "\n")
		rows = append(rows, s.line(strings.TrimSuffix(line, "\r"))...)
		s.partial, text = rest, rest
	}
	return rows
}

// Close returns the last rows, and readies the stream for another message.
func (s *Stream) Close() (rows []string) {
	if s.partial != "" {
		rows = s.line(s.partial)
	}
	rows = append(rows, s.endTable()...)
	*s = Stream{Theme: s.Theme, Width: s.Width}
	return rows
}

// Pending draws the end of what is not final yet, in at most so many rows.
func (s *Stream) Pending(height int) []string {
	preview := *s
	preview.table = append([]string{}, s.table[max(0, len(s.table)-height):]...)
	if most := 4 * height * s.Width; len(s.partial) > most {
		preview.partial = strings.ToValidUTF8(s.partial[len(s.partial)-most:], "")
	}
	rows := preview.Close()
	return rows[max(0, len(rows)-height):]
}

type patterns struct{ fence, heading, item, rule, inline *regexp.Regexp }

var syntax = sync.OnceValue(func() patterns {
	return patterns{
		fence:   regexp.MustCompile("^\\s*(```+|~~~+)\\s*([^`\\s]*)[^`]*$"),
		heading: regexp.MustCompile(`^#{1,6} +(.*)`),
		item:    regexp.MustCompile(`^( *)([-*+]|\d{1,3}[.)]) +(.*)`),
		rule:    regexp.MustCompile(`^(---+|\*\*\*+|___+)\s*$`),
		inline:  regexp.MustCompile("`([^`]+)`" + `|\*\*(\S(?:.*?\S)??)\*\*|\B\*([^*\s](?:[^*]*[^*\s])?)\*\B|\[([^\]]+)\]\((\S+?)\)`),
	}
})

func (s *Stream) line(line string) []string {
	line = style.Safe(line)
	fence := syntax().fence.FindStringSubmatch(line)
	switch {
	case s.fence != "" && fence != nil && strings.HasPrefix(fence[1], s.fence) && fence[2] == "":
		s.fence = ""
		return []string{""}
	case s.fence != "":
		return style.Rows("  "+s.code.line(s.Theme, line), s.Width)
	case strings.HasPrefix(strings.TrimSpace(line), "|"):
		s.table = append(s.table, line)
		return nil
	}
	rows := s.endTable()
	if fence != nil {
		s.fence, s.code = fence[1], newHighlighter(fence[2])
		return rows
	}
	return append(rows, s.prose(line)...)
}

func (s *Stream) prose(line string) []string {
	if heading := syntax().heading.FindStringSubmatch(line); heading != nil {
		return style.Hang("", s.Theme.Paint(style.Bold, strings.NewReplacer("**", "", "`", "").Replace(heading[1])), s.Width)
	}
	if syntax().rule.MatchString(line) {
		return []string{s.Theme.Paint(style.Dim, strings.Repeat("-", min(s.Width, 40)))}
	}
	if item := syntax().item.FindStringSubmatch(line); item != nil {
		return style.Hang(item[1]+strings.NewReplacer("*", "-", "+", "-").Replace(item[2])+" ", s.inline(item[3]), s.Width)
	}
	if quote, ok := strings.CutPrefix(line, ">"); ok {
		return style.Hang(s.Theme.Paint(style.Dim, "| "), s.inline(strings.TrimSpace(quote)), s.Width)
	}
	return style.Hang("", s.inline(line), s.Width)
}

// inline leaves underscores alone: in this trade they are parts of names.
func (s *Stream) inline(text string) string {
	pattern := syntax().inline
	var out strings.Builder
	pos := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return text[max(at[2*n], 0):max(at[2*n+1], 0)] }
		out.WriteString(text[pos:at[0]])
		switch pos = at[1]; {
		case group(1) != "" && s.Theme.NoColor:
			out.WriteString(group(0))
		case group(1) != "":
			out.WriteString(s.Theme.Paint(style.Cyan, group(1)))
		case group(2) != "":
			out.WriteString(s.Theme.Paint(style.Bold, s.inline(group(2))))
		case group(3) != "":
			out.WriteString(s.Theme.Paint(style.Italic, group(3)))
		default:
			out.WriteString(s.inline(group(4)) + s.Theme.Paint(style.Dim, " ("+group(5)+")"))
		}
	}
	return out.String() + text[pos:]
}
