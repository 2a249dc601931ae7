// Package openai speaks the chat completions format, to OpenAI and to the many servers that imitate it.
package openai

import (
	"bytes"
	"context"
	"net/http"
	"strings"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

// Client is an llm.Provider for one conversation: it remembers that conversation's encoding.
type Client struct {
	endpoint llm.Endpoint
	encoder  encoder
	// unreasoning is a model that has refused to reason and take tools at once, as those since GPT-5.4 do in this format.
	unreasoning string
}

// New makes no connection.
func New(endpoint llm.Endpoint) *Client { return &Client{endpoint: endpoint} }

// Stream implements llm.Provider.
func (c *Client) Stream(ctx context.Context, req *llm.Request, progress func(llm.Progress)) (*llm.Reply, error) {
	speech := dialectOf(c.endpoint, req.Model)
	h := speech.head(req)
	if req.Model.ID == c.unreasoning {
		h.Effort = noEffort
	}
	body, err := c.encoder.encode(h, req, speech)
	if err != nil {
		return nil, err
	}
	reply, err := exchange.Call{
		Endpoint: c.endpoint, Model: req.Model.ID, Progress: progress,
		Post:  func(ctx context.Context) (*http.Response, error) { return c.post(ctx, body) },
		Parts: &assembler{req: req, progress: progress},
	}.Run(ctx)
	if err != nil && h.Effort != noEffort && strings.Contains(err.Error(), "reasoning_effort to 'none'") {
		c.unreasoning = req.Model.ID
		return nil, &llm.Error{Failure: llm.Transient, Message: req.Model.ID + " takes tools only with reasoning off in this API, so it is now off; try again"}
	}
	return reply, err
}

func (c *Client) post(ctx context.Context, body []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.BaseURL+"/chat/completions", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "cc4u")
	if c.endpoint.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.endpoint.Key)
	}
	return exchange.HTTPClient().Do(request)
}
