package config

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"cc4u/internal/llm"
	"cc4u/internal/llm/catalog"
)

// Efforts lists the levels of thinking, from least to most.
func Efforts() []string { return []string{"low", "medium", "high", "xhigh", "max"} }

// ModelIDs lists the models that cc4u or the settings describe. A provider may have others.
func (s Settings) ModelIDs() []string {
	ids := slices.Concat(slices.Collect(maps.Keys(s.Models)), catalog.IDs(), []string{DefaultLocalModel})
	for _, a := range aliases {
		ids = append(ids, a.name)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// ModelsBeside lists a model, those that the settings describe, and its maker's others that the provider is likely to have.
func (s Settings) ModelsBeside(current llm.Model) []llm.Model {
	p, _ := s.provider() // the model came from it
	ids := slices.Sorted(maps.Keys(s.Models))
	// A router names models in its own way, and a server of the user's own has only what it was given.
	if end := strings.IndexFunc(p.usualModel, func(r rune) bool { return !unicode.IsLetter(r) }); end > 0 && !p.free && !strings.Contains(p.usualModel, "/") {
		for _, id := range slices.Backward(catalog.IDs()) { // later versions first
			if strings.HasPrefix(id, p.usualModel[:end]) {
				ids = append(ids, id)
			}
		}
	}
	models := []llm.Model{current}
	for _, id := range ids {
		if !slices.ContainsFunc(models, func(m llm.Model) bool { return strings.EqualFold(m.ID, id) }) {
			models = append(models, s.model(id, p, false))
		}
	}
	return models
}
