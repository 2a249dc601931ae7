package responses

import (
	"encoding/json"

	"cc4u/internal/llm/exchange"
)

// head is a request without its input.
type head struct {
	Model        string     `json:"model"`
	MaxTokens    int        `json:"max_output_tokens"`
	Stream       bool       `json:"stream"`
	Store        bool       `json:"store"`
	Reasoning    *reasoning `json:"reasoning,omitempty"`
	Include      []string   `json:"include,omitempty"`
	CacheKey     string     `json:"prompt_cache_key,omitempty"`
	Tools        []tool     `json:"tools,omitempty"`
	Instructions string     `json:"instructions,omitempty"`
}

type reasoning struct {
	Effort  string `json:"effort"`
	Summary string `json:"summary,omitempty"`
}

type tool struct {
	Type        string          `json:"type"`
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
	Strict      bool            `json:"strict"` // unless it is sent as false, the model must fill every optional field
}

// inputItem is a message, a functionCall, a functionOutput, or a reasoningItem as it was stored.
type inputItem any

type message struct {
	Type    string `json:"type"`
	ID      string `json:"id,omitempty"`
	Status  string `json:"status,omitempty"`
	Role    string `json:"role"`
	Phase   string `json:"phase,omitempty"`
	Content any    `json:"content"` // a string, or []part
}

type part struct {
	Type        string     `json:"type"`
	Text        string     `json:"text,omitempty"`
	Annotations []struct{} `json:"annotations,omitzero"` // required of output_text
	ImageURL    string     `json:"image_url,omitempty"`
	Detail      string     `json:"detail,omitempty"`
}

type functionCall struct {
	Type      string `json:"type"`
	ID        string `json:"id,omitempty"`
	CallID    string `json:"call_id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

type functionOutput struct {
	Type   string `json:"type"`
	CallID string `json:"call_id"`
	Output any    `json:"output"` // a string, or []part to show images
}

type reasoningItem struct {
	Type      string       `json:"type"`
	ID        string       `json:"id,omitempty"`
	Summary   []outputPart `json:"summary"`
	Content   []outputPart `json:"content,omitempty"` // in plain text, from servers of open models
	Encrypted string       `json:"encrypted_content,omitempty"`
}

// event is any frame of a streamed reply, or a whole response.
type event struct {
	exchange.Envelope
	response
	Response     exchange.Optional[response]   `json:"response"`
	Item         exchange.Optional[outputItem] `json:"item"`
	ItemID       exchange.String               `json:"item_id"`
	Index        *exchange.Int                 `json:"output_index"`
	SummaryIndex exchange.Int                  `json:"summary_index"`
	Delta        exchange.String               `json:"delta"`
	Arguments    exchange.String               `json:"arguments"`
}

type response struct {
	Status     exchange.String `json:"status"`
	Output     []outputItem    `json:"output"`
	Incomplete exchange.Optional[struct {
		Reason string `json:"reason"`
	}] `json:"incomplete_details"`
	Usage exchange.Optional[wireUsage] `json:"usage"`
}

type outputItem struct {
	Type      string          `json:"type"`
	ID        exchange.String `json:"id"`
	Status    string          `json:"status"`
	Phase     string          `json:"phase"`
	Content   outputParts     `json:"content"`
	Summary   outputParts     `json:"summary"`
	Encrypted string          `json:"encrypted_content"`
	CallID    exchange.String `json:"call_id"`
	Name      string          `json:"name"`
	Arguments exchange.String `json:"arguments"`
}

type outputPart struct {
	Type    string `json:"type"`
	Text    string `json:"text"`
	Refusal string `json:"refusal,omitempty"`
}

// outputParts may come as a string.
type outputParts []outputPart

func (p *outputParts) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[]outputPart)(p))
	}
	*p = make(outputParts, 1)
	return json.Unmarshal(data, &(*p)[0].Text)
}

type wireUsage struct {
	Input   exchange.Int                             `json:"input_tokens"`  // cached or not
	Output  exchange.Int                             `json:"output_tokens"` // reasoning included
	Details exchange.Optional[exchange.CachedTokens] `json:"input_tokens_details"`
	Cost    exchange.String                          `json:"cost"`
}
