package tui

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"cc4u/internal/ui/style"
)

// holdTime is how long the keyboard must rest before a question that the user did not call up takes an answer.
const holdTime = 500 * time.Millisecond

// letterTime is how long a letter that grants something must stand alone in the input, since it may begin a word.
const letterTime = 400 * time.Millisecond

// dialog is a question below the input: choices with a key each, or a list to pick from.
type dialog struct {
	question string
	choices  []choice
	selected int
	onText   func(text string) tea.Cmd // takes a typed answer, if the question has one
	onEscape func() tea.Cmd
	onShow   func()
	grants   []string // the keys that wait for letterTime

	held      bool // keys may be on their way that were meant for a message, so it is hidden and takes none
	releasing bool
}

type choice struct {
	key, label string
	do         func() tea.Cmd
}

func (d *dialog) isList() bool { return len(d.choices) > 0 && d.choices[0].key == "" }

func (m *model) push(d *dialog) {
	if m.dialogs = append(m.dialogs, d); len(m.dialogs) == 1 && d.onShow != nil {
		d.onShow()
	}
}

// shown returns the dialog that takes keys, or nil.
func (m *model) shown() *dialog {
	if len(m.dialogs) == 0 || m.dialogs[0].held {
		return nil
	}
	return m.dialogs[0]
}

// release shows a held dialog once all that it is about is printed, the input is empty and the keyboard rests.
func (m *model) release() tea.Cmd {
	if len(m.dialogs) == 0 || m.scrollback.printing || m.input.Value() != "" {
		return nil
	}
	d, keystrokes := m.dialogs[0], m.keystrokes
	if !d.held || d.releasing {
		return nil
	}
	d.releasing = true
	return after(holdTime, func() tea.Cmd {
		d.releasing, d.held = false, m.keystrokes != keystrokes
		return nil
	})
}

// answer closes the dialog that is shown, and does what was chosen, which may open another in its place.
func (m *model) answer(do func() tea.Cmd) (cmd tea.Cmd) {
	waiting := m.dialogs[1:]
	if m.dialogs = nil; do != nil {
		cmd = do()
	}
	for _, d := range waiting {
		m.push(d)
	}
	return tea.Batch(cmd, m.wake())
}

// matching returns the entries of a list that hold what is typed.
func (m *model) matching(d *dialog) []choice {
	typed := strings.ToLower(strings.TrimSpace(m.input.Value()))
	return slices.DeleteFunc(slices.Clone(d.choices), func(c choice) bool { return !strings.Contains(strings.ToLower(c.label), typed) })
}

// dialogKey reports whether the key was the dialog's. A letter is only while nothing is typed,
// and a capital never: those belong to a sentence.
func (m *model) dialogKey(d *dialog, key string) (tea.Cmd, bool) {
	typed := m.input.Value()
	switch choices := m.matching(d); {
	case key == "esc" || key == "ctrl+c":
		if d.isList() {
			m.input.Reset()
		}
		return m.answer(d.onEscape), true
	case d.isList() && (key == "up" || key == "down"):
		d.selected = step(d.selected, key, len(choices))
		return nil, true
	case d.isList() && key == "enter" && len(choices) > 0:
		m.input.Reset()
		return m.answer(choices[min(d.selected, len(choices)-1)].do), true
	case key == "enter" && m.typedGrant(d) != nil:
		return m.grant(d), true
	case key == "enter" && d.onText != nil && (typed != "" || len(d.choices) == 0):
		text := m.take()
		return m.answer(func() tea.Cmd { return d.onText(text) }), true
	case key == "enter":
		return nil, true
	}
	switch c := d.choiceOf(key); {
	case c == nil || typed != "":
		return nil, false
	case slices.Contains(d.grants, key):
		m.input.InsertString(key)
		return m.grantIfAlone(d), true
	default:
		return m.answer(c.do), true
	}
}

func (d *dialog) choiceOf(key string) *choice {
	if i := slices.IndexFunc(d.choices, func(c choice) bool { return c.key != "" && c.key == key }); i >= 0 {
		return &d.choices[i]
	}
	return nil
}

// typedGrant returns the choice that the input spells, if that grants something.
func (m *model) typedGrant(d *dialog) *choice {
	key := m.input.Value()
	if key == "yes" || key == "always" {
		key = key[:1]
	}
	if !slices.Contains(d.grants, key) {
		return nil
	}
	return d.choiceOf(key)
}

func (m *model) grant(d *dialog) tea.Cmd {
	c := m.typedGrant(d)
	m.input.Reset()
	return m.answer(c.do)
}

func (m *model) grantIfAlone(d *dialog) tea.Cmd {
	keystrokes := m.keystrokes
	return after(letterTime, func() tea.Cmd {
		if m.keystrokes != keystrokes || m.shown() != d || m.typedGrant(d) == nil {
			return nil
		}
		return m.grant(d)
	})
}

func after(delay time.Duration, do doMsg) tea.Cmd {
	return tea.Tick(delay, func(time.Time) tea.Msg { return do })
}

func step(selected int, key string, count int) int {
	if key == "up" {
		selected += count - 2
	}
	return (selected + 1) % max(count, 1)
}

func (m *model) choiceRows(d *dialog, room int) []string {
	rows := style.Hang("", m.theme.Paint(style.Bold, style.Safe(d.question)), m.width-1)
	switch {
	case d.isList():
		var labels []string
		for _, c := range m.matching(d) {
			labels = append(labels, c.label)
		}
		return append(rows, m.listRows(labels, min(d.selected, len(labels)-1), min(room-len(rows), 10))...)
	case m.input.Value() != "" && len(d.choices) > 0 && d.onText != nil && m.typedGrant(d) == nil:
		return append(rows, m.theme.Paint(style.Dim, "  Enter says no, with your text. Ctrl-U clears it."))
	}
	for _, c := range d.choices {
		rows = append(rows, style.Hang("  "+m.theme.Paint(style.Cyan, c.key)+"  ", style.Safe(c.label), m.width-1)...)
	}
	return rows[:min(len(rows), max(room, 1))]
}

func (m *model) confirm(question string, do func() tea.Cmd) {
	m.push(&dialog{question: question, choices: []choice{{"y", "yes", do}, {"n", "no", nil}}})
}
