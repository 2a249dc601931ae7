// Package anthropic speaks the Messages API, to Anthropic and to the endpoints that imitate it.
//
// The SDK carries requests and frames events. Bodies and replies are handled here, because the SDK
// encodes the whole history anew for each request, and hides cut streams and cut tool input.
package anthropic

import (
	"bytes"
	"context"
	"errors"
	"net/http"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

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
		option.WithHTTPClient(exchange.HTTPClient()),
	}
	switch {
	case endpoint.Key == "":
	case endpoint.Bearer:
		options = append(options, option.WithAuthToken(endpoint.Key))
	default: // WithAPIKey would send a bearer token too, which not every gateway takes
		options = append(options, option.WithHeader("x-api-key", endpoint.Key))
	}
	return &Client{endpoint: endpoint, sdk: sdk.Client{Options: options}, encoder: encoder{plainThinking: endpoint.NeedsThinking}}
}

// Stream implements llm.Provider.
func (c *Client) Stream(ctx context.Context, req *llm.Request, progress func(llm.Progress)) (*llm.Reply, error) {
	body, err := c.encoder.encode(req)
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
