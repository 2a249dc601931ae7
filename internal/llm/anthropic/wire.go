package anthropic

import (
	"encoding/json"
	"strings"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

// wireBlock is a content block as it is sent.
type wireBlock struct {
	Type      llm.Kind        `json:"type"`
	Text      string          `json:"text,omitempty"`
	Thinking  *string         `json:"thinking,omitempty"` // sent even when empty, as is Signature
	Signature *string         `json:"signature,omitempty"`
	Data      string          `json:"data,omitempty"`
	Source    *imageSource    `json:"source,omitempty"`
	ID        string          `json:"id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Input     json.RawMessage `json:"input,omitempty"`
	ToolUseID string          `json:"tool_use_id,omitempty"`
	Content   []wireBlock     `json:"content,omitempty"`
	IsError   bool            `json:"is_error,omitempty"`
}

type imageSource struct {
	Type      string `json:"type"`
	MediaType string `json:"media_type"`
	Data      string `json:"data"`
}

func (e *encoder) toWire(blocks []llm.Block) []wireBlock {
	wire := make([]wireBlock, 0, len(blocks))
	for _, b := range blocks {
		w := wireBlock{Type: b.Kind}
		switch b.Kind {
		case llm.KindText:
			w.Text = b.Text
		case llm.KindImage:
			w.Source = &imageSource{"base64", b.MediaType, b.Data}
			if !e.images {
				w = wireBlock{Type: llm.KindText, Text: exchange.UnseenImage}
			}
		case llm.KindThinking:
			if !e.plainThinking && (b.Name != "" || b.Data != "") { // it came as text or in another format, unsigned
				continue
			}
			w.Thinking, w.Signature = &b.Text, &b.Signature
		case llm.KindRedacted:
			if e.plainThinking || b.Name != "" {
				continue
			}
			w.Data = b.Data
		case llm.KindToolUse:
			w.ID, w.Name, w.Input = callID(b.ID), b.Name, b.Input
		case llm.KindToolResult:
			w.ToolUseID, w.Content, w.IsError = callID(b.ID), e.toWire(b.Content), b.IsError
		}
		wire = append(wire, w)
	}
	return wire
}

// callID keeps to the characters that Anthropic allows. Kimi's IDs, for one, look like functions.read:0.
func callID(id string) string {
	if strings.Trim(id, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") != "" {
		return exchange.PortableID(id)
	}
	return id
}

// event is any frame of a streamed reply, or a whole message.
type event struct {
	exchange.Envelope
	message
	Index   *exchange.Int                   `json:"index"`
	Message exchange.Optional[message]      `json:"message"`
	Block   exchange.Optional[eventContent] `json:"content_block"`
	Delta   exchange.Optional[eventContent] `json:"delta"`
}

type message struct {
	Content    json.RawMessage              `json:"content"`
	StopReason string                       `json:"stop_reason"`
	Usage      exchange.Optional[wireUsage] `json:"usage"`
}

// eventContent is a block, the start of one, or more of it.
type eventContent struct {
	Type        llm.Kind        `json:"type"`
	Text        exchange.Text   `json:"text"`
	Thinking    exchange.Text   `json:"thinking"`
	Signature   string          `json:"signature"`
	Data        string          `json:"data"`
	ID          exchange.String `json:"id"`
	Name        string          `json:"name"`
	Input       exchange.String `json:"input"`
	PartialJSON exchange.String `json:"partial_json"`
	StopReason  string          `json:"stop_reason"`
}

type wireUsage struct {
	Input      exchange.Int `json:"input_tokens"`
	Output     exchange.Int `json:"output_tokens"`
	CacheRead  exchange.Int `json:"cache_read_input_tokens"`
	CacheWrite exchange.Int `json:"cache_creation_input_tokens"`
}
