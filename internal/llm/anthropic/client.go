// Package anthropic speaks the Messages API, to Anthropic and to the endpoints that imitate it.
//
// The SDK carries requests. Bodies and replies are handled here, because the SDK
// encodes the whole history anew for each request, and hides cut streams and cut tool input.
package anthropic

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

// apiVersion is the one that Claude Code sends, and so the one that gateways are tested with. The SDK's own is later.
const apiVersion = "2023-06-01"

// Client is an llm.Provider for one conversation: it remembers that conversation's encoding.
type Client struct {
	endpoint llm.Endpoint
	sdk      sdk.Client
	encoder  encoder
	// noDisplay is set once the endpoint has rejected the display of thinking, as older gateways do.
	noDisplay bool
}

// New makes no connection.
func New(endpoint llm.Endpoint) *Client {
	options := []option.RequestOption{
		option.WithoutEnvironmentDefaults(), // or Anthropic's headers and profiles would reach other hosts
		option.WithoutOpenTelemetry(),
		option.WithMaxRetries(0), // llm.Retrier does it, visibly
		option.WithBaseURL(endpoint.BaseURL),
		option.WithHTTPClient(exchange.HTTPClient()),
		option.WithHeader("anthropic-version", apiVersion),
	}
	switch {
	case endpoint.Key == "":
	case endpoint.Bearer:
		options = append(options, option.WithAuthToken(endpoint.Key))
	default: // WithAPIKey would send a bearer token too, which not every gateway takes
		options = append(options, option.WithHeader("x-api-key", endpoint.Key))
	}
	for name := range endpoint.Headers {
		options = append(options, option.WithHeader(name, endpoint.Headers.Get(name)))
	}
	return &Client{endpoint: endpoint, sdk: sdk.Client{Options: options}, encoder: encoder{plainThinking: endpoint.NeedsThinking}}
}

// Stream implements llm.Provider.
func (c *Client) Stream(ctx context.Context, req *llm.Request, progress func(llm.Progress)) (*llm.Reply, error) {
	h := headOf(req)
	if h.Thinking == nil || h.Thinking.Display == "" {
		return c.send(ctx, h, req, progress)
	}
	if !c.noDisplay {
		reply, err := c.send(ctx, h, req, progress)
		if c.noDisplay = rejectsDisplay(err); !c.noDisplay {
			return reply, err
		}
		progress(llm.Progress{Kind: llm.Retrying, Text: c.endpoint.Name + " will not show the model's thinking; going on without it"})
	}
	h.Thinking.Display = ""
	return c.send(ctx, h, req, progress)
}

// rejectsDisplay allows for a gateway that blames the whole parameter, or reports it as its own failure.
func rejectsDisplay(err error) bool {
	failed, ok := errors.AsType[*llm.Error](err)
	if !ok {
		return false
	}
	cause := strings.ToLower(failed.Cause())
	return strings.Contains(cause, "display") || failed.Failure == llm.Fatal && strings.Contains(cause, "thinking")
}

func (c *Client) send(ctx context.Context, h head, req *llm.Request, progress func(llm.Progress)) (*llm.Reply, error) {
	body, err := c.encoder.encode(h, req)
	if err != nil {
		return nil, err
	}
	return exchange.Call{
		Endpoint: c.endpoint, Request: req, Progress: progress,
		Post:    func(ctx context.Context) (*http.Response, error) { return c.post(ctx, body) },
		Decoder: &decoder{},
	}.Run(ctx)
}

func (c *Client) post(ctx context.Context, body []byte) (response *http.Response, err error) {
	err = c.sdk.Post(ctx, "v1/messages", bytes.NewReader(body), &response)
	if api, ok := errors.AsType[*sdk.Error](err); ok {
		return nil, exchange.Refused(api.Response, []byte(api.RawJSON()))
	}
	return response, err
}
