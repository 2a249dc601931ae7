package agent

import (
	"context"
	"sync"
)

// Inbox holds what arrives while the agent works or waits. The loop reads it before each request.
// Any goroutine may use it, and nothing of it blocks.
type Inbox struct {
	mu    sync.Mutex
	news  []func() (text string, ok bool)
	said  []string
	ready chan struct{}
}

// NewInbox returns an empty inbox.
func NewInbox() *Inbox { return &Inbox{ready: make(chan struct{}, 1)} }

// Note posts news from cc4u. It is asked for only when the model is about to read it, and may by then be none.
func (in *Inbox) Note(news func() (text string, ok bool)) {
	in.post(func() { in.news = append(in.news, news) })
}

// Say posts a message from the user.
func (in *Inbox) Say(text string) { in.post(func() { in.said = append(in.said, text) }) }

func (in *Inbox) post(add func()) {
	in.mu.Lock()
	add()
	in.mu.Unlock()
	select {
	case in.ready <- struct{}{}:
	default:
	}
}

// Unsay takes out the user's messages.
func (in *Inbox) Unsay() (said []string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	said, in.said = in.said, nil
	return said
}

// Empty reports whether nothing waits to be read.
func (in *Inbox) Empty() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return len(in.news)+len(in.said) == 0
}

// Ready yields after a post, so that an idle front end knows when to call Wake.
func (in *Inbox) Ready() <-chan struct{} { return in.ready }

// readInbox reports whether the model was told anything. The user has the last word.
func (a *Agent) readInbox(ctx context.Context) (told bool) {
	a.Inbox.mu.Lock()
	news := a.Inbox.news
	a.Inbox.news = nil
	a.Inbox.mu.Unlock()
	for _, ask := range news {
		if text, ok := ask(); ok {
			a.Record(Event{Type: Noted, Text: text})
			told = true
		}
	}
	for _, text := range a.Inbox.Unsay() {
		if a.Admit != nil {
			if err := a.Admit(ctx, text); ctx.Err() != nil {
				a.Inbox.Say(text) // for the front end to take back
				continue
			} else if err != nil {
				a.Record(Event{Type: Warned, Text: err.Error()})
				continue
			}
		}
		a.recordSaid(text, 0)
		if err := a.attach(ctx, text); err != nil {
			a.Record(Event{Type: Warned, Text: err.Error()})
		}
		told = true
	}
	return told
}
