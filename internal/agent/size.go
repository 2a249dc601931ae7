package agent

import "cc4u/internal/llm"

// Tokens is the size of the next request: what the API last counted, and an estimate of the rest.
func (h *History) Tokens() int { return h.size.tokens }

// FixedTokens estimates the system prompt and tools.
func (h *History) FixedTokens() int {
	tokens := llm.Estimate(h.System)
	for _, t := range h.Tools {
		tokens += (len(t.Name) + len(t.Description) + len(t.Schema)) / llm.BytesPerToken
	}
	return tokens
}

// sizer keeps the estimate beside the count, so that a rewrite can shrink the count in proportion.
type sizer struct{ tokens, estimate, rewrites int }

func (s *sizer) grow(estimate int) {
	s.tokens += estimate
	s.estimate += estimate
}

// measure doesn't believe a count far below the estimate: some servers count only what they hadn't cached,
// or what was left after they cut the prompt.
func (s *sizer) measure(u *llm.Usage) {
	if u == nil {
		return
	}
	if counted := u.AllInput() + u.Output; counted >= s.estimate/3 {
		s.tokens = counted
	}
}

func (s *sizer) rescale(estimate int) {
	s.tokens = s.tokens * estimate / max(s.estimate, 1)
	s.estimate = estimate
	s.rewrites++
}
