// Package exchange is what the model APIs have in common: one watched request, the framing of its stream,
// the reply while it arrives, and the wording of its failures.
package exchange

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"

	"cc4u/internal/llm"
)

const (
	// maxReplyBytes is far above any model's output limit. It stops a server that never stops.
	maxReplyBytes = 32 << 20
	// maxStreamBytes allows for the JSON around each token.
	maxStreamBytes = 8 * maxReplyBytes
)

// What a Decoder may find.
var (
	ErrEndedEarly   = errors.New("the stream ended early")
	ErrForeignFrame = errors.New("the frame is not of this format") // passed over, unless it is the server's last word
)

var (
	errEndless = fmt.Errorf("the reply is longer than %d MB", maxReplyBytes>>20)
	errStalled = errors.New("stalled")
)

// Decoder turns one format's frames into a draft.
type Decoder interface {
	// Decode reports whether the frame is the last of the reply.
	Decode(*Draft, Frame) (last bool, err error)
	// End settles the draft when no more frames come. It fails unless they were a whole reply.
	End(*Draft) error
}

// Call is one request that is ready to go.
type Call struct {
	Endpoint llm.Endpoint
	Request  *llm.Request
	Post     func(context.Context) (*http.Response, error)
	Decoder  Decoder
	Progress func(llm.Progress) // never called concurrently, nor after Run has returned
}

// HTTPClient follows no redirect, which could take a key and the conversation to another host.
func HTTPClient() *http.Client {
	return &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}

// Post sends a body to a path under the base URL, with the key as a bearer token.
func Post(ctx context.Context, at llm.Endpoint, path string, body []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, at.BaseURL+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "cc4u")
	if at.Key != "" {
		request.Header.Set("Authorization", "Bearer "+at.Key)
	}
	maps.Copy(request.Header, at.Headers)
	return HTTPClient().Do(request)
}

// Run returns the whole reply, or ctx's error, or an *llm.Error.
func (c Call) Run(ctx context.Context) (*llm.Reply, error) {
	watched, cancel := context.WithCancel(ctx)
	defer cancel()
	draft := newDraft(c.Request, c.Progress, startWatch(c.Endpoint, c.Progress, cancel))
	err := c.receive(watched, draft)
	draft.watch.stop()
	if err == nil {
		return draft.reply(), nil
	}
	if usage := draft.pricedUsage(); usage.AllInput() > 0 {
		c.Progress(llm.Progress{Kind: llm.Wasted, Usage: usage})
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case watched.Err() != nil:
		err = errStalled
		c.Endpoint.IdleTimeout = draft.watch.timeout
	}
	return nil, explain(err, c.Endpoint, c.Request.Model.ID)
}

func (c Call) receive(ctx context.Context, draft *Draft) error {
	response, err := c.Post(ctx)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBytes)) // what arrived is enough for a message
		return Refused(response, body)
	}
	if err := c.decode(&watchedBody{response.Body, draft.watch}, draft); err != nil {
		return err
	}
	draft.watch.drain(response.Body)
	return nil
}

func (c Call) decode(body io.Reader, draft *Draft) error {
	stream := newFrameReader(body)
	for frame := range stream.frames() {
		last, err := c.Decoder.Decode(draft, frame)
		switch {
		case errors.Is(err, ErrForeignFrame):
			stream.keepStray(frame.Data)
			continue
		case err != nil:
			return err
		}
		stream.stray = stream.stray[:0]
		if draft.received += len(frame.Data); draft.received > maxStreamBytes || draft.written > maxReplyBytes {
			return errEndless
		}
		if last {
			break
		}
	}
	// After the stop reason, a broken connection loses only the usage.
	if errors.Is(stream.err, errEndless) || (stream.err != nil && draft.wrotePastStop) {
		return stream.err
	}
	err := c.Decoder.End(draft)
	if errors.Is(err, ErrEndedEarly) {
		return cmp.Or(stream.err, stream.lastWords(), err)
	}
	return err
}
