package acp

import (
	"context"
	"io"
	"sync"
)

const maxBacklog = 256 << 20

// outbox is a writer that never waits, so that a frozen Editor can't hold up a turn.
// A client that falls too far behind is hung up on, and catches up when it is back.
type outbox struct {
	conn  io.WriteCloser
	ready chan struct{}

	mu      sync.Mutex
	backlog []byte
}

func newOutbox(conn io.WriteCloser) *outbox {
	return &outbox{conn: conn, ready: make(chan struct{}, 1)}
}

// Write reports no broken connection. Reading does, and only then is the client gone.
func (o *outbox) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.backlog) > maxBacklog {
		_ = o.conn.Close()
		return len(p), nil
	}
	o.backlog = append(o.backlog, p...)
	select {
	case o.ready <- struct{}{}:
	default:
	}
	return len(p), nil
}

// drain sends what is written, until ctx or the connection ends.
func (o *outbox) drain(ctx context.Context) {
	defer o.conn.Close()
	for {
		select {
		case <-ctx.Done():
			return
		case <-o.ready:
		}
		o.mu.Lock()
		batch := o.backlog
		o.backlog = nil
		o.mu.Unlock()
		if _, err := o.conn.Write(batch); err != nil {
			return
		}
	}
}
