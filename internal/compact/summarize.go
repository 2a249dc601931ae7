package compact

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
)

//go:embed summarize.md
var summarizerPrompt string

const (
	maxSummaryWords = 1500
	minPartBytes    = 1500
	maxTailTokens   = 20_000
)

var errSummaryCut = errors.New("it ran into the output limit")

// Summarize replaces all but the latest steps with a summary. If it fails, nothing is replaced.
func (c *Compactor) Summarize(ctx context.Context, focus string) error {
	history := &c.Agent.History
	if !c.Memory.HasPrompt() {
		return errors.New("there is nothing to summarise yet")
	}
	// If this fails or frees little, another try on the next step would cost as much and do no better.
	defer func() { c.notBefore = min(history.Tokens()+c.summarizeAt()/10, c.limit) }()
	c.Agent.Record(agent.Event{Type: agent.Compacting})
	summary, err := c.summaryOf(ctx, transcript(history.Messages), focus)
	if err != nil {
		return fmt.Errorf("the summary failed, so nothing was replaced (%w)", err)
	}
	if c.usable() < c.limit/2 {
		c.Agent.Record(agent.Event{Type: agent.Warned, Text: "instruction files, skills and tools take over half of the context window; shorten them, or use a larger window"})
	}

	prompts, pending := c.Memory.prompts, ""
	if c.Memory.unanswered {
		prompts, pending = prompts[:len(prompts)-1], prompts[len(prompts)-1]
	}
	text := c.replacement(summary, prompts)
	room := c.limit - history.FixedTokens() - llm.Estimate(text)
	kept := tailLength(history.Messages, min(c.summarizeAt()/5, maxTailTokens, estimate(history.Messages)/4), room)
	if kept == 0 && pending != "" {
		bytes := max(room*9/10*llm.BytesPerToken, minPartBytes)
		text += "\n\nThe user's new message, which you have yet to answer:\n" + quote(pending, bytes)
		if len(pending) > bytes {
			c.Agent.Record(agent.Event{Type: agent.Warned, Text: "your message is too long for the context window, so the model gets it without its middle"})
		}
	}
	c.Agent.Record(agent.Event{Type: agent.Compacted, Text: text, Kept: kept, KeepsThinking: c.KeepsThinking})
	return nil
}

// tailLength counts the latest messages that stay as they are: the step that the model has yet to act on
// if there is any room for it, and earlier ones within the budget. It never parts a call from its result.
func tailLength(messages []*llm.Message, budget, room int) int {
	kept, tokens, hasStep := 0, 0, false
	for i := len(messages) - 1; i > 0; i-- {
		m := messages[i]
		tokens += llm.EstimateBlocks(m.Blocks)
		if tokens > room || (hasStep && tokens > budget) {
			break
		}
		if m.Blocks[0].Kind != llm.KindToolResult {
			kept = len(messages) - i
		}
		hasStep = hasStep || m.Role == llm.Assistant
	}
	return kept
}

// summaryOf reads a transcript in parts that fit a request, carrying the summary from each to the next.
func (c *Compactor) summaryOf(ctx context.Context, text, focus string) (string, error) {
	summary := ""
	words := min(c.Agent.Model.ReplyBudget()/6, maxSummaryWords)
	partBytes := c.limit * 3 / 4 * llm.BytesPerToken
	for shortened := false; text != ""; {
		part := head(text, partBytes)
		next, err := c.ask(ctx, summaryRequest(summary, part, focus, words))
		switch {
		case llm.FailureOf(err) == llm.Overflow && len(part) > minPartBytes:
			partBytes = len(part) / 2
		case errors.Is(err, errSummaryCut) && !shortened:
			words, shortened = words/3, true
		case err != nil:
			return "", err
		default:
			summary, text = next, text[len(part):]
		}
	}
	return summary, nil
}

// summaryRequest puts the instructions last, where a model heeds them most.
func summaryRequest(earlier, part, focus string, words int) string {
	var b strings.Builder
	if earlier != "" {
		fmt.Fprintf(&b, "The summary of the transcript's earlier parts, which yours must include:\n<summary>\n%s\n</summary>\n\n", earlier)
	}
	fmt.Fprintf(&b, "<transcript>\n%s\n</transcript>\n\nSummarise this in at most %d words.", part, words)
	if focus != "" {
		fmt.Fprintf(&b, " Above all, keep in full detail whatever bears on this focus, and be brief on the rest: %s", focus)
	}
	return b.String()
}

func (c *Compactor) ask(ctx context.Context, text string) (string, error) {
	request := &llm.Request{
		Model: c.Agent.Model, System: summarizerPrompt, OneOff: true,
		Messages: []*llm.Message{{Role: llm.User, Blocks: []llm.Block{llm.Text(text)}}},
	}
	reply, err := c.Summarizer.Stream(ctx, request, func(p llm.Progress) {
		if p.Kind != llm.MoreText && p.Kind != llm.MoreThinking { // the summary is no answer to the user
			c.Agent.ShowProgress(p)
		}
	})
	if err != nil {
		return "", err
	}
	c.Agent.Record(agent.Event{Type: agent.Spent, Text: "summary", Usage: &reply.Usage})
	summary := strings.TrimSpace(llm.TextOf(reply.Blocks))
	switch {
	case reply.Stop == llm.StopRefusal:
		return "", errors.New("the model declined to write it")
	case reply.Stop.Cut():
		return "", errSummaryCut
	case summary == "":
		return "", errors.New("it was empty")
	}
	return summary, nil
}

// transcript is plain text, which can be cut anywhere and needs no tools to be sent.
func transcript(messages []*llm.Message) string {
	var b strings.Builder
	for _, m := range messages {
		for _, block := range m.Blocks {
			switch block.Kind {
			case llm.KindText:
				fmt.Fprintf(&b, "[%s]\n%s\n\n", m.Role, block.Text)
			case llm.KindToolUse:
				fmt.Fprintf(&b, "[call] %s %s\n\n", block.Name, block.Input)
			case llm.KindToolResult:
				fmt.Fprintf(&b, "[result]\n%s\n\n", llm.TextOf(block.Content))
			}
		}
	}
	return b.String()
}
