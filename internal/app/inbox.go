package app

import (
	"context"
	"strings"

	"cc4u/internal/agent"
)

// Inbox is what waits for the main agent: the user's messages during a turn, and news such as a finished job.
// Any goroutine may use it.
type Inbox struct {
	waiting *agent.Inbox
	wake    func(context.Context)
}

// Steer has the model read a message before its next step.
func (in Inbox) Steer(text string) { in.waiting.Say(text) }

// Unsay takes back, as one text, the messages that the model has not read yet.
func (in Inbox) Unsay() string { return strings.Join(in.waiting.Unsay(), "\n\n") }

// Watch calls arrived, on a goroutine of its own, whenever Pending may have changed, until the context ends.
func (in Inbox) Watch(ctx context.Context, arrived func()) {
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-in.waiting.Ready():
				arrived()
			}
		}
	}()
}

// Pending returns the turn that deals with what waits, for an idle front end to take, or nil if nothing does.
func (in Inbox) Pending() func(context.Context) {
	if in.waiting.Empty() {
		return nil
	}
	return in.wake
}
