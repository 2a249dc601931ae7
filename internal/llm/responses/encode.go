package responses

import (
	"cmp"
	"encoding/json"
	"slices"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

const maxCallID = 64

// dialect is what of the model bears on the encoding.
type dialect struct{ images bool }

// ToWire implements exchange.Dialect.
func (d dialect) ToWire(role llm.Role, blocks []llm.Block) []inputItem {
	if role == llm.Assistant {
		return assistantTurn(blocks)
	}
	var items []inputItem
	var rest []llm.Block
	for _, b := range blocks {
		if b.Kind == llm.KindToolResult {
			items = append(items, functionOutput{"function_call_output", callID(b.ID), d.content(b.Content)})
		} else {
			rest = append(rest, b)
		}
	}
	if len(rest) > 0 {
		items = append(items, message{Type: "message", Role: "user", Content: d.content(rest)})
	}
	return items
}

// assistantTurn sends an item's ID only with the reasoning that led to it: the API refuses either without the other.
func assistantTurn(blocks []llm.Block) []inputItem {
	var items []inputItem
	reasoned := false
	for _, b := range blocks {
		if !reasoned {
			b.ItemID = ""
		}
		switch {
		case b.Kind == llm.KindThinking && b.Name == llm.ThoughtItem && b.Data != "":
			items, reasoned = append(items, json.RawMessage(b.Data)), true
		case b.Kind == llm.KindText:
			m := message{Type: "message", Role: "assistant", Phase: b.Phase, Content: b.Text}
			if b.ItemID != "" {
				m.ID, m.Status, m.Content = b.ItemID, "completed", []part{{Type: "output_text", Text: b.Text, Annotations: []struct{}{}}}
			}
			items = append(items, m)
		case b.Kind == llm.KindToolUse:
			items = append(items, functionCall{"function_call", b.ItemID, callID(b.ID), b.Name, string(b.Input)})
		}
	}
	return items
}

// content is a string, which every server takes, unless there are images to show.
func (d dialect) content(blocks []llm.Block) any {
	blocks = slices.Clone(blocks)
	for i, b := range blocks {
		blocks[i] = exchange.Visible(b, d.images)
	}
	if len(llm.OfKind(blocks, llm.KindImage)) == 0 {
		return cmp.Or(llm.TextOf(blocks), exchange.NoOutput)
	}
	parts := make([]part, len(blocks))
	for i, b := range blocks {
		parts[i] = part{Type: "input_text", Text: b.Text}
		if b.Kind == llm.KindImage {
			parts[i] = part{Type: "input_image", ImageURL: exchange.DataURL(b), Detail: "auto"}
		}
	}
	return parts
}

func callID(id string) string {
	if len(id) > maxCallID {
		return exchange.PortableID(id)
	}
	return id
}
