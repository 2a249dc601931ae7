// Package exchange is what the model APIs have in common: one watched request, the wording of
// its failures, and the care that a model's tool calls need.
package exchange

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"cc4u/internal/llm"
)

const (
	// MaxReplyBytes is far above any model's output limit. It stops a server that never stops.
	MaxReplyBytes = 32 << 20
	// drainTimeout bounds the wait for a finished response to end, which frees its connection for reuse.
	drainTimeout = 200 * time.Millisecond
)

// The ways for a stream to go wrong that only its reader can tell.
var (
	ErrEndedEarly = errors.New("the stream ended early")
	ErrEndless    = fmt.Errorf("the reply is longer than %d MB", MaxReplyBytes>>20)
)

var errStalled = errors.New("stalled")

// Assembler turns one format's stream into a reply.
type Assembler interface {
	// Read succeeds only when it has seen the end of the reply.
	Read(*http.Response) error
	// Usage is what may be billed so far, with its cost.
	Usage() llm.Usage
	Reply() *llm.Reply
}

// Call is one request that is ready to go.
type Call struct {
	Endpoint llm.Endpoint
	Model    string
	Post     func(context.Context) (*http.Response, error)
	Parts    Assembler
	Progress func(llm.Progress)
}

// HTTPClient follows no redirect, which could take a key and the conversation to another host.
func HTTPClient() *http.Client {
	return &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}

// Run returns the whole reply, or ctx's error, or an *llm.Error.
func (c Call) Run(ctx context.Context) (*llm.Reply, error) {
	watched, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(c.Endpoint.IdleTimeout, func() { cancel(errStalled) })
	defer watchdog.Stop()

	err := c.receive(watched, watchdog)
	if err == nil {
		return c.Parts.Reply(), nil
	}
	if usage := c.Parts.Usage(); usage.AllInput() > 0 {
		c.Progress(llm.Progress{Kind: llm.Wasted, Usage: usage})
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case watched.Err() != nil:
		err = errStalled
	}
	return nil, explain(err, c.Endpoint, c.Model)
}

func (c Call) receive(ctx context.Context, watchdog *time.Timer) error {
	response, err := c.Post(ctx)
	if err != nil {
		return err
	}
	stream := response.Body
	defer stream.Close()
	if err := checkIsStream(response); err != nil {
		return err
	}
	response.Body = &liveBody{stream, watchdog, c.Endpoint.IdleTimeout}
	if err := c.Parts.Read(response); err != nil {
		return err
	}
	watchdog.Reset(drainTimeout)
	_, _ = io.Copy(io.Discard, stream) // the reply is whole whatever happens here
	return nil
}

// liveBody holds off the watchdog for as long as bytes arrive, keep-alive comments included.
type liveBody struct {
	io.ReadCloser
	watchdog *time.Timer
	timeout  time.Duration
}

func (b *liveBody) Read(p []byte) (int, error) {
	b.watchdog.Reset(b.timeout)
	return b.ReadCloser.Read(p)
}
