package anthropic

import (
	"slices"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

const (
	cacheMark = `,"cache_control":{"type":"ephemeral"}`
	// The API's bounds for thinking with a budget are 1,024 and max_tokens.
	minThinkingBudget, maxThinkingBudget = 1024, 16_000
)

// encoder builds request bodies. It keeps each message's JSON, so a step encodes only what is new.
type encoder struct {
	images        bool
	plainThinking bool // the endpoint keeps other providers' thinking, but can't read what they redacted
	messages      []*llm.Message
	encoded       [][]byte // each message's blocks, separated by commas
}

// head is a request without its messages.
type head struct {
	Model     string         `json:"model"`
	MaxTokens int            `json:"max_tokens"`
	Stream    bool           `json:"stream"`
	Thinking  *thinking      `json:"thinking,omitempty"`
	Output    *outputConfig  `json:"output_config,omitempty"`
	Tools     []llm.ToolSpec `json:"tools,omitempty"`
	System    []systemBlock  `json:"system,omitempty"`
}

type thinking struct {
	Type    string `json:"type"`
	Budget  int    `json:"budget_tokens,omitempty"`
	Display string `json:"display,omitempty"`
}

type outputConfig struct {
	Effort string `json:"effort"`
}

type systemBlock struct {
	Type  string       `json:"type"`
	Text  string       `json:"text"`
	Cache cacheControl `json:"cache_control"`
}

type cacheControl struct {
	Type string `json:"type"`
}

func (e *encoder) encode(h head, req *llm.Request) ([]byte, error) {
	if err := e.catchUp(req); err != nil {
		return nil, err
	}
	start, err := exchange.Marshal(h)
	if err != nil {
		return nil, err
	}
	size := len(start) + 3*len(cacheMark)
	for _, blocks := range e.encoded {
		size += len(blocks) + len(`]},{"role":"assistant","content":[`)
	}

	body := append(make([]byte, 0, size), start[:len(start)-1]...)
	body = append(body, `,"messages":[`...)
	var marked []int
	if !req.OneOff {
		marked = markedMessages(req.Messages)
	}
	for i, m := range req.Messages {
		switch {
		case i == 0:
			body = openTurn(body, m.Role)
		case m.Role != req.Messages[i-1].Role:
			body = openTurn(append(body, `]},`...), m.Role)
		default:
			body = append(body, ',')
		}
		body = append(body, e.encoded[i]...)
		if slices.Contains(marked, i) {
			body = append(append(body[:len(body)-1], cacheMark...), '}')
		}
	}
	return append(body, `]}]}`...), nil
}

func openTurn(body []byte, role llm.Role) []byte {
	return append(append(append(body, `{"role":"`...), role...), `","content":[`...)
}

// markedMessages picks the ends of the last two user turns. The later mark writes the cache.
// The earlier one finds the previous request's entry, which may lie beyond a mark's look-back.
func markedMessages(messages []*llm.Message) []int {
	var marked []int
	for i := len(messages) - 1; i >= 0 && len(marked) < 2; i-- {
		if messages[i].Role == llm.User && (i == len(messages)-1 || messages[i+1].Role != llm.User) {
			marked = append(marked, i)
		}
	}
	return marked
}

// catchUp encodes the messages from the first that differs from the previous request's.
func (e *encoder) catchUp(req *llm.Request) error {
	same := 0
	for e.images == req.Model.Images && same < min(len(e.messages), len(req.Messages)) && e.messages[same] == req.Messages[same] {
		same++
	}
	e.images = req.Model.Images
	e.messages = slices.Delete(e.messages, same, len(e.messages))
	e.encoded = slices.Delete(e.encoded, same, len(e.encoded))
	for _, m := range req.Messages[same:] {
		list, err := exchange.Marshal(e.toWire(m.Blocks))
		if err != nil {
			return err
		}
		e.messages = append(e.messages, m)
		e.encoded = append(e.encoded, list[1:len(list)-1])
	}
	return nil
}

func headOf(req *llm.Request) head {
	h := head{Model: req.Model.ID, MaxTokens: req.Model.ReplyBudget(), Stream: true, Tools: req.Tools}
	if req.System != "" {
		h.System = []systemBlock{{"text", req.System, cacheControl{"ephemeral"}}}
	}
	if req.Effort != "" && !req.Model.NoEffort {
		h.Output = &outputConfig{req.Effort}
	}
	h.Thinking = thinkingOf(req.Model)
	return h
}

func thinkingOf(model llm.Model) *thinking {
	switch kind := model.Thinking; {
	case kind == "":
		return nil
	case kind == "enabled":
		if budget := min(model.ReplyBudget()/2, maxThinkingBudget); budget >= minThinkingBudget {
			return &thinking{Type: kind, Budget: budget}
		}
		return nil
	case kind == "adaptive" && model.HidesThinking: // where these models also put their words between calls
		return &thinking{Type: kind, Display: "summarized"}
	case kind == "disabled" && model.BetweenTools:
		return &thinking{Type: "between_tools"}
	default:
		return &thinking{Type: kind}
	}
}
