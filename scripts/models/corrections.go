package main

import (
	"cmp"
	"fmt"
)

// corrections hold where a vendor's own page says more than the data, or something else.
var corrections = []struct {
	id     string
	like   string // the model to start from, if the data lacks this one
	change func(*entry)
}{
	// platform.claude.com: "Pricing", and "What's new in Sonnet 5.5".
	{id: "claude-fable-5-2", like: "claude-fable-5-1", change: costs(rates{8, 40, 0.2, 10})},
	{id: "claude-sonnet-5-5", change: func(e *entry) { e.betweenTools = true }},
	// api-docs.deepseek.com: "Models & Pricing". The data has the off-peak half, with which --max-cost would overspend.
	{id: "deepseek-flash", change: costs(deepSeekFlashPeak)},
	{id: "deepseek-v4-flash", change: costs(deepSeekFlashPeak)},
	{id: "deepseek-v4-flash-vision-exp", change: costs(deepSeekFlashPeak)},
	{id: "deepseek-v4-pro", change: costs(rates{Input: 1.32, Output: 3.96, CacheRead: 0.044})},
}

var deepSeekFlashPeak = rates{Input: 0.3, Output: 1.2, CacheRead: 0.006}

func costs(r rates) func(*entry) { return func(e *entry) { e.Cost = &cost{rates: r} } }

func correct(entries map[string]*entry) error {
	for _, c := range corrections {
		base := cmp.Or(entries[c.id], entries[c.like])
		if base == nil {
			return fmt.Errorf("there is a correction for %s, which the data lacks; remove it", c.id)
		}
		entries[c.id] = new(*base)
		c.change(entries[c.id])
	}
	return nil
}
