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
			w.Thinking, w.Signature = &b.Text, &b.Signature
		case llm.KindRedacted:
			if e.plainThinking {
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

// event is any frame of a streamed reply.
type event struct {
	Type    string `json:"type"`
	Index   int    `json:"index"`
	Message struct {
		Usage wireUsage `json:"usage"`
	} `json:"message"`
	Block eventContent `json:"content_block"`
	Delta eventContent `json:"delta"`
	Usage wireUsage    `json:"usage"`
	// Error is an object from Anthropic, and anything at all from a gateway.
	Error json.RawMessage `json:"error"`
}

// eventContent is the start of a block, or more of it.
type eventContent struct {
	Type        llm.Kind        `json:"type"`
	Text        string          `json:"text"`
	Thinking    string          `json:"thinking"`
	Signature   string          `json:"signature"`
	Data        string          `json:"data"`
	ID          string          `json:"id"`
	Name        string          `json:"name"`
	Input       json.RawMessage `json:"input"`
	PartialJSON string          `json:"partial_json"`
	StopReason  llm.StopReason  `json:"stop_reason"`
}

type wireUsage struct {
	Input      int `json:"input_tokens"`
	Output     int `json:"output_tokens"`
	CacheRead  int `json:"cache_read_input_tokens"`
	CacheWrite int `json:"cache_creation_input_tokens"`
}
