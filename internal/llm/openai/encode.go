package openai

import (
	"cmp"
	"strings"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

// encoder builds request bodies.
type encoder struct {
	turns exchange.TurnCache[dialect, message]
}

func (e *encoder) encode(h head, req *llm.Request, speech dialect) ([]byte, error) {
	var system []message
	if req.System != "" {
		system = []message{{Role: "system", Content: req.System}}
	}
	return e.turns.Body(h, "messages", system, req.Messages, speech)
}

// ToWire implements exchange.Dialect.
func (d dialect) ToWire(role llm.Role, blocks []llm.Block) []message {
	if role == llm.Assistant {
		return []message{d.assistantTurn(blocks)}
	}
	return d.userTurn(blocks)
}

func (d dialect) assistantTurn(blocks []llm.Block) message {
	m := message{Role: "assistant", Content: llm.TextOf(blocks)}
	for i, b := range llm.OfKind(blocks, llm.KindToolUse) {
		m.ToolCalls = append(m.ToolCalls, toolCall{
			ID: d.callID(b.ID), Type: "function", Function: callFunction{b.Name, exchange.String(b.Input)},
			Extra: d.extraContent(blocks, b.ID, i == 0),
		})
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
			rest = append(rest, exchange.Visible(b, d.images))
			continue
		}
		id := d.callID(b.ID)
		var texts []string
		for _, content := range b.Content {
			if content = exchange.Visible(content, d.images); content.Kind == llm.KindImage {
				rest = append(rest, llm.Text("The image from "+id+":"), content)
				content.Text = "[an image, which follows the results]"
			}
			texts = append(texts, content.Text)
		}
		messages = append(messages, message{Role: "tool", ToolCallID: id, Content: cmp.Or(strings.Join(texts, "\n"), exchange.NoOutput)})
	}
	if len(rest) > 0 {
		messages = append(messages, message{Role: "user", Content: userContent(rest)})
	}
	return messages
}

func userContent(blocks []llm.Block) any {
	if len(llm.OfKind(blocks, llm.KindImage)) == 0 {
		return llm.TextOf(blocks)
	}
	parts := make([]part, len(blocks))
	for i, b := range blocks {
		parts[i] = part{Type: "text", Text: b.Text}
		if b.Kind == llm.KindImage {
			parts[i] = part{Type: "image_url", Image: &imageURL{exchange.DataURL(b)}}
		}
	}
	return parts
}
