package app

import (
	"context"
	"strings"
	"unicode"

	"cc4u/internal/agent"
)

// Run takes one turn. "/compact" and an optional focus summarise the conversation instead.
func (a *App) Run(ctx context.Context, text string) agent.Outcome {
	if focus, ok := strings.CutPrefix(text, "/compact"); ok && (focus == "" || unicode.IsSpace([]rune(focus)[0])) {
		return a.main.Do(ctx, func() error { return a.main.compactor.Summarize(ctx, strings.TrimSpace(focus)) })
	}
	a.briefMain()
	return a.main.Run(ctx, text)
}

// Woken yields when something, such as a finished job, may be waiting for an idle agent.
func (a *App) Woken() <-chan struct{} { return a.main.Inbox.Ready() }

// Wake takes a turn if something is.
func (a *App) Wake(ctx context.Context) { a.main.Wake(ctx) }
