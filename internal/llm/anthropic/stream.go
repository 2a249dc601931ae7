package anthropic

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

// assembler turns events into a reply.
type assembler struct {
	req      *llm.Request
	progress func(llm.Progress)
	blocks   []*partialBlock
	stop     llm.StopReason
	usage    llm.Usage
	size     int
}

type partialBlock struct {
	index           int
	start           eventContent
	body, signature strings.Builder // body is the text, the thinking or the tool's input
}

// Read implements exchange.Assembler.
func (a *assembler) Read(response *http.Response) error {
	frames := ssestream.NewDecoder(response)
	for frames.Next() {
		frame := frames.Event()
		if frame.Type == "error" {
			return exchange.RefusedInStream(frame.Data)
		}
		if frame.Type == "ping" || len(bytes.TrimSpace(frame.Data)) == 0 {
			continue
		}
		var e event
		if err := json.Unmarshal(frame.Data, &e); err != nil {
			return exchange.Malformed(frame.Data)
		}
		e.Type = cmp.Or(e.Type, frame.Type)
		if e.Type == "error" || (len(e.Error) > 0 && string(e.Error) != "null") {
			return exchange.RefusedInStream(frame.Data)
		}
		if e.Type == "message_stop" {
			return nil
		}
		if err := a.add(&e); err != nil {
			return err
		}
	}
	return cmp.Or(frames.Err(), exchange.ErrEndedEarly)
}

func (a *assembler) add(e *event) error {
	switch e.Type {
	case "message_start":
		a.count(e.Message.Usage)
	case "message_delta":
		a.stop = cmp.Or(e.Delta.StopReason, a.stop)
		a.count(e.Usage)
	case "content_block_start":
		block := &partialBlock{index: e.Index, start: e.Block}
		a.blocks = append(a.blocks, block)
		return a.extend(block, e.Block)
	case "content_block_delta":
		for _, block := range slices.Backward(a.blocks) {
			if block.index == e.Index {
				return a.extend(block, e.Delta)
			}
		}
		return fmt.Errorf("an event continues block %d, which never started", e.Index)
	}
	return nil
}

// count takes the latest figure of each kind: they are totals, and some endpoints send zeros first.
func (a *assembler) count(u wireUsage) {
	if u.Input+u.CacheRead+u.CacheWrite > 0 {
		a.usage.Input = u.Input
	}
	a.usage.Output = cmp.Or(u.Output, a.usage.Output)
	a.usage.CacheRead = cmp.Or(u.CacheRead, a.usage.CacheRead)
	a.usage.CacheWrite = cmp.Or(u.CacheWrite, a.usage.CacheWrite)
}

func (a *assembler) extend(block *partialBlock, more eventContent) error {
	body := more.Text + more.Thinking + more.PartialJSON
	if a.size += len(body) + len(more.Signature); a.size > exchange.MaxReplyBytes {
		return exchange.ErrEndless
	}
	block.body.WriteString(body)
	block.signature.WriteString(more.Signature)
	if more.Text != "" {
		a.progress(llm.Progress{Kind: llm.MoreText, Text: more.Text})
	}
	if more.Thinking != "" {
		a.progress(llm.Progress{Kind: llm.MoreThinking, Text: more.Thinking})
	}
	return nil
}

// Usage implements exchange.Assembler.
func (a *assembler) Usage() llm.Usage { return a.req.Model.Priced(a.usage) }

// Reply keeps only what the API would take back.
func (a *assembler) Reply() *llm.Reply {
	r := &llm.Reply{Stop: a.stop, Usage: a.Usage()}
	for i, p := range a.blocks {
		block := llm.Block{Kind: p.start.Type}
		switch block.Kind {
		case llm.KindText:
			if block.Text = p.body.String(); strings.TrimSpace(block.Text) == "" {
				continue
			}
		case llm.KindThinking:
			block.Text, block.Signature = p.body.String(), p.signature.String()
		case llm.KindRedacted:
			block.Data = p.start.Data
		case llm.KindToolUse:
			exchange.ToolCall{
				ID: p.start.ID, Name: p.start.Name, Input: cmp.Or(p.body.String(), string(p.start.Input)),
				Cut: a.stop.Cut() && i == len(a.blocks)-1,
			}.AddTo(r, a.req.Messages)
			continue
		default:
			continue
		}
		r.Blocks = append(r.Blocks, block)
	}
	// A turn may not end in thinking, and thinking that was cut has no signature.
	for len(r.Blocks) > 0 && r.Blocks[len(r.Blocks)-1].IsThinking() {
		r.Blocks = r.Blocks[:len(r.Blocks)-1]
	}
	return r
}
