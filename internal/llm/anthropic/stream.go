package anthropic

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"

	"cc4u/internal/llm"
)

// maxReplyBytes is far above any model's output limit. It stops a server that never stops.
const maxReplyBytes = 32 << 20

var (
	errEndedEarly = errors.New("the stream ended early")
	errEndless    = fmt.Errorf("the reply is longer than %d MB", maxReplyBytes>>20)
)

// assembler turns events into a reply.
type assembler struct {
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

// read succeeds only when it has seen the end of the message.
func (a *assembler) read(frames ssestream.Decoder) error {
	for frames.Next() {
		frame := frames.Event()
		if frame.Type == "error" {
			return parseRefusal(0, frame.Data)
		}
		if frame.Type == "ping" || len(bytes.TrimSpace(frame.Data)) == 0 {
			continue
		}
		var e event
		if err := json.Unmarshal(frame.Data, &e); err != nil {
			return fmt.Errorf("an event is malformed: %s", excerpt(string(frame.Data)))
		}
		e.Type = cmp.Or(e.Type, frame.Type)
		if e.Type == "error" || (len(e.Error) > 0 && string(e.Error) != "null") {
			return parseRefusal(0, frame.Data)
		}
		if e.Type == "message_stop" {
			return nil
		}
		if err := a.add(&e); err != nil {
			return err
		}
	}
	return cmp.Or(frames.Err(), errEndedEarly)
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
	if a.size += len(body) + len(more.Signature); a.size > maxReplyBytes {
		return errEndless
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

// reply keeps only what the API would take back.
func (a *assembler) reply(req *llm.Request) *llm.Reply {
	r := &llm.Reply{Stop: a.stop, Usage: req.Model.Priced(a.usage)}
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
			block.ID, block.Name = uniqueID(p.start.ID, req.Messages, r.Blocks), cmp.Or(p.start.Name, "unnamed")
			input, ok := p.input()
			if cut := a.stop.Cut() && i == len(a.blocks)-1; cut || !ok {
				input = json.RawMessage("{}")
				r.Unusable = append(r.Unusable, block.ID)
			}
			block.Input = input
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

// input reports whether the call's input is a JSON object.
func (p *partialBlock) input() (json.RawMessage, bool) {
	var compact bytes.Buffer
	err := json.Compact(&compact, []byte(cmp.Or(p.body.String(), string(p.start.Input), "{}")))
	return compact.Bytes(), err == nil && compact.Bytes()[0] == '{'
}

// uniqueID stands in for local servers that leave IDs out or repeat them.
func uniqueID(id string, history []*llm.Message, siblings []llm.Block) string {
	taken := func(blocks []llm.Block) bool {
		return slices.ContainsFunc(blocks, func(b llm.Block) bool { return b.ID == id })
	}
	if id == "" || taken(siblings) || slices.ContainsFunc(history, func(m *llm.Message) bool { return taken(m.Blocks) }) {
		return "call_" + rand.Text()
	}
	return id
}
