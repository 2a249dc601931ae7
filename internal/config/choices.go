package config

import (
	"maps"
	"slices"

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
