package main

import "slices"

// entry is one model in models.dev's api.json.
type entry struct {
	LastUpdated string `json:"last_updated"`
	ToolCall    bool   `json:"tool_call"`
	Modalities  struct{ Input, Output []string }
	Limit       struct{ Context, Input, Output int }
	Reasoning   []reasoningOption `json:"reasoning_options"`
	Cost        *cost

	vendor       string
	betweenTools bool
}

type reasoningOption struct {
	Type   string
	Values []string
}

type cost struct {
	rates
	Tiers []tier
}

type rates struct {
	Input, Output float64
	CacheRead     float64 `json:"cache_read"`
	CacheWrite    float64 `json:"cache_write"`
}

type tier struct {
	rates
	Tier struct {
		Type string
		Size int
	}
}

func (c *cost) contextTiers() []tier {
	tiers := slices.DeleteFunc(slices.Clone(c.Tiers), func(t tier) bool { return t.Tier.Type != "context" })
	slices.SortFunc(tiers, func(a, b tier) int { return a.Tier.Size - b.Tier.Size })
	return tiers
}

func (e *entry) suitsAgent() bool {
	const minWindow = 32_768
	return e.ToolCall && slices.Equal(e.Modalities.Output, []string{"text"}) && e.Limit.Context >= minWindow && e.Limit.Output > 0
}

func (e *entry) has(option string) bool {
	return slices.ContainsFunc(e.Reasoning, func(o reasoningOption) bool { return o.Type == option })
}

func (e *entry) takesEffort(level string) bool {
	return slices.ContainsFunc(e.Reasoning, func(o reasoningOption) bool { return slices.Contains(o.Values, level) })
}

// thinking is what to ask for so that the model thinks. Where it is empty, the vendor's default holds.
func (e *entry) thinking() string {
	switch e.vendor {
	case "anthropic":
		if e.takesEffort("max") { // which came with adaptive thinking; Opus 4.5 has efforts, but neither of these
			return "adaptive"
		}
		if e.has("budget_tokens") {
			return "enabled"
		}
	case "openai":
		if e.takesEffort("medium") {
			return "adaptive"
		}
	case "zai", "moonshotai":
		if e.has("toggle") {
			return "enabled"
		}
	}
	return ""
}

// flags names the fields of llm.Model that are true.
func (e *entry) flags() []string {
	var names []string
	add := func(name string, set bool) {
		if set {
			names = append(names, name)
		}
	}
	claude := e.vendor == "anthropic"
	add("Images", slices.Contains(e.Modalities.Input, "image"))
	add("HidesThinking", claude && e.has("effort") && !e.has("budget_tokens")) // both changed with Opus 4.7
	add("BetweenTools", e.betweenTools)
	add("NoEffort", claude && !e.has("effort"))
	return names
}
