package tui

import (
	"sync"

	tea "charm.land/bubbletea/v2"
)

// mailbox carries events to the model in order. It never blocks the agent, and never drops one.
type mailbox struct {
	mu      sync.Mutex
	letters []tea.Msg
	ready   chan struct{}
	closed  <-chan struct{}
}

// mailMsg is all that arrived since the last one, so that a burst costs one repaint.
type mailMsg []tea.Msg

func newMailbox(closed <-chan struct{}) *mailbox {
	return &mailbox{ready: make(chan struct{}, 1), closed: closed}
}

func (b *mailbox) post(letter tea.Msg) {
	b.mu.Lock()
	b.letters = append(b.letters, letter)
	b.mu.Unlock()
	select {
	case b.ready <- struct{}{}:
	default:
	}
}

// do has the model's goroutine run f, after all that was posted before.
func (b *mailbox) do(f func() tea.Cmd) { b.post(doMsg(f)) }

func (b *mailbox) receive() tea.Msg {
	select {
	case <-b.ready:
	case <-b.closed:
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	letters := b.letters
	b.letters = nil
	return mailMsg(letters)
}
