package config

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/llm"
	"cc4u/internal/llm/catalog"
)

// A model on the user's own hardware has as large a window as its server was started with, which is seldom more.
const localWindow = 32_768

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

// model lays the settings over what is known of a model at that provider.
func (s Settings) model(id string, p preset, long bool) llm.Model {
	m := catalog.Describe(id)
	switch {
	case p.free:
		m = llm.Model{ID: id, Window: localWindow, MaxOutput: 8192, OutputCeiling: llm.UnknownCeiling, Images: catalog.IsClaude(id), Price: &llm.Price{}}
	case m.Thinking == "enabled" && cmp.Or(p.Format, llm.Messages) != llm.Messages && !catalog.IsClaude(id):
		m.Thinking = "" // in the other formats GLM and Kimi think unasked
	}
	if long {
		m.Window, m.Long = max(m.Window, longWindow), true
	}
	own := s.Models[strings.ToLower(id)]
	if isModelFile(id) {
		own = own.over(s.Models[strings.ToLower(filepath.Base(id))])
	}
	if own.MaxOutput != 0 {
		m.MaxOutput, m.OutputCeiling = own.MaxOutput, 0
	}
	m.Window = cmp.Or(s.ContextWindow, own.ContextWindow, m.Window)
	m.Thinking = cmp.Or(own.Thinking, m.Thinking)
	m.Images = *cmp.Or(own.Images, &m.Images)
	m.Price = cmp.Or(own.Price, m.Price)
	return m
}

// CanLimitCost is false where there is a limit, and no price to count by.
func (s Settings) CanLimitCost(model llm.Model) bool { return s.MaxCost == 0 || model.Price != nil }
