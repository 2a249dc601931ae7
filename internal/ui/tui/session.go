package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"cc4u/internal/agent"
	"cc4u/internal/app"
	"cc4u/internal/permission"
	"cc4u/internal/ui/style"
)

// replayedEvents is how much of a resumed session is shown again.
const replayedEvents = 120

func (m *model) open(options app.Options) (err error) {
	var past []agent.Event
	options.OnEvent = func(e agent.Event) { m.mail.post(e) }
	options.Images = m.images.In
	options.OnPast = func(e agent.Event) {
		if e.Type == agent.UserSaid {
			m.images.Restore(e.Content)
		}
		if past = append(past, e); len(past) > 2*replayedEvents {
			past = slices.Delete(past, 0, replayedEvents)
		}
	}
	options.Approve = m.approve
	m.mail.do(func() tea.Cmd { // posted first, so that it comes before the events of opening
		if err == nil && !m.replayed {
			m.replay(past[max(0, len(past)-replayedEvents):])
		}
		return nil
	})
	if m.session, err = app.Open(options); err != nil {
		return err
	}
	m.status = m.session.Status()
	m.watch()
	return nil
}

func (m *model) replay(past []agent.Event) {
	m.replayed, m.todos, m.folded, m.lastAnswer = true, m.status.Todos, nil, ""
	m.print("", m.theme.Paint(style.Bold, "cc4u")+m.theme.Paint(style.Dim, "  "+style.Line(m.status.Root)))
	if len(past) == 0 {
		m.say(style.Dim, "Describe a task. / lists commands, @ names a file, ! runs a command.")
	}
	status := m.status
	for _, e := range past {
		if e.Type == agent.Replied {
			m.show(agent.Event{Type: agent.TextDelta, Text: textOf(e)})
		}
		if e.Type != agent.Started && e.Type != agent.Warned {
			m.show(e)
		}
	}
	m.status, m.running = status, nil
}

// reopen closes the session and opens another, with the user's flags and the current mode.
// If that fails it goes back.
func (m *model) reopen(replay bool, change func(*app.Options)) error {
	m.unwatch()
	current := m.options
	current.Continue, current.Resume, current.Flags.PermissionMode = false, "", string(m.status.Mode)
	if m.session.HasPrompt() {
		current.Resume = m.session.Sessions.ID()
	}
	closeErr := m.session.Close()
	next := current
	change(&next)
	m.replayed = !replay
	err := m.open(next)
	if err == nil {
		m.options = next
		return closeErr
	}
	m.replayed = true
	if m.fatal = m.open(current); m.fatal != nil {
		m.quitting = true
	}
	return errors.Join(closeErr, err)
}

// watch wakes the agent when something, such as a finished job, arrives for it.
func (m *model) watch() {
	ctx, cancel := context.WithCancel(m.ctx)
	m.unwatch = cancel
	m.session.Inbox.Watch(ctx, func() { m.mail.do(m.wake) })
}

func (m *model) setMode(mode permission.Mode) {
	if err := m.session.SetMode(mode); err != nil {
		m.complain(fmt.Errorf("changing the mode: %w", err))
		return
	}
	m.status.Mode = mode
}
