// Package anthropic speaks the Messages API, to Anthropic and to the endpoints that imitate it.
//
// The SDK carries requests and frames events. Bodies and replies are handled here, because the SDK
// encodes the whole history anew for each request, and hides cut streams and cut tool input.
package anthropic

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"

	"cc4u/internal/llm"
)

var errStalled = errors.New("stalled")

// drainTimeout bounds the wait for a finished response to end, which frees its connection for reuse.
const drainTimeout = 200 * time.Millisecond

// Client is an llm.Provider for one conversation: it remembers that conversation's encoding.
type Client struct {
	endpoint llm.Endpoint
	sdk      sdk.Client
	encoder  encoder
}

// New makes no connection.
func New(endpoint llm.Endpoint) *Client {
	options := []option.RequestOption{
		option.WithoutEnvironmentDefaults(), // or Anthropic's headers and profiles would reach other hosts
		option.WithoutOpenTelemetry(),
		option.WithMaxRetries(0), // llm.Retrier does it, visibly
		option.WithBaseURL(endpoint.BaseURL),
		option.WithHTTPClient(&http.Client{CheckRedirect: keepKeyOnHost}),
	}
	switch {
	case endpoint.Key == "":
	case endpoint.Bearer:
		options = append(options, option.WithAuthToken(endpoint.Key))
	default: // WithAPIKey would send a bearer token too, which not every gateway takes
		options = append(options, option.WithHeader("x-api-key", endpoint.Key))
	}
	return &Client{endpoint: endpoint, sdk: sdk.Client{Options: options}}
}

// keepKeyOnHost follows no redirect: net/http would take the x-api-key header along to any host.
func keepKeyOnHost(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// Stream implements llm.Provider.
func (c *Client) Stream(ctx context.Context, req *llm.Request, progress func(llm.Progress)) (*llm.Reply, error) {
	body, err := c.encoder.encode(req)
	if err != nil {
		return nil, err
	}
	watched, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(c.endpoint.IdleTimeout, func() { cancel(errStalled) })
	defer watchdog.Stop()

	parts := &assembler{progress: progress}
	if err = c.exchange(watched, body, watchdog, parts); err == nil {
		return parts.reply(req), nil
	}
	if parts.usage.AllInput() > 0 {
		progress(llm.Progress{Kind: llm.Wasted, Usage: req.Model.Priced(parts.usage)})
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case watched.Err() != nil:
		err = errStalled
	}
	return nil, explain(err, c.endpoint, req.Model.ID)
}

func (c *Client) exchange(ctx context.Context, body []byte, watchdog *time.Timer, parts *assembler) error {
	var response *http.Response
	if err := c.sdk.Post(ctx, "v1/messages", bytes.NewReader(body), &response); err != nil {
		return err
	}
	defer response.Body.Close()
	if err := checkIsStream(response); err != nil {
		return err
	}
	stream := response.Body
	response.Body = &liveBody{stream, watchdog, c.endpoint.IdleTimeout}
	if err := parts.read(ssestream.NewDecoder(response)); err != nil {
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
