package agent

import "sync"

// Inbox holds what arrives while the agent works or waits. The loop reads it before each request.
type Inbox struct {
	mu      sync.Mutex
	letters []func() (Event, bool)
	ready   chan struct{}
}

// NewInbox returns an empty inbox.
func NewInbox() *Inbox { return &Inbox{ready: make(chan struct{}, 1)} }

// Note posts news from cc4u. It is asked for only when the model is about to read it, and may by then be none.
func (in *Inbox) Note(news func() (text string, ok bool)) {
	in.post(func() (Event, bool) {
		text, ok := news()
		return Event{Type: Noted, Text: text}, ok
	})
}

// Say posts a message from the user.
func (in *Inbox) Say(text string) {
	in.post(func() (Event, bool) { return Event{Type: UserSaid, Text: text}, true })
}

// post never blocks. Any goroutine may call it.
func (in *Inbox) post(letter func() (Event, bool)) {
	in.mu.Lock()
	in.letters = append(in.letters, letter)
	in.mu.Unlock()
	select {
	case in.ready <- struct{}{}:
	default:
	}
}

// Ready yields after a post, so that an idle front end knows when to call Wake.
func (in *Inbox) Ready() <-chan struct{} { return in.ready }

// readInbox reports whether the model was told anything.
func (a *Agent) readInbox() (told bool) {
	a.Inbox.mu.Lock()
	letters := a.Inbox.letters
	a.Inbox.letters = nil
	a.Inbox.mu.Unlock()
	for _, letter := range letters {
		if event, ok := letter(); ok {
			a.Record(event)
			told = true
		}
	}
	return told
}
