// Package openai speaks the chat completions format, to OpenAI and to the many servers that imitate it.
package openai

import (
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
		Endpoint: c.endpoint, Request: req, Progress: progress,
		Post: func(ctx context.Context) (*http.Response, error) {
			return exchange.Post(ctx, c.endpoint, "/chat/completions", body)
		},
		Decoder: &decoder{},
	}.Run(ctx)
	if err != nil && h.Effort != noEffort && strings.Contains(err.Error(), "reasoning_effort to 'none'") {
		c.unreasoning = req.Model.ID
		return nil, &llm.Error{Failure: llm.Transient, Message: req.Model.ID + " takes tools only with reasoning off in this API, so it is now off; try again"}
	}
	return reply, err
}
