package llm

import "math"

// UnknownCeiling is the OutputCeiling of a model whose limit is only a guess.
const UnknownCeiling = math.MaxInt

// Model is what cc4u knows about a model.
type Model struct {
	ID        string
	Window    int
	Long      bool // its name was given with the suffix for a long window
	MaxOutput int
	// OutputCeiling is how far MaxOutput may be raised after a cut: zero where that is the known limit or the user's choice.
	OutputCeiling int
	Thinking      string // "adaptive", "enabled", "disabled", or empty to say nothing
	Images        bool
	Price         *Price // nil where unknown

	// How Claude's models differ in the Messages format.
	HidesThinking bool // its thinking comes empty unless a summary is asked for
	BetweenTools  bool // it rejects the thinking type disabled, and has between_tools instead
	NoEffort      bool // it rejects an effort
}

// ReplyBudget is the longest reply to ask for. It leaves four fifths of the window to the input.
func (m Model) ReplyBudget() int { return min(m.MaxOutput, m.Window/5) }

// Price is in US dollars per million tokens.
type Price struct {
	Input      float64 `json:"input"`
	Output     float64 `json:"output"`
	CacheRead  float64 `json:"cacheRead"`
	CacheWrite float64 `json:"cacheWrite"`
	Tier       *Tier   `json:"-"`
}

// Tier is the price of the whole of a request whose input is above so many tokens. It may have a further tier.
type Tier struct {
	Above int
	Price
}

// Priced returns the usage of one request with its cost on this model.
func (m Model) Priced(u Usage) Usage {
	p := m.Price
	if p == nil {
		u.Cost = Cost{Unknown: true}
		return u
	}
	for p.Tier != nil && u.AllInput() > p.Tier.Above {
		p = &p.Tier.Price
	}
	microdollars := float64(u.Input)*p.Input + float64(u.Output)*p.Output +
		float64(u.CacheRead)*p.CacheRead + float64(u.CacheWrite)*p.CacheWrite
	u.Cost = Cost{USD: microdollars / 1e6}
	return u
}
