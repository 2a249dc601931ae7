package agent

import "sync"

// Inbox holds what arrives while the agent works or waits. The loop reads it before each request.
type Inbox struct {
	mu      sync.Mutex
	letters []Letter
	ready   chan struct{}
}

// Letter is opened only when the model is about to read it, and may by then have nothing to say.
type Letter func() (text string, ok bool)

// NewInbox returns an empty inbox.
func NewInbox() *Inbox { return &Inbox{ready: make(chan struct{}, 1)} }

// Post never blocks. Any goroutine may call it.
func (in *Inbox) Post(letter Letter) {
	in.mu.Lock()
	in.letters = append(in.letters, letter)
	in.mu.Unlock()
	select {
	case in.ready <- struct{}{}:
	default:
	}
}

// Ready yields after a Post, so that an idle front end knows when to call Wake.
func (in *Inbox) Ready() <-chan struct{} { return in.ready }

// readInbox reports whether the model was told anything.
func (a *Agent) readInbox() (told bool) {
	a.Inbox.mu.Lock()
	letters := a.Inbox.letters
	a.Inbox.letters = nil
	a.Inbox.mu.Unlock()
	for _, letter := range letters {
		if text, ok := letter(); ok {
			a.Record(Event{Type: Noted, Text: text})
			told = true
		}
	}
	return told
}
