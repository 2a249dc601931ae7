// Package tui is the interactive terminal. It only reads the event stream and passes on what the user says.
//
// Finished output goes to the terminal's own scrollback and is forgotten. Only the live part below it
// is repainted, so a long session costs no more than a short one.
package tui

import (
	"context"
	"errors"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"

	"cc4u/internal/agent"
	"cc4u/internal/app"
	"cc4u/internal/permission"
	"cc4u/internal/ui/markdown"
	"cc4u/internal/ui/style"
)

// Start is what happens first.
type Start struct {
	Prompt      string
	PickSession bool // the user chooses one to resume
}

// Run opens the session that the options name, and serves it until the user quits.
// It returns the ID of the session last open, if that is worth resuming.
func Run(ctx context.Context, options app.Options, start Start) (sessionID string, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	m := newModel(ctx, options)
	if err := m.open(options); err != nil {
		return "", err
	}
	m.history = loadHistory(m.session.HistoryPath())
	m.first, m.beganInBypass = start, m.status.Mode == permission.Bypass
	err = m.serve()
	if m.session == nil {
		return "", errors.Join(err, m.fatal)
	}
	if m.session.HasPrompt() {
		sessionID = m.session.Sessions.ID()
	}
	return sessionID, errors.Join(err, m.session.Close())
}

// serve returns with the terminal restored and no turn under way, after a panic too.
func (m *model) serve() error {
	_, err := tea.NewProgram(m, tea.WithContext(m.ctx), tea.WithoutSignalHandler()).Run() // signals end the context
	if m.turn != nil {
		m.turn.cancel()
		<-m.turn.ended
	}
	if m.ctx.Err() != nil {
		return app.ErrInterrupted
	}
	return err
}

type model struct {
	ctx     context.Context
	options app.Options
	session *app.App
	mail    *mailbox
	fatal   error

	theme         style.Theme
	width, height int
	scrollback    scrollback
	transcript

	turn          *turn // nil while idle
	first         Start
	rewinding     []app.Turn // what the /rewind under way may go back to
	unwatch       context.CancelFunc
	quitting      bool
	beganInBypass bool
	choseAuto     bool

	attention
	editor
	dialogs    []*dialog // the first has its turn
	keystrokes int
}

func newModel(ctx context.Context, options app.Options) *model {
	m := &model{ctx: ctx, options: options, mail: newMailbox(ctx.Done()), theme: style.Theme{NoColor: os.Getenv("NO_COLOR") != ""}, editor: newEditor()}
	m.reply = markdown.Stream{Theme: m.theme}
	return m
}

// Init implements tea.Model. Nothing is drawn before the first size arrives.
func (m *model) Init() tea.Cmd { return nil }

type (
	tickMsg struct{ of *turn }
	// doMsg carries the outcome of background work to the one goroutine that may touch the model.
	doMsg func() tea.Cmd
)

// Update implements tea.Model.
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := m.handle(msg)
	return m, tea.Batch(cmd, m.flush(), m.reveal(), m.ring())
}

func (m *model) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		return m.resize(msg.Width, msg.Height)
	case tea.KeyPressMsg:
		m.keystrokes++
		return m.key(msg)
	case tea.PasteMsg:
		m.keystrokes++
		return m.pasted(msg.Content)
	case tea.FocusMsg:
		m.blurred = false
	case tea.BlurMsg:
		m.blurred = true
	case mailMsg:
		cmds := []tea.Cmd{m.mail.receive}
		for _, letter := range msg {
			cmds = append(cmds, m.handle(letter))
		}
		return tea.Batch(cmds...)
	case agent.Event:
		m.show(msg)
	case doMsg:
		return msg()
	case tickMsg:
		if msg.of == m.turn {
			return m.tick()
		}
	}
	return nil
}

func (m *model) resize(width, height int) tea.Cmd {
	const minWidth, minHeight = 20, 8
	first := m.width == 0
	if width == 0 { // a pseudo-terminal that nobody has sized
		width, height = 80, 24
	}
	m.width, m.height = max(width, minWidth), max(height, minHeight)
	m.reply.Width = m.width - 1
	m.input.MaxHeight = m.height / 3
	m.input.SetWidth(m.width - 1)
	if !first {
		return nil
	}
	if m.takesImages(m.first.Prompt) {
		m.first.Prompt = m.withImages(m.first.Prompt)
	}
	if m.first.PickSession {
		m.mail.do(func() tea.Cmd { return m.resumeFirst(m.first.Prompt) }) // after the heading
		return m.mail.receive
	}
	return tea.Batch(m.mail.receive, m.submit(m.first.Prompt))
}

// tick moves the spinner. It runs only during a turn, so an idle cc4u sleeps.
func (m *model) tick() tea.Cmd {
	current := m.turn
	return tea.Tick(250*time.Millisecond, func(time.Time) tea.Msg { return tickMsg{current} })
}
