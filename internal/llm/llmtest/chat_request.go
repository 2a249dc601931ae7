package llmtest

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// ReasoningField is where the chat side sends reasoning, and the only place where it takes it back.
type ReasoningField string

// The forms of reasoning in the chat format.
const (
	ReasoningContent ReasoningField = "reasoning_content"
	Reasoning        ReasoningField = "reasoning"
	ReasoningDetails ReasoningField = "reasoning_details" // signed, and bound to its prefix
)

// ChatOptions are the parameters that only the chat format has.
type ChatOptions struct {
	MaxCompletionTokens int `json:"max_completion_tokens"`
	StreamOptions       struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	EnableThinking *bool                   `json:"enable_thinking"`
	Reasoning      *struct{ Enabled bool } `json:"reasoning"`
	Cache          *struct{ Type string }  `json:"cache_control"`
	ReturnProgress bool                    `json:"return_progress"`

	field ReasoningField
}

type chatRequest struct {
	ChatOptions
	Model     string `json:"model"`
	MaxTokens int    `json:"max_tokens"`
	Stream    bool   `json:"stream"`
	Effort    string `json:"reasoning_effort"`
	Tools     []struct {
		Type     string
		Function struct {
			Name, Description string
			Parameters        json.RawMessage
		}
	} `json:"tools"`
	Messages []chatMessage `json:"messages"`
}

type chatMessage struct {
	Role             string          `json:"role"`
	Content          json.RawMessage `json:"content"`
	ReasoningContent *string         `json:"reasoning_content"`
	Reasoning        *string         `json:"reasoning"`
	Details          []struct {
		Type, Text, Data, Signature, Format string
		Index                               int
	} `json:"reasoning_details"`
	Calls []struct {
		ID, Type string
		Function struct{ Name, Arguments string }
		Extra    json.RawMessage `json:"extra_content"`
	} `json:"tool_calls"`
	CallID string `json:"tool_call_id"`
}

// parseChatRequest restates a request in the Messages format, so that one set of rules and scripts serves both.
func parseChatRequest(header http.Header, body []byte, field ReasoningField) (*Request, error) {
	var chat chatRequest
	if err := decodeStrictly(body, &chat); err != nil {
		return nil, err
	}
	chat.field = field
	r := &Request{Header: header, Chat: &chat.ChatOptions, Model: chat.Model, MaxTokens: cmp.Or(chat.MaxTokens, chat.MaxCompletionTokens), Stream: chat.Stream}
	r.Output.Effort = chat.Effort
	for _, t := range chat.Tools {
		if t.Type != "function" {
			return nil, errors.New("a tool's type must be function")
		}
		r.Tools = append(r.Tools, Tool{t.Function.Name, t.Function.Description, t.Function.Parameters})
	}
	for i, m := range chat.Messages {
		blocks, err := m.blocks(field)
		if err != nil {
			return nil, fmt.Errorf("messages.%d: %w", i, err)
		}
		switch {
		case m.Role == "system" && i == 0:
			r.System = blocks
		case i > 0 && chat.Messages[i-1].Role == "tool" && m.Role != "assistant":
			last := &r.Messages[len(r.Messages)-1]
			last.Content = append(last.Content, blocks...)
		default:
			r.Messages = append(r.Messages, Message{strings.Replace(m.Role, "tool", "user", 1), blocks})
		}
	}
	if err := cmp.Or(r.validate(), chat.checkOpenAIRules(r), chat.checkGeminiRules(), r.prompt.read(r, field == ReasoningDetails)); err != nil {
		return nil, err
	}
	r.prompt.marks = []int{len(r.prompt.prefixes) - 1} // caching needs no marks here
	return r, nil
}

func (c chatRequest) checkOpenAIRules(r *Request) error {
	if !strings.HasPrefix(c.Model, "gpt-") {
		return nil
	}
	if c.MaxTokens != 0 || c.EnableThinking != nil || c.Reasoning != nil || c.Cache != nil {
		return errors.New("max_tokens, enable_thinking, reasoning and cache_control are not supported with this model")
	}
	for _, call := range r.Blocks("tool_use") {
		if len(call.ID) > 40 {
			return fmt.Errorf("the call ID %s is longer than 40 characters", call.ID)
		}
	}
	return nil
}

// geminiSignature is the extra_content of the first call in a reply.
func geminiSignature(signature string) string {
	return fmt.Sprintf(`{"google":{"thought_signature":%q}}`, signature)
}

func (c chatRequest) checkGeminiRules() error {
	for _, m := range c.Messages {
		for i, call := range m.Calls {
			valid := []string{""}
			if i == 0 && strings.HasPrefix(c.Model, "gemini") {
				valid = []string{geminiSignature(c.Model + call.Function.Name), geminiSignature("skip_thought_signature_validator")}
			}
			if !slices.Contains(valid, string(call.Extra)) {
				return fmt.Errorf("the extra_content of call %s is %q, and must be one of %q", call.ID, call.Extra, valid)
			}
		}
	}
	return nil
}

func (m chatMessage) blocks(field ReasoningField) ([]Block, error) {
	content, err := m.content()
	if err != nil {
		return nil, err
	}
	if m.Role == "tool" {
		return []Block{{Type: "tool_result", ToolUseID: m.CallID, Content: content}}, nil
	}
	if (m.ReasoningContent != nil && field != ReasoningContent) || (m.Reasoning != nil && field != Reasoning) || (m.Details != nil && field != ReasoningDetails) {
		return nil, fmt.Errorf("reasoning belongs in %s", field)
	}
	var blocks []Block
	if text := cmp.Or(m.ReasoningContent, m.Reasoning); text != nil {
		blocks = append(blocks, Block{Type: "thinking", Thinking: text, Signature: new("")})
	}
	for _, d := range m.Details {
		if d.Type == "reasoning.encrypted" {
			blocks = append(blocks, Block{Type: "redacted_thinking", Data: d.Data})
		} else {
			blocks = append(blocks, Block{Type: "thinking", Thinking: &d.Text, Signature: &d.Signature})
		}
	}
	blocks = append(blocks, content...)
	for _, call := range m.Calls {
		if call.Type != "function" || !json.Valid([]byte(call.Function.Arguments)) {
			return nil, errors.New("a call needs the type function, and JSON for its arguments")
		}
		blocks = append(blocks, Block{Type: "tool_use", ID: call.ID, Name: call.Function.Name, Input: []byte(call.Function.Arguments), Extra: string(call.Extra)})
	}
	return blocks, nil
}

func (m chatMessage) content() ([]Block, error) {
	var text string
	if json.Unmarshal(m.Content, &text) == nil {
		if text == "" {
			return nil, nil
		}
		return []Block{{Type: "text", Text: text}}, nil
	}
	var parts []struct {
		Type, Text string
		Image      struct{ URL string } `json:"image_url"`
	}
	err := decodeStrictly(m.Content, &parts)
	if err != nil || m.Role != "user" {
		return nil, errors.New("content must be a string, or for the user a list of parts")
	}
	blocks := make([]Block, len(parts))
	for i, p := range parts {
		blocks[i] = Block{Type: p.Type, Text: p.Text}
		if p.Type == "image_url" {
			if blocks[i], err = imageAt(p.Image.URL); err != nil {
				return nil, err
			}
		}
	}
	return blocks, nil
}

func imageAt(dataURL string) (Block, error) {
	kind, encoded, _ := strings.Cut(strings.TrimPrefix(dataURL, "data:"), ";base64,")
	data, err := base64.StdEncoding.DecodeString(encoded)
	return Block{Type: "image", Source: &Source{"base64", kind, data}}, err
}

func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
