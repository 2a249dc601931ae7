package tui

import (
	"context"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"cc4u/internal/app"
	"cc4u/internal/permission"
	"cc4u/internal/ui/style"
)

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
	d := &dialog{question: "Allow " + request.Call.Name + "?", held: true, grants: []string{"y", "a"}, onText: deny, onEscape: m.interrupt}
	d.onShow = func() { m.printRequest(request) }
	d.choices = []choice{{"y", "yes, once", give(app.Answer{Allow: true})}}
	if len(request.Rules) > 0 {
		rules := strings.Join(request.Rules, " ")
		if style.Width(style.Safe(rules)) > m.width { // the dialog has only so many rows
			rules = "the rules above"
			d.onShow = func() {
				m.printRequest(request)
				m.say(style.Dim, "Always would save:\n"+strings.Join(request.Rules, "\n"))
			}
		}
		d.choices = append(d.choices, choice{"a", "always in this folder: " + rules, give(app.Answer{Allow: true, Always: true})})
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

func (m *model) offerPlan() {
	carryOut := func(mode permission.Mode) func() tea.Cmd {
		return func() tea.Cmd {
			m.setMode(mode)
			return m.ask("The plan is approved. Carry it out.")
		}
	}
	m.push(&dialog{question: "Carry out this plan?", held: true, grants: []string{"y", "a"}, onText: m.ask, choices: []choice{
		{"y", fmt.Sprintf("yes, and accept its edits (%s)", permission.AcceptEdits), carryOut(permission.AcceptEdits)},
		{"a", fmt.Sprintf("yes, and ask before each change (%s)", permission.Ask), carryOut(permission.Ask)},
		{"n", "no, keep planning", nil},
	}})
}
