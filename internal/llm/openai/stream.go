package openai

import (
	"cmp"
	"encoding/json"
	"slices"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

// decoder implements exchange.Decoder.
type decoder struct {
	thought        thought
	thinking, text exchange.Part
	calls          []partialCall
	hadDelta       bool
	refused        bool
}

type partialCall struct {
	*exchange.Part
	index *exchange.Int
}

// Decode goes on past the finish reason, because the usage follows it.
func (d *decoder) Decode(draft *exchange.Draft, frame exchange.Frame) (last bool, err error) {
	var c chunk
	if err := frame.Decode(&c); err != nil {
		return false, err
	}
	if c.Choices == nil && !c.Usage.Present {
		return false, exchange.ErrForeignFrame
	}
	if c.Prompt != nil {
		draft.PromptRead(*c.Prompt)
	}
	u := c.Usage.Value
	u.Details.Value.Read = cmp.Or(u.Details.Value.Read, u.CacheHit)
	draft.SetUsage(u.Prompt, max(u.Completion, u.Total-u.Prompt), u.Details.Value, u.Cost)
	for _, choice := range c.Choices {
		switch {
		case choice.Delta.Present:
			d.extend(draft, &choice.Delta.Value)
			d.hadDelta = d.hadDelta || d.text.Body() != "" || len(d.calls) > 0
		case choice.Message.Present && !d.hadDelta: // after deltas, it only repeats them
			d.extend(draft, &choice.Message.Value)
			if frame.Unframed {
				choice.Finish = cmp.Or(choice.Finish, "stop")
			}
		}
		if err := draft.SetStop(choice.Finish); err != nil {
			return false, err
		}
	}
	return false, nil
}

func (d *decoder) End(draft *exchange.Draft) error {
	if draft.Stop == "" {
		return exchange.ErrEndedEarly
	}
	if d.refused {
		draft.Stop = llm.StopRefusal
	}
	draft.Parts = slices.Insert(draft.Parts, 0, &d.text)
	if d.thinking.Block = d.thought.block(); d.thinking.Body() != "" || d.thinking.Data != "" {
		draft.Parts = slices.Insert(draft.Parts, 0, &d.thinking)
	}
	return nil
}

func (d *decoder) extend(draft *exchange.Draft, more *delta) {
	d.thinking.Kind, d.text.Kind = llm.KindThinking, llm.KindText
	draft.Write(&d.thinking, d.thought.add(more))
	draft.Write(&d.text, string(more.Content.Text+more.Refusal))
	d.refused = d.refused || more.Refusal != ""
	pieces := more.ToolCalls.Value
	if old := more.FunctionCall.Value; len(pieces) == 0 && old != (callFunction{}) {
		pieces = []callPiece{{Function: old}}
	}
	for i, piece := range pieces {
		// Two named entries of one list are two calls, even if nothing else tells them apart.
		call := d.callOf(draft, piece, i > 0 && piece.Function.Name != "" && piece.Index == nil)
		call.ID, call.Name = cmp.Or(call.ID, string(piece.ID)), cmp.Or(call.Name, piece.Function.Name)
		call.Extra = cmp.Or(call.Extra, string(piece.Extra.Value))
		draft.Write(call.Part, string(piece.Function.Arguments))
	}
}

// callOf finds the call that a piece continues, or starts one.
func (d *decoder) callOf(draft *exchange.Draft, piece callPiece, isNew bool) partialCall {
	for _, call := range slices.Backward(d.calls) {
		if piece.Index != nil && call.index != nil && *piece.Index != *call.index {
			continue
		}
		if !isNew && call.isContinuedBy(piece) {
			return call
		}
		break
	}
	d.calls = append(d.calls, partialCall{draft.Add(llm.Block{Kind: llm.KindToolUse}), piece.Index})
	return d.calls[len(d.calls)-1]
}

// isContinuedBy allows for servers that give every call the same index or none, and for those that repeat the name in each piece.
func (c partialCall) isContinuedBy(piece callPiece) bool {
	switch {
	case piece.Function.Name == "" || c.Name == "":
		return true
	case piece.Function.Name != c.Name, piece.ID != "" && c.ID != "" && string(piece.ID) != c.ID:
		return false
	}
	return piece.Function.Arguments == "" || !json.Valid([]byte(c.Body()))
}
