// Package llm describes a conversation with a model, in no provider's terms.
package llm

import (
	"encoding/json"
	"strings"
)

// Role says who a message is from.
type Role string

// The two sides of a conversation. Tool results travel as the user's.
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// Message is never changed once it is in a history: providers cache its encoding by address.
type Message struct {
	Role   Role
	Blocks []Block
}

// Kind says which fields of a Block are in use.
type Kind string

// The kinds of block.
const (
	KindText       Kind = "text"              // Text, Phase, ItemID
	KindImage      Kind = "image"             // MediaType, Data
	KindThinking   Kind = "thinking"          // Text, Signature; outside the Messages format Text, Name, Data
	KindRedacted   Kind = "redacted_thinking" // Data; outside the Messages format also Name, ID
	KindToolUse    Kind = "tool_use"          // ID, Name, Input, ItemID
	KindToolResult Kind = "tool_result"       // ID, Content, IsError
)

// A thinking block's Name says where it came from, so that it goes back only there.
// The chat format also uses the names of its fields for reasoning.
const (
	ThoughtInText   = "text"           // between tags at the start of the text
	ThoughtUnopened = "unopened_text"  // the same, where the chat template wrote the opening tag
	ThoughtItem     = "reasoning_item" // Data is the Responses format's item
	ThoughtOfCall   = "extra_content"  // Data is that field of the call ID, where Gemini keeps its signature
)

// Block is one part of a message. Its JSON is the form that session logs store.
type Block struct {
	Kind      Kind            `json:"type"`
	Text      string          `json:"text,omitempty"`
	Signature string          `json:"signature,omitempty"`
	MediaType string          `json:"media_type,omitempty"`
	Data      string          `json:"data,omitempty"` // base64 for an image, opaque for thinking
	ID        string          `json:"id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Input     json.RawMessage `json:"input,omitempty"`
	Content   []Block         `json:"content,omitempty"`
	IsError   bool            `json:"is_error,omitempty"`
	Phase     string          `json:"phase,omitempty"` // the Responses format's, as is ItemID
	ItemID    string          `json:"item_id,omitempty"`
}

// Text returns a text block.
func Text(text string) Block { return Block{Kind: KindText, Text: text} }

// IsThinking reports whether b is bound to everything that came before it.
func (b Block) IsThinking() bool { return b.Kind == KindThinking || b.Kind == KindRedacted }

// TextOf joins the text blocks.
func TextOf(blocks []Block) string {
	var texts []string
	for _, b := range OfKind(blocks, KindText) {
		texts = append(texts, b.Text)
	}
	return strings.Join(texts, "\n\n")
}

// OfKind returns the blocks of one kind, in order.
func OfKind(blocks []Block, kind Kind) []Block {
	var found []Block
	for _, b := range blocks {
		if b.Kind == kind {
			found = append(found, b)
		}
	}
	return found
}

// ToolSpec is what the model is told about a tool.
type ToolSpec struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"input_schema"`
}
