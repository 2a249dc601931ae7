package tui

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"cc4u/internal/app"
	"cc4u/internal/permission"
	"cc4u/internal/tool"
	"cc4u/internal/ui/style"
)

const (
	allEditsLabel = "yes, and all edits for this session"
	approvalLines = 60 // of a diff, before it folds
	roomyHeight   = 16
)

// approve runs on the agent's goroutine, and waits for the user.
func (m *model) approve(ctx context.Context, request app.Approval) (app.Answer, error) {
	answers := make(chan app.Answer, 1)
	m.mail.do(func() tea.Cmd {
		if ctx.Err() == nil {
			m.bell = true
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
	d := &dialog{question: "Allow " + request.Call.Name + "?", unasked: true, onText: deny, onEscape: m.interrupt}
	d.onShow = func() { m.printRequest(request) }
	d.choices = []choice{{letter: yes, label: "yes, once", do: give(app.Answer{Allow: true})}}
	// What no rule can allow, no mode does either.
	if request.Action.Effect == tool.Write && len(request.Rules) > 0 && m.status.Mode == permission.Ask {
		d.choices = append(d.choices, choice{letter: allEdits, label: allEditsLabel, lasting: true, do: func() tea.Cmd {
			m.setMode(permission.AcceptEdits)
			return give(app.Answer{Allow: true})()
		}})
	}
	if len(request.Rules) > 0 {
		rules := strings.Join(request.Rules, " ")
		if style.Width(style.Safe(rules)) > m.width || m.height < roomyHeight { // the dialog has only so many rows
			rules = "the rules above"
			d.onShow = func() {
				m.printRequest(request)
				m.say(style.Dim, "Always would save:\n"+strings.Join(request.Rules, "\n"))
			}
		}
		d.choices = append(d.choices, choice{letter: always, label: "always in this folder: " + rules, lasting: true, do: give(app.Answer{Allow: true, Always: true})})
	}
	d.choices = append(d.choices, choice{letter: no, label: "no", do: func() tea.Cmd {
		m.push(&dialog{question: "What should it do instead? Enter alone just says no.", onText: deny, onEscape: m.interrupt})
		return nil
	}})
	if request.Call.ID == "" { // cc4u itself asks only before work is lost
		d.selected = len(d.choices) - 1
	}
	return d
}

// printRequest uses the scrollback, where no limit of rows can hide a part of a command. Only a diff folds.
func (m *model) printRequest(request app.Approval) {
	m.print("")
	for _, row := range style.Hang("? ", style.Safe(request.Reason), m.width-1) {
		m.print(m.theme.Paint(style.Magenta, row))
	}
	lines := strings.Split(style.Safe(string(request.Call.Input)), "\n")
	switch {
	case request.Call.ID == "": // a question of cc4u's own
		return
	case request.Action.Command != "":
		lines = strings.Split(style.Safe("$ "+request.Action.Command), "\n")
	case request.Diff != "":
		lines, m.call(request.Call.ID).diffShown = m.diffLines(request.Diff), true
		if len(lines) > approvalLines {
			m.fold(folded{title: request.Call.Name + " " + request.Action.Title, diff: request.Diff})
		}
		m.printIndented(lines, approvalLines)
		return
	}
	m.printIndented(lines, len(lines))
}

func (m *model) offerPlan() {
	carryOut := func(mode permission.Mode) func() tea.Cmd {
		return func() tea.Cmd {
			m.setMode(mode)
			return m.ask("The plan is approved. Carry it out.")
		}
	}
	m.bell = true
	m.push(&dialog{question: "Carry out this plan?", unasked: true, onText: m.ask, choices: []choice{
		{letter: yes, label: "yes, and ask before each change", do: carryOut(permission.Ask)},
		{letter: allEdits, label: allEditsLabel, lasting: true, do: carryOut(permission.AcceptEdits)},
		{letter: no, label: "no, keep planning"},
	}})
}
