package anthropic

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

// decoder implements exchange.Decoder.
type decoder struct {
	blocks  []*partialBlock
	stopped bool // message_stop has come
}

type partialBlock struct {
	*exchange.Part
	index  *exchange.Int
	input  string // a call's, where it came with the start
	closed bool
}

func (b *partialBlock) isAt(index *exchange.Int) bool {
	return index == nil || b.index == nil || *b.index == *index
}

func (d *decoder) Decode(draft *exchange.Draft, frame exchange.Frame) (last bool, err error) {
	var e event
	if err := frame.Decode(&e); err != nil {
		return false, err
	}
	switch kind := cmp.Or(e.Type, frame.Event); {
	case kind == "message_start":
		count(&draft.Usage, e.Message.Value.Usage.Value)
	case kind == "content_block_start":
		d.start(draft, e.Index, e.Block.Value)
	case kind == "content_block_delta":
		err = d.extend(draft, e.Index, e.Delta.Value)
	case kind == "content_block_stop":
		for _, block := range d.blocks {
			block.closed = block.closed || block.isAt(e.Index)
		}
	case kind == "message_delta":
		count(&draft.Usage, e.Usage.Value)
		err = draft.SetStop(cmp.Or(e.Delta.Value.StopReason, e.StopReason))
	case kind == "message_stop":
		count(&draft.Usage, e.Usage.Value)
		d.stopped = true
	case kind == "ping":
	case e.Content != nil && len(d.blocks) == 0 && (kind == "message" || e.StopReason != ""):
		return true, d.addWhole(draft, e.message)
	default:
		err = exchange.ErrForeignFrame
	}
	return d.stopped, err
}

func (d *decoder) End(draft *exchange.Draft) error {
	for _, block := range d.blocks {
		if block.Kind == llm.KindToolUse && block.Body() == "" && block.input != "{}" {
			draft.Write(block.Part, block.input)
		}
	}
	// A gateway may send message_stop when its upstream breaks off.
	if draft.Stop == "" && (!d.stopped || d.endsMidBlock()) {
		return exchange.ErrEndedEarly
	}
	return nil
}

// endsMidBlock allows for gateways that close no block: a call's input shows by itself that it is whole.
func (d *decoder) endsMidBlock() bool {
	for i, block := range d.blocks {
		isCall := block.Kind == llm.KindToolUse
		if !block.closed && (isCall && !json.Valid([]byte(block.Body())) || !isCall && i == len(d.blocks)-1) {
			return true
		}
	}
	return false
}

func (d *decoder) addWhole(draft *exchange.Draft, m message) error {
	var blocks []eventContent
	if json.Unmarshal(m.Content, &blocks) != nil {
		blocks = []eventContent{{Type: llm.KindText}}
		if m.Content[0] != '"' || blocks[0].Text.UnmarshalJSON(m.Content) != nil {
			return errors.New("its content is neither text nor a list of blocks")
		}
	}
	for _, block := range blocks {
		d.start(draft, nil, block)
	}
	count(&draft.Usage, m.Usage.Value)
	return draft.SetStop(cmp.Or(m.StopReason, "end_turn"))
}

func (d *decoder) start(draft *exchange.Draft, index *exchange.Int, c eventContent) *partialBlock {
	b := llm.Block{Kind: c.Type}
	switch c.Type {
	case llm.KindThinking:
		b.Signature = c.Signature
	case llm.KindRedacted:
		b.Data = c.Data
	case llm.KindToolUse:
		b.ID, b.Name = string(c.ID), c.Name
	}
	block := &partialBlock{Part: draft.Add(b), index: index, input: string(c.Input)}
	d.blocks = append(d.blocks, block)
	if c.Type == llm.KindText || c.Type == llm.KindThinking {
		draft.Write(block.Part, string(c.Text+c.Thinking))
	}
	return block
}

// extend goes by what a delta holds, since some gateways start no block, or one for all kinds of content.
func (d *decoder) extend(draft *exchange.Draft, index *exchange.Int, more eventContent) error {
	blockFor := func(kind llm.Kind) *exchange.Part {
		if block := d.find(index, kind); block != nil {
			return block.Part
		}
		return d.start(draft, index, eventContent{Type: kind}).Part
	}
	switch {
	case more.Thinking != "", more.Signature != "", more.Type == "thinking_delta" && more.Text != "":
		thinking := blockFor(llm.KindThinking)
		thinking.Signature += more.Signature
		draft.Write(thinking, string(more.Thinking+more.Text))
	case more.Text != "":
		draft.Write(blockFor(llm.KindText), string(more.Text))
	case more.PartialJSON != "":
		call := cmp.Or(d.find(index, llm.KindToolUse), d.find(index, "server_tool_use"), d.find(index, "mcp_tool_use"))
		if call == nil {
			return errors.New("an event continues a tool call that never started")
		}
		draft.Write(call.Part, string(more.PartialJSON))
	}
	return nil
}

func (d *decoder) find(index *exchange.Int, kind llm.Kind) *partialBlock {
	for _, block := range slices.Backward(d.blocks) {
		if block.Kind == kind && block.isAt(index) {
			return block
		}
	}
	return nil
}

// count takes the latest figure of each kind: they are totals, and some endpoints send zeros first.
func count(usage *llm.Usage, u wireUsage) {
	if u.Input+u.CacheRead+u.CacheWrite > 0 {
		usage.Input = int(u.Input)
	}
	usage.Output = cmp.Or(int(u.Output), usage.Output)
	usage.CacheRead = cmp.Or(int(u.CacheRead), usage.CacheRead)
	usage.CacheWrite = cmp.Or(int(u.CacheWrite), usage.CacheWrite)
}
