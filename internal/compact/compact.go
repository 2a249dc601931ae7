// Package compact keeps a conversation within the model's window: first by clearing old tool results,
// then by having the model summarise. Each rewrite is an event, so a resumed session repeats it exactly.
package compact

import (
	"cmp"
	"context"
	"fmt"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
	"cc4u/internal/output"
)

// Thresholds say when to compact. Zero means the default.
type Thresholds struct {
	ClearAt      float64 // the share of the window at which old results are cleared
	ClearAtLeast float64 // the share of the conversation that a clearing must free
	SummarizeAt  float64 // the share of the window at which the model summarises
}

const (
	defaultClearAt      = 0.5
	defaultClearAtLeast = 0.3
	defaultSummarizeAt  = 0.8
	// In a very large window, carrying old results costs more than clearing them long before it is half full.
	maxDefaultClearTokens = 150_000
)

// Config is what a Compactor works with.
type Config struct {
	Agent      *agent.Agent
	Memory     *Memory      // must be given each of the agent's events
	Summarizer llm.Provider // not the agent's own, which remembers the conversation's encoding
	Thresholds Thresholds
	Outputs    *output.Store
	Transcript string // the path of the agent's log
	Root       string // the workspace
	// KeepsThinking is set for a provider that needs thinking back even after a rewrite.
	KeepsThinking bool
	// State returns what else must outlast a summary, such as open tasks and running jobs.
	State func() []string
}

// Compactor serves one agent.
type Compactor struct {
	Config
	limit     int // the most tokens that a request may hold
	notBefore int // the size below which no summary is tried unasked
}

// New returns a compactor to be the agent's Window.
func New(config Config) *Compactor {
	model := config.Agent.Model
	return &Compactor{Config: config, limit: model.Window - model.ReplyBudget()}
}

// MakeRoom fails only if the next request can't be made. A summary that fails sooner is a warning.
func (c *Compactor) MakeRoom(ctx context.Context, overflowed bool) error {
	history := &c.Agent.History
	if overflowed {
		return c.afterOverflow(ctx)
	}
	if focus := c.Memory.requested; focus != nil {
		if err := c.Summarize(ctx, *focus); err != nil {
			c.Agent.Record(agent.Event{Type: agent.Noted, Text: fmt.Sprintf("Compaction failed: %v.", err)})
			return c.warn(ctx, err)
		}
		return nil
	}
	if history.Tokens() > min(c.clearAt(), c.summarizeAt()) {
		c.clear()
	}
	if history.Tokens() <= max(c.summarizeAt(), c.notBefore) || c.Memory.repliesSinceSummary == 0 {
		return nil
	}
	return c.warn(ctx, c.Summarize(ctx, ""))
}

// afterOverflow learns that the window is smaller than was thought.
func (c *Compactor) afterOverflow(ctx context.Context) error {
	c.limit = min(c.limit, max(c.Agent.History.Tokens()*9/10, c.limit/2))
	if err := c.Summarize(ctx, ""); err != nil {
		return fmt.Errorf("the conversation does not fit the window of %s, and %w; set --context-window to the model's real window, or start a new session",
			c.Agent.Model.ID, err)
	}
	return nil
}

func (c *Compactor) warn(ctx context.Context, err error) error {
	if err != nil && ctx.Err() == nil {
		c.Agent.Record(agent.Event{Type: agent.Warned, Text: err.Error()})
	}
	return ctx.Err()
}

func (c *Compactor) clearAt() int {
	if c.Thresholds.ClearAt > 0 {
		return c.ofWindow(c.Thresholds.ClearAt)
	}
	return min(c.ofWindow(defaultClearAt), maxDefaultClearTokens)
}

func (c *Compactor) summarizeAt() int {
	return min(c.ofWindow(cmp.Or(c.Thresholds.SummarizeAt, defaultSummarizeAt)), c.limit)
}

func (c *Compactor) ofWindow(share float64) int { return int(share * float64(c.Agent.Model.Window)) }
