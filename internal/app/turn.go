package app

import (
	"context"
	"strings"
	"unicode"

	"cc4u/internal/agent"
)

// Run takes one turn. "/compact" and an optional focus summarise the conversation instead,
// and "/rewind" goes back to before an earlier turn. "/status" says what is loaded.
func (a *App) Run(ctx context.Context, text string) agent.Outcome {
	if words, ok := cutCommand(text, "/rewind"); ok {
		return a.main.Do(ctx, func() error { return a.rewindCommand(ctx, strings.Fields(words)) })
	}
	if text == "/status" {
		return a.main.Do(ctx, func() error {
			a.warn(a.Status().Text())
			return nil
		})
	}
	if err := a.forgetRefusedTurn(); err != nil {
		return a.main.Do(ctx, func() error { return err })
	}
	if focus, ok := cutCommand(text, "/compact"); ok {
		return a.main.Do(ctx, func() error { return a.main.compactor.Summarize(ctx, focus) })
	}
	if err := a.hooks.admit(ctx, a.main, text); err != nil {
		return a.main.Do(ctx, func() error { return err })
	}
	a.mcp.redial()
	a.briefMain()
	a.tellOfRewinds()
	a.checkpoints.Begin(a.main.History.Turn + 1)
	return a.main.Run(ctx, text)
}

func cutCommand(text, name string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(text, name)
	return strings.TrimSpace(rest), ok && (rest == "" || unicode.IsSpace([]rune(rest)[0]))
}

func (a *App) wake(ctx context.Context) {
	if err := a.forgetRefusedTurn(); err != nil {
		a.warn(err.Error())
	}
	a.main.Wake(ctx)
}
