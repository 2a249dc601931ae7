// Package responses speaks OpenAI's Responses API, and asks it to store nothing: each request
// carries the whole conversation, with the model's reasoning encrypted.
package responses

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

const noEffort = "none"

// Client is an llm.Provider for one conversation: it remembers that conversation's encoding.
type Client struct {
	endpoint    llm.Endpoint
	turns       exchange.TurnCache[dialect, inputItem]
	noSummaries bool // they were refused, as to an organization that OpenAI has not verified
}

// New makes no connection.
func New(endpoint llm.Endpoint) *Client { return &Client{endpoint: endpoint} }

// Stream implements llm.Provider.
func (c *Client) Stream(ctx context.Context, req *llm.Request, progress func(llm.Progress)) (*llm.Reply, error) {
	body, err := c.turns.Body(c.head(req), "input", nil, req.Messages, dialect{images: req.Model.Images})
	if err != nil {
		return nil, err
	}
	reply, err := exchange.Call{
		Endpoint: c.endpoint, Request: req, Progress: progress, Decoder: &decoder{},
		Post: func(ctx context.Context) (*http.Response, error) {
			return exchange.Post(ctx, c.endpoint, "/responses", body)
		},
	}.Run(ctx)
	if err != nil && !c.noSummaries && refusesSummaries(err) {
		c.noSummaries = true
		return c.Stream(ctx, req, progress)
	}
	return reply, err
}

func refusesSummaries(err error) bool {
	return llm.FailureOf(err) == llm.Fatal && (strings.Contains(err.Error(), "reasoning summaries") || strings.Contains(err.Error(), "reasoning.summary"))
}

func (c *Client) head(req *llm.Request) head {
	h := head{Model: req.Model.ID, MaxTokens: req.Model.ReplyBudget(), Stream: true, Instructions: req.System}
	for _, t := range req.Tools {
		h.Tools = append(h.Tools, tool{Type: "function", Name: t.Name, Description: t.Description, Parameters: t.Schema})
	}
	if !req.OneOff { // requests with one key go to one cache, after a resume too
		h.CacheKey = fmt.Sprintf("%.16x", sha256.Sum256([]byte(llm.TextOf(req.Messages[0].Blocks))))
	}
	switch {
	case req.Effort == "" && req.Model.Thinking == "": // a model that can't reason refuses both fields
	case req.Effort == "" && req.Model.Thinking == "disabled":
		h.Reasoning = &reasoning{Effort: noEffort}
	default:
		h.Reasoning, h.Include = &reasoning{Effort: cmp.Or(req.Effort, "medium")}, []string{"reasoning.encrypted_content"}
		if !c.noSummaries {
			h.Reasoning.Summary = "auto"
		}
	}
	return h
}
