package tui

import (
	"path/filepath"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"cc4u/internal/ui/style"
)

// longTurn is how long a user may be taken to watch a turn, in a terminal that doesn't say whether it has the focus.
const longTurn = 15 * time.Second

// attention is what calls back a user who has gone to the Editor.
type attention struct {
	bell    bool // is to ring
	blurred bool // the terminal has said that another window has the focus
}

func (a *attention) ring() tea.Cmd {
	if !a.bell {
		return nil
	}
	a.bell = false
	return tea.Raw("\a")
}

// title starts with the state, since a tab shows only the start.
func (m *model) title() string {
	state := "Ready"
	switch {
	case slices.ContainsFunc(m.dialogs, func(d *dialog) bool { return !d.isList() }):
		state = "Waiting for you"
	case m.turn != nil:
		state = "Working"
	}
	return state + " - " + style.Line(filepath.Base(m.status.Root)) + " - cc4u"
}
