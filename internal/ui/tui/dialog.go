package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"cc4u/internal/app"
	"cc4u/internal/permission"
	"cc4u/internal/ui/style"
)

// dialog is a question below the input: choices with a key each, or a list to pick from.
type dialog struct {
	question string
	choices  []choice
	selected int
	onText   func(text string) tea.Cmd // takes a typed answer, if the question has one
	onEscape func() tea.Cmd
	onShow   func()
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
// so that a question that comes up in mid-sentence isn't answered by accident.
func (m *model) dialogKey(key string) (tea.Cmd, bool) {
	d, typed := m.dialogs[0], m.input.Value()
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
	case key == "enter" && d.onText != nil && (typed != "" || len(d.choices) == 0):
		text := m.take()
		return m.answer(func() tea.Cmd { return d.onText(text) }), true
	case key == "enter":
		return nil, true
	}
	if i := slices.IndexFunc(d.choices, func(c choice) bool { return c.key != "" && strings.EqualFold(c.key, strings.TrimPrefix(key, "shift+")) }); i >= 0 && typed == "" {
		return m.answer(d.choices[i].do), true
	}
	return nil, false
}

func step(selected int, key string, count int) int {
	if key == "up" {
		selected += count - 2
	}
	return (selected + 1) % max(count, 1)
}

func (m *model) choiceRows(room int) []string {
	if len(m.dialogs) == 0 {
		return nil
	}
	d := m.dialogs[0]
	rows := style.Hang("", m.theme.Paint(style.Bold, style.Safe(d.question)), m.width-1)
	switch {
	case d.isList():
		var labels []string
		for _, c := range m.matching(d) {
			labels = append(labels, c.label)
		}
		return append(rows, m.listRows(labels, min(d.selected, len(labels)-1), min(room-len(rows), 10))...)
	case m.input.Value() != "" && len(d.choices) > 0 && d.onText != nil:
		return append(rows, m.theme.Paint(style.Dim, "  Enter says no, with your text. Clear it (Ctrl-U) to choose."))
	}
	for _, c := range d.choices {
		rows = append(rows, style.Hang("  "+m.theme.Paint(style.Cyan, c.key)+"  ", style.Safe(c.label), m.width-1)...)
	}
	return rows[:min(len(rows), max(room, 1))]
}

func (m *model) confirm(question string, do func() tea.Cmd) {
	m.push(&dialog{question: question, choices: []choice{{"y", "yes", do}, {"n", "no", nil}}})
}

// approve runs on the agent's goroutine, and waits for the user.
func (m *model) approve(ctx context.Context, request app.Approval) (app.Answer, error) {
	answers := make(chan app.Answer, 1)
	m.mail.do(func() tea.Cmd {
		if ctx.Err() == nil {
			m.push(m.approval(request, answers))
		}
		return nil
	})
	select {
	case answer := <-answers:
		return answer, nil
	case <-ctx.Done():
		return app.Answer{}, ctx.Err()
	}
}

func (m *model) approval(request app.Approval, answers chan<- app.Answer) *dialog {
	give := func(answer app.Answer) func() tea.Cmd {
		return func() tea.Cmd {
			answers <- answer
			return nil
		}
	}
	deny := func(reason string) tea.Cmd { return give(app.Answer{Instead: reason})() }
	d := &dialog{question: "Allow " + request.Call.Name + "?", onText: deny, onEscape: m.interrupt, onShow: func() { m.printRequest(request) }}
	d.choices = []choice{{"y", "yes, once", give(app.Answer{Allow: true})}}
	if len(request.Rules) > 0 {
		d.choices = append(d.choices, choice{"a", "always in this folder: " + strings.Join(request.Rules, " "), give(app.Answer{Allow: true, Always: true})})
	}
	d.choices = append(d.choices, choice{"n", "no", func() tea.Cmd {
		m.push(&dialog{question: "What should it do instead? Enter alone just says no.", onText: deny, onEscape: m.interrupt})
		return nil
	}})
	return d
}

// printRequest puts the whole command or diff in the scrollback, where no limit of rows can hide a part of it.
func (m *model) printRequest(request app.Approval) {
	m.print("")
	m.say(style.Magenta, "? "+request.Reason)
	lines := strings.Split(style.Safe(string(request.Call.Input)), "\n")
	switch {
	case request.Call.ID == "": // a question of cc4u's own
		return
	case request.Action.Command != "":
		lines = strings.Split(style.Safe("$ "+request.Action.Command), "\n")
	case request.Diff != "":
		lines, m.call(request.Call.ID).diffShown = m.theme.Diff(request.Diff), true
	}
	m.printIndented(lines, len(lines))
}

func (m *model) interrupt() tea.Cmd {
	if m.turn != nil {
		m.turn.cancel()
	}
	return nil
}

func (m *model) offerPlan() {
	carryOut := func(mode permission.Mode) func() tea.Cmd {
		return func() tea.Cmd {
			m.setMode(mode)
			return m.ask("The plan is approved. Carry it out.")
		}
	}
	m.push(&dialog{question: "Carry out this plan?", onText: m.ask, choices: []choice{
		{"y", fmt.Sprintf("yes, and accept its edits (%s)", permission.AcceptEdits), carryOut(permission.AcceptEdits)},
		{"a", fmt.Sprintf("yes, and ask before each change (%s)", permission.Ask), carryOut(permission.Ask)},
		{"n", "no, keep planning", nil},
	}})
}
