package llmtest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"
)

// Request is what a client sent.
type Request struct {
	Model     string    `json:"model"`
	MaxTokens int       `json:"max_tokens"`
	Stream    bool      `json:"stream"`
	Thinking  *Thinking `json:"thinking"`
	Output    struct {
		Effort string `json:"effort"`
	} `json:"output_config"`
	Tools    []Tool    `json:"tools"`
	System   []Block   `json:"system"`
	Messages []Message `json:"messages"`

	Chat       *ChatOptions      `json:"-"` // set for a request in the chat format
	Responses  *ResponsesOptions `json:"-"` // and for one in the Responses format
	Header     http.Header       `json:"-"`
	Number     int               `json:"-"` // among the requests that the current script has seen
	Usage      Usage             `json:"-"`
	Overflowed bool              `json:"-"` // refused for its size; the script never saw it

	serial int
	prompt prompt
}

// Thinking is a request's thinking parameter.
type Thinking struct {
	Type    string `json:"type"`
	Budget  int    `json:"budget_tokens"`
	Display string `json:"display"`
}

// Tool is an offered tool.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"input_schema"`
}

// Message is one turn.
type Message struct {
	Role    string  `json:"role"`
	Content []Block `json:"content"`
}

// Block is any content block.
type Block struct {
	Type      string          `json:"type"`
	Text      string          `json:"text,omitempty"`
	Thinking  *string         `json:"thinking,omitempty"`
	Signature *string         `json:"signature,omitempty"`
	Data      string          `json:"data,omitempty"`
	Source    *Source         `json:"source,omitempty"`
	ID        string          `json:"id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Input     json.RawMessage `json:"input,omitempty"`
	ToolUseID string          `json:"tool_use_id,omitempty"`
	Content   []Block         `json:"content,omitempty"`
	IsError   bool            `json:"is_error,omitempty"`
	Phase     string          `json:"-"` // of the assistant's text in the Responses format
	Extra     string          `json:"-"` // a call's extra_content in the chat format
	Cache     *struct {
		Type string `json:"type"`
	} `json:"cache_control,omitempty"`
}

// Source is an image.
type Source struct {
	Type      string `json:"type"`
	MediaType string `json:"media_type"`
	Data      []byte `json:"data"`
}

func parseRequest(header http.Header, body []byte, bindThinking bool) (*Request, error) {
	r := &Request{Header: header}
	if err := decodeStrictly(body, r); err != nil {
		return nil, err
	}
	if err := cmp.Or(r.validate(), r.checkCallIDs()); err != nil {
		return nil, err
	}
	return r, r.prompt.read(r, bindThinking)
}

// Tokens is the size of the input, at four bytes of JSON to a token.
func (r *Request) Tokens() int { return r.prompt.bytes / 4 }

// Blocks returns the conversation's blocks of one type.
func (r *Request) Blocks(kind string) []Block {
	var found []Block
	for _, m := range r.Messages {
		for _, b := range m.Content {
			if b.Type == kind {
				found = append(found, b)
			}
		}
	}
	return found
}

// Results returns the text of each tool result.
func (r *Request) Results() []string {
	var texts []string
	for _, b := range r.Blocks("tool_result") {
		texts = append(texts, textOf(b.Content))
	}
	return texts
}

// Text returns all the text of the conversation, tool results included.
func (r *Request) Text() string {
	var texts []string
	for _, m := range r.Messages {
		texts = append(texts, textOf(m.Content))
	}
	return strings.Join(texts, "\n")
}

// LastText returns the text of the last turn, tool results included.
func (r *Request) LastText() string { return textOf(r.Messages[len(r.Messages)-1].Content) }

func textOf(blocks []Block) string {
	var texts []string
	for _, b := range blocks {
		if text := b.Text + textOf(b.Content); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}
