package openai

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

// maxStreamBytes allows for the JSON around each token.
const maxStreamBytes = 8 * exchange.MaxReplyBytes

// assembler turns chunks into a reply.
type assembler struct {
	req      *llm.Request
	progress func(llm.Progress)
	thought  thought
	text     strings.Builder
	calls    []*partialCall
	latest   *partialCall // the one that the last piece belonged to
	finish   string
	refused  bool
	usage    *wireUsage
	received int // bytes of chunks
	written  int // bytes of text, reasoning and arguments
}

type partialCall struct {
	index     *int
	id, name  string
	arguments strings.Builder
}

// Read goes on past the finish reason, because the usage follows it. It doesn't take [DONE] for
// the end of the reply: a gateway sends that when its upstream breaks off, too.
func (a *assembler) Read(response *http.Response) error {
	for frame, err := range frames(response.Body) {
		if err != nil {
			return err
		}
		if string(frame) == "[DONE]" {
			break
		}
		if err := a.add(frame); err != nil {
			return err
		}
	}
	switch a.finish {
	case "":
		return exchange.ErrEndedEarly
	case "error", "abort", "network_error", "insufficient_system_resource":
		return fmt.Errorf("it ended with the reason %q", a.finish)
	}
	return nil
}

func (a *assembler) add(frame []byte) error {
	var c chunk
	if err := json.Unmarshal(frame, &c); err != nil {
		return exchange.Malformed(frame)
	}
	if len(c.Error) > 0 && string(c.Error) != "null" {
		return exchange.RefusedInStream(frame)
	}
	if a.received += len(frame); a.received > maxStreamBytes || a.written > exchange.MaxReplyBytes {
		return exchange.ErrEndless
	}
	a.usage = cmp.Or(c.Usage, a.usage)
	for _, choice := range c.Choices {
		a.extend(&choice.Delta)
		a.finish = cmp.Or(choice.Finish, a.finish)
	}
	return nil
}

func (a *assembler) extend(d *delta) {
	a.show(llm.MoreThinking, a.thought.add(d))
	a.text.WriteString(d.Content + d.Refusal)
	a.show(llm.MoreText, d.Content+d.Refusal)
	a.refused = a.refused || d.Refusal != ""
	for _, piece := range d.ToolCalls {
		call := a.callOf(piece)
		call.id, call.name = cmp.Or(call.id, piece.ID), cmp.Or(call.name, piece.Function.Name)
		call.arguments.WriteString(piece.Function.Arguments)
		a.latest = call
		a.written += len(piece.Function.Arguments)
	}
}

func (a *assembler) show(kind llm.ProgressKind, text string) {
	if text != "" {
		a.written += len(text)
		a.progress(llm.Progress{Kind: kind, Text: text})
	}
}

// callOf finds the call that a piece continues, or starts one.
func (a *assembler) callOf(piece toolCall) *partialCall {
	for _, call := range slices.Backward(a.calls) {
		if piece.Index != nil && call.index != nil && *piece.Index != *call.index {
			continue
		}
		if call.isContinuedBy(piece) {
			return call
		}
		break
	}
	a.calls = append(a.calls, &partialCall{index: piece.Index})
	return a.calls[len(a.calls)-1]
}

// isContinuedBy allows for servers that give every call the same index or none, and for those that repeat the name in each piece.
func (c *partialCall) isContinuedBy(piece toolCall) bool {
	switch {
	case piece.Function.Name == "" || c.name == "":
		return true
	case piece.Function.Name != c.name, piece.ID != "" && c.id != "" && piece.ID != c.id:
		return false
	}
	return piece.Function.Arguments == "" || !json.Valid([]byte(c.arguments.String()))
}

// Usage is an estimate where the server has begun to answer but counted nothing, as in any reply that breaks off.
func (a *assembler) Usage() llm.Usage {
	u := a.usage
	switch {
	case a.received == 0:
		return llm.Usage{}
	case u == nil || u.Prompt == 0:
		return a.req.Model.Priced(llm.Usage{Input: estimateInput(a.req), Output: a.written / llm.BytesPerToken})
	}
	usage := llm.Usage{Output: u.Completion, CacheRead: cmp.Or(u.Details.CacheRead, u.CacheHit), CacheWrite: u.Details.CacheWrite}
	usage.Input = max(0, u.Prompt-usage.CacheRead-usage.CacheWrite)
	if dollars, err := strconv.ParseFloat(string(u.Cost), 64); err == nil && dollars > 0 {
		usage.Cost = llm.Cost{USD: dollars}
		return usage
	}
	return a.req.Model.Priced(usage)
}

func estimateInput(req *llm.Request) int {
	tokens := llm.Estimate(req.System)
	for _, t := range req.Tools {
		tokens += llm.Estimate(t.Description) + len(t.Schema)/llm.BytesPerToken
	}
	for _, m := range req.Messages {
		tokens += llm.EstimateBlocks(m.Blocks)
	}
	return tokens
}

// Reply keeps only what either format would take back.
func (a *assembler) Reply() *llm.Reply {
	r := &llm.Reply{Stop: a.stop(), Usage: a.Usage()}
	hasText := strings.TrimSpace(a.text.String()) != ""
	if block, ok := a.thought.block(); ok && (hasText || len(a.calls) > 0) { // a turn may not end in thinking
		r.Blocks = append(r.Blocks, block)
	}
	if hasText {
		r.Blocks = append(r.Blocks, llm.Text(a.text.String()))
	}
	for _, call := range a.calls {
		cut := r.Stop.Cut() && (call == a.latest || call.arguments.Len() == 0)
		exchange.ToolCall{ID: call.id, Name: call.name, Input: call.arguments.String(), Cut: cut}.AddTo(r, a.req.Messages)
	}
	return r
}

// stop uses the Messages format's words, which are those of the event stream.
func (a *assembler) stop() llm.StopReason {
	switch {
	case a.refused, a.finish == "content_filter", a.finish == "sensitive":
		return llm.StopRefusal
	case a.finish == "length":
		return llm.StopMaxTokens
	case a.finish == string(llm.StopWindowFull):
		return llm.StopWindowFull
	case len(a.calls) > 0:
		return "tool_use"
	}
	return "end_turn"
}
