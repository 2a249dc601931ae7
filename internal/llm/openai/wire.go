package openai

import "encoding/json"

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
	Parameters  json.RawMessage `json:"parameters"`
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

// toolCall is a whole call in a request, and a piece of one in a reply.
type toolCall struct {
	Index    *int         `json:"index,omitempty"`
	ID       string       `json:"id"`
	Type     string       `json:"type"`
	Function callFunction `json:"function"`
}

type callFunction struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// chunk is one frame of a streamed reply.
type chunk struct {
	Choices []struct {
		Delta  delta  `json:"delta"`
		Finish string `json:"finish_reason"`
	} `json:"choices"`
	Usage *wireUsage `json:"usage"`
	// Error is usually an object, but may be anything at all.
	Error json.RawMessage `json:"error"`
}

type delta struct {
	Content          string     `json:"content"`
	Refusal          string     `json:"refusal"`
	ReasoningContent string     `json:"reasoning_content"`
	Reasoning        string     `json:"reasoning"`
	ReasoningDetails []detail   `json:"reasoning_details"`
	ToolCalls        []toolCall `json:"tool_calls"`
}

// detail is OpenRouter's form for any upstream's reasoning: signed text, a summary, or opaque data.
type detail struct {
	Type      string  `json:"type"`
	Text      *string `json:"text,omitempty"` // signed even when empty
	Summary   string  `json:"summary,omitempty"`
	Data      string  `json:"data,omitempty"`
	Signature string  `json:"signature,omitempty"`
	ID        string  `json:"id,omitempty"`
	Format    string  `json:"format,omitempty"`
	Index     int     `json:"index"`
}

type wireUsage struct {
	Prompt     int `json:"prompt_tokens"` // cached or not
	Completion int `json:"completion_tokens"`
	Details    struct {
		CacheRead  int `json:"cached_tokens"`
		CacheWrite int `json:"cache_write_tokens"`
	} `json:"prompt_tokens_details"`
	CacheHit int             `json:"prompt_cache_hit_tokens"` // DeepSeek's name for CacheRead
	Cost     json.RawMessage `json:"cost"`                    // dollars from OpenRouter, other shapes elsewhere
}
