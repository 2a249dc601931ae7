package openai

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

// encoder builds request bodies. It keeps each turn's JSON, so a step encodes only what is new.
type encoder struct {
	speech dialect
	turns  []encodedTurn
}

type encodedTurn struct {
	messages []*llm.Message
	json     []byte // the turn's chat messages, separated by commas
}

func (e *encoder) encode(h head, req *llm.Request, speech dialect) ([]byte, error) {
	if err := e.catchUp(req.Messages, speech); err != nil {
		return nil, err
	}
	start, err := exchange.Marshal(h)
	if err != nil {
		return nil, err
	}
	pieces := make([][]byte, 0, 1+len(e.turns))
	if req.System != "" {
		system, err := exchange.Marshal(message{Role: "system", Content: req.System})
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, system)
	}
	for _, turn := range e.turns {
		pieces = append(pieces, turn.json)
	}
	last := len(pieces) - 1
	pieces[0] = slices.Concat(start[:len(start)-1], []byte(`,"messages":[`), pieces[0])
	pieces[last] = slices.Concat(pieces[last], []byte(`]}`))
	return bytes.Join(pieces, []byte(",")), nil
}

// catchUp encodes the turns from the first that differs from the previous request's.
func (e *encoder) catchUp(history []*llm.Message, speech dialect) error {
	if speech != e.speech {
		*e = encoder{speech: speech}
	}
	n := 0
	for turn := range turns(history) {
		if n == len(e.turns) || !slices.Equal(e.turns[n].messages, turn) {
			list, err := exchange.Marshal(speech.toWire(turn))
			if err != nil {
				return err
			}
			e.turns = append(e.turns[:n], encodedTurn{slices.Clone(turn), list[1 : len(list)-1]})
		}
		n++
	}
	e.turns = e.turns[:n]
	return nil
}

// turns groups neighbours of one role, since many chat templates insist that roles alternate.
func turns(history []*llm.Message) iter.Seq[[]*llm.Message] {
	return func(yield func([]*llm.Message) bool) {
		start := 0
		for i, m := range history {
			if i == len(history)-1 || history[i+1].Role != m.Role {
				if !yield(history[start : i+1]) {
					return
				}
				start = i + 1
			}
		}
	}
}

func (d dialect) toWire(turn []*llm.Message) []message {
	var blocks []llm.Block
	for _, m := range turn {
		blocks = append(blocks, m.Blocks...)
	}
	if turn[0].Role == llm.Assistant {
		return []message{d.assistantTurn(blocks)}
	}
	return d.userTurn(blocks)
}

func (d dialect) assistantTurn(blocks []llm.Block) message {
	m := message{Role: "assistant", Content: llm.TextOf(blocks)}
	for _, b := range llm.OfKind(blocks, llm.KindToolUse) {
		m.ToolCalls = append(m.ToolCalls, toolCall{ID: d.callID(b.ID), Type: "function", Function: callFunction{b.Name, string(b.Input)}})
	}
	d.recall(&m, llm.OfKind(blocks, llm.KindThinking))
	return m
}

// userTurn is a message for each tool result, and then one for the rest.
// A tool message holds only text, so its images travel with the rest.
func (d dialect) userTurn(blocks []llm.Block) []message {
	var messages []message
	var rest []llm.Block
	for _, b := range blocks {
		if b.Kind != llm.KindToolResult {
			rest = append(rest, d.visible(b))
			continue
		}
		id := d.callID(b.ID)
		var texts []string
		for _, content := range b.Content {
			if content = d.visible(content); content.Kind == llm.KindImage {
				rest = append(rest, llm.Text("The image from "+id+":"), content)
				content.Text = "[an image, which follows the results]"
			}
			texts = append(texts, content.Text)
		}
		messages = append(messages, message{Role: "tool", ToolCallID: id, Content: cmp.Or(strings.Join(texts, "\n"), "(no output)")})
	}
	if len(rest) > 0 {
		messages = append(messages, message{Role: "user", Content: userContent(rest)})
	}
	return messages
}

func (d dialect) visible(b llm.Block) llm.Block {
	if b.Kind == llm.KindImage && !d.images {
		return llm.Text(exchange.UnseenImage)
	}
	return b
}

func userContent(blocks []llm.Block) any {
	if len(llm.OfKind(blocks, llm.KindImage)) == 0 {
		return llm.TextOf(blocks)
	}
	parts := make([]part, len(blocks))
	for i, b := range blocks {
		parts[i] = part{Type: "text", Text: b.Text}
		if b.Kind == llm.KindImage {
			parts[i] = part{Type: "image_url", Image: &imageURL{"data:" + b.MediaType + ";base64," + b.Data}}
		}
	}
	return parts
}
