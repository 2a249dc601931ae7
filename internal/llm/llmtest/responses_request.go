package llmtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// ResponsesOptions are the parameters that only the Responses format has.
type ResponsesOptions struct {
	Store     *bool                             `json:"store"`
	Include   []string                          `json:"include"`
	Reasoning *struct{ Effort, Summary string } `json:"reasoning"`
	CacheKey  string                            `json:"prompt_cache_key"`
}

type responsesRequest struct {
	ResponsesOptions
	Model        string `json:"model"`
	MaxTokens    int    `json:"max_output_tokens"`
	Stream       bool   `json:"stream"`
	Instructions string `json:"instructions"`
	Tools        []struct {
		Type, Name, Description string
		Parameters              json.RawMessage
		Strict                  *bool
	} `json:"tools"`
	Input []inputItem `json:"input"`
}

type inputItem struct {
	Type, ID, Status, Role, Phase, Name, Arguments string

	Content, Output json.RawMessage
	CallID          string `json:"call_id"`
	Encrypted       string `json:"encrypted_content"`
	Summary         []struct{ Type, Text string }
}

// afterReasoning ends the ID of an item that is valid only right after the reasoning that led to it.
const afterReasoning = "_reasoned"

// encrypt binds reasoning to the model, to its own item and to the next.
func encrypt(model, id, nextID string) string { return strings.Join([]string{model, id, nextID}, "|") }

// parseResponsesRequest restates a request in the Messages format, so that one set of rules and scripts serves both.
func parseResponsesRequest(header http.Header, body []byte) (*Request, error) {
	var in responsesRequest
	if err := decodeStrictly(body, &in); err != nil {
		return nil, err
	}
	r := &Request{Header: header, Responses: &in.ResponsesOptions, Model: in.Model, MaxTokens: in.MaxTokens, Stream: in.Stream}
	if in.Reasoning != nil {
		r.Output.Effort = in.Reasoning.Effort
	}
	if in.Instructions != "" {
		r.System = []Block{{Type: "text", Text: in.Instructions}}
	}
	for _, t := range in.Tools {
		if t.Type != "function" || t.Strict == nil || *t.Strict {
			return nil, errors.New("a tool with optional fields needs the type function, and strict set to false")
		}
		r.Tools = append(r.Tools, Tool{t.Name, t.Description, t.Parameters})
	}
	for i, item := range in.Input {
		role, blocks, err := item.blocks()
		if err = cmp.Or(err, in.checkItem(i)); err != nil {
			return nil, fmt.Errorf("input.%d: %w", i, err)
		}
		if n := len(r.Messages); n > 0 && r.Messages[n-1].Role == role {
			r.Messages[n-1].Content = append(r.Messages[n-1].Content, blocks...)
		} else {
			r.Messages = append(r.Messages, Message{role, blocks})
		}
	}
	if err := cmp.Or(in.checkOptions(), r.validate(), r.prompt.read(r, false)); err != nil {
		return nil, err
	}
	r.prompt.marks = []int{len(r.prompt.prefixes) - 1} // caching needs no marks here
	return r, nil
}

func (in responsesRequest) checkOptions() error {
	switch {
	case in.Store == nil || *in.Store:
		return errors.New("the conversation would be stored")
	case in.MaxTokens < 16 || len(in.CacheKey) > 64:
		return errors.New("max_output_tokens must be at least 16, and prompt_cache_key at most 64 characters")
	case strings.HasPrefix(in.Model, "gpt-4") && (in.Reasoning != nil || in.Include != nil):
		return errors.New("reasoning and encrypted content are not supported with this model")
	}
	return nil
}

func (in responsesRequest) checkItem(i int) error {
	item, nextID := in.Input[i], ""
	if i+1 < len(in.Input) {
		nextID = in.Input[i+1].ID
	}
	switch {
	case len(item.CallID) > 64:
		return errors.New("call_id is longer than 64 characters")
	case item.ID != "" && slices.ContainsFunc(in.Input[:i], func(other inputItem) bool { return other.ID == item.ID }):
		return fmt.Errorf("duplicate item %s", item.ID)
	case item.Type == "reasoning" && (item.Summary == nil || item.Status != "" || item.Encrypted != encrypt(in.Model, item.ID, nextID)):
		return errors.New("reasoning needs its summary, this model's encrypted content, and the item that followed it")
	case strings.HasSuffix(item.ID, afterReasoning) && (i == 0 || in.Input[i-1].Type != "reasoning"):
		return fmt.Errorf("item %s was provided without its required 'reasoning' item", item.ID)
	case item.Phase != "" && item.Role != "assistant":
		return errors.New("only the assistant's messages have a phase")
	}
	return nil
}

func (item inputItem) blocks() (role string, blocks []Block, err error) {
	switch item.Type {
	case "message":
		blocks, err = itemContent(item.Content, item.Role)
		for i := range blocks {
			blocks[i].Phase = item.Phase
		}
		return item.Role, blocks, err
	case "reasoning":
		var texts []string
		for _, part := range item.Summary {
			texts = append(texts, part.Text)
		}
		return "assistant", []Block{{Type: "thinking", Thinking: new(strings.Join(texts, "\n\n")), Signature: &item.Encrypted}}, nil
	case "function_call":
		if !json.Valid([]byte(item.Arguments)) {
			return "", nil, errors.New("a call needs JSON for its arguments")
		}
		return "assistant", []Block{{Type: "tool_use", ID: item.CallID, Name: item.Name, Input: []byte(item.Arguments)}}, nil
	case "function_call_output":
		blocks, err = itemContent(item.Output, "user")
		return "user", []Block{{Type: "tool_result", ToolUseID: item.CallID, Content: blocks}}, err
	}
	return "", nil, fmt.Errorf("unknown type %q", item.Type)
}

func itemContent(content json.RawMessage, role string) ([]Block, error) {
	var text string
	if json.Unmarshal(content, &text) == nil {
		return []Block{{Type: "text", Text: text}}, nil
	}
	var parts []struct {
		Type, Text, Detail string
		Annotations        []struct{}
		ImageURL           string `json:"image_url"`
	}
	err := decodeStrictly(content, &parts)
	blocks := make([]Block, len(parts))
	for i, p := range parts {
		switch {
		case err != nil:
		case role == "user" && p.Type == "input_text", role == "assistant" && p.Type == "output_text" && p.Annotations != nil:
			blocks[i] = Block{Type: "text", Text: p.Text}
		case role == "user" && p.Type == "input_image" && p.Detail != "":
			blocks[i], err = imageAt(p.ImageURL)
		default:
			err = fmt.Errorf("a misplaced or incomplete %q part", p.Type)
		}
	}
	return blocks, err
}
