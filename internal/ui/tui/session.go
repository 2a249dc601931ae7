package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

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
	options.OnPast = func(e agent.Event) {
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
	m.replayed, m.todos = true, m.status.Todos
	m.print("", m.theme.Paint(style.Bold, "cc4u")+m.theme.Paint(style.Dim, "  "+style.Safe(m.status.Root)))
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
		current.Resume = m.session.ID()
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
	go func(session *app.App) {
		for {
			select {
			case <-ctx.Done():
				return
			case <-session.Woken():
				m.mail.do(m.wake)
			}
		}
	}(m.session)
}

func (m *model) wake() tea.Cmd {
	if m.turn != nil || m.quitting || len(m.dialogs) > 0 || !m.session.HasNews() {
		return nil
	}
	return m.start(m.session.Wake)
}

// turn is work under way, of which there is one at a time.
type turn struct {
	cancel  context.CancelFunc
	ended   chan struct{}
	started time.Time
}

// start runs work in the background. It ends through the mailbox, after all of its events.
func (m *model) start(work func(context.Context)) tea.Cmd {
	ctx, cancel := context.WithCancel(m.ctx)
	t := &turn{cancel, make(chan struct{}), time.Now()}
	m.turn, m.outcome = t, nil
	go func() {
		defer close(t.ended)
		defer cancel()
		defer func() {
			cause := recover()
			m.mail.do(func() tea.Cmd {
				if cause != nil {
					panic(cause) // here Bubble Tea catches it, and restores the terminal
				}
				return m.ended()
			})
		}()
		work(ctx)
	}()
	return m.tick()
}

func (m *model) ended() tea.Cmd {
	m.turn, m.running, m.dialogs, m.files = nil, nil, nil, nil
	m.status = m.session.Status()
	m.todos, m.steering = m.status.Todos, nil
	unread := strings.Join(m.session.Unsay(), "\n\n")
	switch o := m.outcome; {
	case m.quitting:
	case o != nil && o.Reason != agent.Done:
		m.paste(unread) // sending it would start the very work that the user has just stopped
		return nil
	case unread != "":
		return m.ask(unread)
	case o != nil && m.status.Mode == permission.Plan && o.Answer != "":
		m.offerPlan()
	}
	return m.wake()
}

// ask starts a turn with a message, or steers the one under way.
func (m *model) ask(text string) tea.Cmd {
	if m.turn != nil {
		m.steering = append(m.steering, text)
		m.session.Steer(text)
		return nil
	}
	session := m.session
	return m.start(func(ctx context.Context) { session.Run(ctx, text) })
}

func (m *model) setMode(mode permission.Mode) {
	if err := m.session.SetMode(mode); err != nil {
		m.complain(fmt.Errorf("changing the mode: %w", err))
		return
	}
	m.status.Mode = mode
}

func (m *model) quit() tea.Cmd {
	if m.quitting = true; m.turn != nil {
		m.turn.cancel()
	}
	return nil
}
