package openai

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

const (
	noEffort  = "none"
	maxCallID = 40 // OpenAI's limit
	// unsignedCall is what Gemini documents for a call that it did not sign, or whose signature is gone.
	unsignedCall = `{"google":{"thought_signature":"skip_thought_signature_validator"}}`
)

// dialect is how one server and model depart from the common format.
type dialect struct {
	gpt           bool // OpenAI answers, directly or behind a gateway
	openRouter    bool
	dashScope     bool
	gemini        bool
	llamaCpp      bool
	images        bool
	needsThinking bool
}

func dialectOf(at llm.Endpoint, model llm.Model) dialect {
	name := strings.TrimPrefix(model.ID, "openai/")
	openAIs := slices.ContainsFunc([]string{"gpt-4", "gpt-5", "gpt-6", "o3", "o4"}, func(family string) bool { return strings.HasPrefix(name, family) })
	return dialect{
		gpt:           openAIs || strings.Contains(at.BaseURL, "//api.openai.com"),
		openRouter:    at.Name == "openrouter" || strings.Contains(at.BaseURL, "openrouter.ai"),
		dashScope:     at.Name == "qwen" || at.Name == "qwen-cn" || strings.Contains(at.BaseURL, "aliyuncs.com"),
		gemini:        strings.HasPrefix(strings.TrimPrefix(model.ID, "models/"), "gemini") || strings.Contains(at.BaseURL, "googleapis.com") && strings.Contains(model.ID, "gemini"),
		llamaCpp:      at.LlamaCpp || at.Name == "llamacpp",
		images:        model.Images,
		needsThinking: at.NeedsThinking,
	}
}

func (d dialect) head(req *llm.Request) head {
	h := head{Model: req.Model.ID, Stream: true, StreamOptions: streamOptions{IncludeUsage: true}, ReturnProgress: d.llamaCpp}
	for _, t := range req.Tools {
		h.Tools = append(h.Tools, tool{"function", toolFunction{t.Name, t.Description, parametersFor(req.Model, t.Schema)}})
	}
	if d.gpt { // its reasoning models refuse the old name, and many other servers ignore the new one
		h.MaxCompletionTokens = req.Model.ReplyBudget()
	} else {
		h.MaxTokens = req.Model.ReplyBudget()
	}
	if d.openRouter && strings.Contains(req.Model.ID, "anthropic/") && !req.OneOff { // Claude caches only when asked
		h.Cache = &cacheControl{"ephemeral"}
	}

	h.Effort = req.Effort
	thinks := req.Model.Thinking != "disabled"
	switch {
	case req.Model.Thinking == "" || req.Effort != "":
	case d.dashScope:
		h.EnableThinking = &thinks
	case d.openRouter:
		h.Reasoning = &reasoningSwitch{thinks}
	case thinks:
		h.Effort = "medium"
	default:
		h.Effort = noEffort
	}
	return h
}

// parametersFor leaves no object without properties in a schema for Gemini, which rejects one behind a router too.
// The mcp tool, whose arguments are such an object, takes them as a string as well.
func parametersFor(model llm.Model, schema json.RawMessage) json.RawMessage {
	if !strings.Contains(model.ID, "gemini") {
		return schema
	}
	var top struct{ Properties map[string]json.RawMessage }
	if json.Unmarshal(schema, &top) == nil && len(top.Properties) == 0 {
		return nil
	}
	return bytes.ReplaceAll(schema, []byte(`{"type":"object"}`), []byte(`{"type":"string","description":"a JSON object"}`))
}

// callID leaves other servers' IDs alone: some hide a signature in them, or expect their own form back.
func (d dialect) callID(id string) string {
	if d.gpt && len(id) > maxCallID {
		return exchange.PortableID(id)
	}
	return id
}

// extraContent is what came with a call. Gemini signs the first of each reply, and refuses a history in which that has no signature.
func (d dialect) extraContent(blocks []llm.Block, callID string, first bool) []byte {
	if d.needsThinking && !d.gemini { // such an endpoint's history keeps other providers' thinking
		return nil
	}
	for _, b := range llm.OfKind(blocks, llm.KindRedacted) {
		if b.Name == llm.ThoughtOfCall && b.ID == callID {
			return []byte(b.Data)
		}
	}
	if d.gemini && first && !d.openRouter {
		return []byte(unsignedCall)
	}
	return nil
}

// recall puts a turn's thinking back in the field that it came in, which shows that the server knows that field.
func (d dialect) recall(m *message, thoughts []llm.Block) {
	var texts []string
	var field, details string
	for _, b := range thoughts {
		texts = append(texts, b.Text)
		if b.Name != llm.ThoughtItem {
			field, details = cmp.Or(field, b.Name), cmp.Or(details, b.Data)
		}
	}
	text := strings.Join(texts, "\n\n")
	switch {
	case d.needsThinking: // even when it is empty, or another provider's
		m.ReasoningContent = &text
	case details != "":
		m.ReasoningDetails = []byte(details)
	case field == reasoningContentField:
		m.ReasoningContent = &text
	case field == reasoningField:
		m.Reasoning = text
	}
}
