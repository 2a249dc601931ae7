package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"cc4u/internal/ui/style"
)

// scrollback holds finished rows until they are printed above the live part.
type scrollback struct {
	rows      []string
	printing  bool // commands run side by side, so only one print may be under way
	lastBlank bool
	prints    int
}

// print queues lines that are already safe. Blank ones don't pile up.
func (m *model) print(lines ...string) {
	for _, line := range lines {
		if line == "" && m.scrollback.lastBlank {
			continue
		}
		m.scrollback.lastBlank = line == ""
		m.scrollback.rows = append(m.scrollback.rows, style.Rows(line, m.width-1)...)
	}
}

// say prints any text in a style, or plainly for "".
func (m *model) say(paint style.Style, text string) {
	for line := range strings.SplitSeq(style.Safe(strings.TrimRight(text, "\n")), "\n") {
		for _, row := range style.Hang("", line, m.width-1) {
			m.print(m.theme.Paint(paint, row))
		}
	}
}

func (m *model) complain(err error) {
	if err != nil {
		m.say(style.Red, err.Error())
	}
}

// flush prints the next rows. Bubble Tea loses its place if they and the live part don't fit the screen together,
// and the live part may grow before they are printed.
func (m *model) flush() tea.Cmd {
	s := &m.scrollback
	switch {
	case s.printing || m.width == 0:
		return nil
	case len(s.rows) == 0 && m.quitting && m.turn == nil:
		return tea.Quit
	case len(s.rows) == 0:
		return nil
	}
	count := min(len(s.rows), m.height-m.liveHeight())
	text := strings.Join(s.rows[:count], "\n") + "\x1b[m" // never empty, which would print nothing
	s.rows, s.printing = s.rows[count:], true
	return tea.Sequence(tea.Println(text), func() tea.Msg {
		return doMsg(func() tea.Cmd {
			s.printing = false
			s.prints++
			return nil
		})
	})
}

// liveHeight is the most rows that the live part may take.
func (m *model) liveHeight() int { return m.height * 3 / 4 }
