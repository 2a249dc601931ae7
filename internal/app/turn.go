package app

import (
	"context"
	"strings"
	"unicode"

	"cc4u/internal/agent"
)

// Run takes one turn. "/compact" and an optional focus summarise the conversation instead,
// and "/rewind" goes back to before an earlier turn.
func (a *App) Run(ctx context.Context, text string) agent.Outcome {
	if words, ok := cutCommand(text, "/rewind"); ok {
		return a.main.Do(ctx, func() error { return a.rewindCommand(ctx, strings.Fields(words)) })
	}
	if err := a.forgetRefusedTurn(); err != nil {
		return a.main.Do(ctx, func() error { return err })
	}
	if focus, ok := cutCommand(text, "/compact"); ok {
		return a.main.Do(ctx, func() error { return a.main.compactor.Summarize(ctx, focus) })
	}
	if a.mcp != nil {
		a.mcp.Redial()
	}
	a.briefMain()
	a.tellOfRewinds()
	a.checkpoints.Begin(a.main.History.Turn + 1)
	return a.main.Run(ctx, text)
}

func cutCommand(text, name string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(text, name)
	return strings.TrimSpace(rest), ok && (rest == "" || unicode.IsSpace([]rune(rest)[0]))
}

// Woken yields when something, such as a finished job, may be waiting for an idle agent.
func (a *App) Woken() <-chan struct{} { return a.main.Inbox.Ready() }

// Wake takes a turn if something is.
func (a *App) Wake(ctx context.Context) {
	if a.HasNews() {
		if err := a.forgetRefusedTurn(); err != nil {
			a.warn(err.Error())
		}
		a.main.Wake(ctx)
	}
}
