package config

import (
	"maps"
	"slices"
)

// Efforts lists the levels of thinking, from least to most.
func Efforts() []string { return []string{"low", "medium", "high", "xhigh", "max"} }

// ModelIDs lists the models that cc4u or the settings describe. A provider may have others.
func (s Settings) ModelIDs() []string {
	ids := append(slices.Collect(maps.Keys(s.Models)), DefaultLocalModel)
	for _, m := range knownModels {
		ids = append(ids, m.ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
