package openai

import (
	"encoding/json"

	"cc4u/internal/llm/exchange"
)

// The two names for reasoning as text. A thinking block has one as its Name, and any reasoning_details as its Data.
const (
	reasoningContentField = "reasoning_content"
	reasoningField        = "reasoning"
)

// head is a request without its messages.
type head struct {
	Model               string           `json:"model"`
	MaxTokens           int              `json:"max_tokens,omitempty"`
	MaxCompletionTokens int              `json:"max_completion_tokens,omitempty"`
	Stream              bool             `json:"stream"`
	StreamOptions       streamOptions    `json:"stream_options"`
	Effort              string           `json:"reasoning_effort,omitempty"`
	EnableThinking      *bool            `json:"enable_thinking,omitempty"` // DashScope's
	Reasoning           *reasoningSwitch `json:"reasoning,omitempty"`       // OpenRouter's, as is Cache
	Cache               *cacheControl    `json:"cache_control,omitempty"`
	ReturnProgress      bool             `json:"return_progress,omitempty"` // llama.cpp's
	Tools               []tool           `json:"tools,omitempty"`
}

type streamOptions struct {
	IncludeUsage bool `json:"include_usage"`
}

type reasoningSwitch struct {
	Enabled bool `json:"enabled"`
}

type cacheControl struct {
	Type string `json:"type"`
}

type tool struct {
	Type     string       `json:"type"`
	Function toolFunction `json:"function"`
}

type toolFunction struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters,omitempty"`
}

type message struct {
	Role             string          `json:"role"`
	Content          any             `json:"content"` // a string, which every server takes, or []part to show images
	ReasoningContent *string         `json:"reasoning_content,omitempty"`
	Reasoning        string          `json:"reasoning,omitempty"`
	ReasoningDetails json.RawMessage `json:"reasoning_details,omitempty"`
	ToolCalls        []toolCall      `json:"tool_calls,omitempty"`
	ToolCallID       string          `json:"tool_call_id,omitempty"`
}

type part struct {
	Type  string    `json:"type"`
	Text  string    `json:"text,omitempty"`
	Image *imageURL `json:"image_url,omitempty"`
}

type imageURL struct {
	URL string `json:"url"`
}

type toolCall struct {
	ID       string          `json:"id"`
	Type     string          `json:"type"`
	Function callFunction    `json:"function"`
	Extra    json.RawMessage `json:"extra_content,omitempty"`
}

type callFunction struct {
	Name      string          `json:"name"`
	Arguments exchange.String `json:"arguments"`
}

// chunk is one frame of a streamed reply, or a whole reply.
type chunk struct {
	exchange.Envelope
	Choices []struct {
		Delta   exchange.Optional[delta] `json:"delta"`
		Message exchange.Optional[delta] `json:"message"`
		Finish  string                   `json:"finish_reason"`
	} `json:"choices"`
	Usage  exchange.Optional[wireUsage] `json:"usage"`
	Prompt *exchange.PromptProgress     `json:"prompt_progress"`
}

type delta struct {
	Content          content                         `json:"content"`
	Refusal          exchange.Text                   `json:"refusal"`
	ReasoningContent exchange.Text                   `json:"reasoning_content"`
	Reasoning        exchange.Text                   `json:"reasoning"`
	ReasoningDetails exchange.Optional[[]detail]     `json:"reasoning_details"`
	ToolCalls        exchange.Optional[[]callPiece]  `json:"tool_calls"`
	FunctionCall     exchange.Optional[callFunction] `json:"function_call"` // the older form of a call
}

// content is a string, or a list of parts, among which Mistral puts its thinking.
type content struct{ Text, Thinking exchange.Text }

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Thinking exchange.Text }
	if data[0] == '[' && json.Unmarshal(data, &parts) == nil {
		for _, part := range parts {
			c.Thinking += part.Thinking
		}
	}
	return c.Text.UnmarshalJSON(data)
}

type callPiece struct {
	Index    *exchange.Int                      `json:"index"`
	ID       exchange.String                    `json:"id"`
	Function callFunction                       `json:"function"`
	Extra    exchange.Optional[json.RawMessage] `json:"extra_content"`
}

// detail is OpenRouter's form for any upstream's reasoning: signed text, a summary, or opaque data.
type detail struct {
	Type      string       `json:"type"`
	Text      *string      `json:"text,omitempty"` // signed even when empty
	Summary   string       `json:"summary,omitempty"`
	Data      string       `json:"data,omitempty"`
	Signature string       `json:"signature,omitempty"`
	ID        string       `json:"id,omitempty"`
	Format    string       `json:"format,omitempty"`
	Index     exchange.Int `json:"index"`
}

type wireUsage struct {
	Prompt     exchange.Int                             `json:"prompt_tokens"` // cached or not
	Completion exchange.Int                             `json:"completion_tokens"`
	Total      exchange.Int                             `json:"total_tokens"` // the only count that has Gemini's thinking
	Details    exchange.Optional[exchange.CachedTokens] `json:"prompt_tokens_details"`
	CacheHit   exchange.Int                             `json:"prompt_cache_hit_tokens"` // DeepSeek's name for cached_tokens
	Cost       exchange.String                          `json:"cost"`
}
