package config

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/llm"
)

// knownModels has the vendors' list prices of December 2026; DeepSeek's are those of its peak hours.
// MaxOutput is what cc4u asks for, which may be less than the model can write.
var knownModels = []llm.Model{
	{ID: "claude-fable-5-2", Window: 1_000_000, MaxOutput: 64_000, Thinking: "adaptive", Images: true},
	{ID: "claude-fable-5-1", Window: 1_000_000, MaxOutput: 64_000, Thinking: "adaptive", Images: true, Price: price(10, 50, 0.25, 12.5)},
	{ID: "claude-opus-5-5", Window: 1_000_000, MaxOutput: 64_000, Thinking: "adaptive", Images: true, Price: price(4, 20, 0.2, 5)},
	{ID: "claude-opus-5", Window: 1_000_000, MaxOutput: 64_000, Thinking: "adaptive", Images: true, Price: price(5, 25, 0.5, 6.25)},
	{ID: "claude-sonnet-5-5", Window: 1_000_000, MaxOutput: 64_000, Thinking: "adaptive", Images: true, Price: price(2, 10, 0.2, 2.5)},
	{ID: "claude-sonnet-5", Window: 1_000_000, MaxOutput: 64_000, Thinking: "adaptive", Images: true, Price: price(2, 10, 0.2, 2.5)},
	{ID: "claude-sonnet-4-6", Window: 200_000, MaxOutput: 64_000, Thinking: "adaptive", Images: true, Price: price(3, 15, 0.3, 3.75)},
	{ID: "claude-haiku-5-5", Window: 1_000_000, MaxOutput: 64_000, Thinking: "adaptive", Images: true, Price: price(0.1, 0.5, 0.01, 0.125)},
	{ID: "claude-haiku-4-5", Window: 200_000, MaxOutput: 64_000, Thinking: "enabled", Images: true, Price: price(1, 5, 0.1, 1.25)},
	{ID: "deepseek-flash", Window: 1_000_000, MaxOutput: 64_000, Images: true, Price: price(0.3, 1.2, 0.006, 0.3)},
	{ID: "deepseek-v4-pro", Window: 1_000_000, MaxOutput: 64_000, Price: price(1.32, 3.96, 0.044, 1.32)},
	{ID: "gpt-5.2", Window: 272_000, MaxOutput: 64_000, Thinking: "adaptive", Images: true, Price: price(1.75, 14, 0.175, 1.75)},
	{ID: "qwen3.7-plus", Window: 1_000_000, MaxOutput: 64_000, Images: true},
	{ID: "kimi-k3", Window: 1_000_000, MaxOutput: 64_000, Images: true},
	{ID: "glm-5.3", Window: 200_000, MaxOutput: 32_000},
}

func price(input, output, cacheRead, cacheWrite float64) *llm.Price {
	return &llm.Price{Input: input, Output: output, CacheRead: cacheRead, CacheWrite: cacheWrite}
}

// ModelSettings changes what is known of a model.
type ModelSettings struct {
	ContextWindow int        `json:"contextWindow"`
	MaxOutput     int        `json:"maxOutput"`
	Thinking      string     `json:"thinking"`
	Images        *bool      `json:"images"`
	Price         *llm.Price `json:"price"`
}

func (m ModelSettings) over(base ModelSettings) ModelSettings {
	return ModelSettings{
		ContextWindow: cmp.Or(m.ContextWindow, base.ContextWindow),
		MaxOutput:     cmp.Or(m.MaxOutput, base.MaxOutput),
		Thinking:      strings.ToLower(cmp.Or(m.Thinking, base.Thinking)),
		Images:        cmp.Or(m.Images, base.Images),
		Price:         cmp.Or(m.Price, base.Price),
	}
}

func (m ModelSettings) validate(id string) error {
	p := cmp.Or(m.Price, &llm.Price{})
	return cmp.Or(
		unless(m.ContextWindow == 0 || m.ContextWindow >= minWindow, "the context window of %s must be at least %d tokens", id, minWindow),
		unless(m.MaxOutput >= 0, "maxOutput of %s cannot be negative", id),
		unless(min(p.Input, p.Output, p.CacheRead, p.CacheWrite) >= 0, "a price of %s cannot be negative", id),
		unless(slices.Contains([]string{"", "adaptive", "enabled", "disabled"}, strings.ToLower(m.Thinking)),
			"thinking of %s must be adaptive, enabled or disabled", id),
	)
}

// model assumes little of one that it doesn't know: an image sent to a blind model fails every later request.
func (s Settings) model(id string, free bool) llm.Model {
	name := plainName(id)
	m := llm.Model{Window: 128_000, MaxOutput: 8192, OutputGuessed: true, Images: strings.HasPrefix(name, "claude-")}
	if free {
		m.Window, m.Price = 32_768, &llm.Price{}
	} else if i := slices.IndexFunc(knownModels, func(k llm.Model) bool { return k.ID == name }); i >= 0 {
		m = knownModels[i]
	}
	own := s.Models[strings.ToLower(id)]
	if isModelFile(id) {
		own = own.over(s.Models[strings.ToLower(filepath.Base(id))])
	}
	return llm.Model{
		ID:            id,
		Window:        cmp.Or(s.ContextWindow, own.ContextWindow, m.Window),
		MaxOutput:     cmp.Or(own.MaxOutput, m.MaxOutput),
		OutputGuessed: m.OutputGuessed && own.MaxOutput == 0,
		Thinking:      cmp.Or(own.Thinking, m.Thinking),
		Images:        *cmp.Or(own.Images, &m.Images),
		Price:         cmp.Or(own.Price, m.Price),
	}
}

// SubAgentModel returns the model that a type of sub-agent names, or main where it names none of this provider's.
func (s Settings) SubAgentModel(name string, main llm.Model) llm.Model {
	families := map[string]string{"haiku": "claude-haiku-5-5", "sonnet": "claude-sonnet-5-5", "opus": "claude-opus-5-5", "fable": "claude-fable-5-2"}
	id := cmp.Or(families[strings.ToLower(name)], name)
	// Files written for Claude Code name Claude's models, which another provider doesn't have.
	if id == "" || s.StartsServer() || (strings.HasPrefix(id, "claude-") && !strings.HasPrefix(main.ID, "claude-")) {
		return main
	}
	p, _ := s.preset()
	return s.model(id, p.free)
}

// plainName turns a snapshot's name, such as claude-haiku-4-5-20251001, or a router's,
// such as anthropic/claude-haiku-4.5, into the model's own.
func plainName(id string) string {
	if id = id[strings.LastIndex(id, "/")+1:]; strings.HasPrefix(id, "claude-") {
		id = strings.ReplaceAll(id, ".", "-")
	}
	if i := strings.LastIndex(id, "-20"); i >= 0 && len(id[i:]) == len("-20251001") {
		return id[:i]
	}
	return id
}

// CanLimitCost is false where there is a limit, and no price to count by.
func (s Settings) CanLimitCost(model llm.Model) bool { return s.MaxCost == 0 || model.Price != nil }
