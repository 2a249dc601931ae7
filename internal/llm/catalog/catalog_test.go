package catalog

import (
	"testing"

	"cc4u/internal/llm"
)

// A new table must keep these: a run with --max-cost stops where the price is unknown.
func TestModelsOfEarlierReleasesStayKnown(t *testing.T) {
	for id, want := range map[string][4]float64{
		"claude-fable-5-2": {8, 40, 0.2, 10}, "claude-fable-5-1": {10, 50, 0.25, 12.5},
		"claude-opus-5-5": {4, 20, 0.2, 5}, "claude-opus-5": {5, 25, 0.5, 6.25},
		"claude-sonnet-5-5": {2, 10, 0.1, 2.5}, "claude-sonnet-5": {2, 10, 0.2, 2.5}, "claude-sonnet-4-6": {3, 15, 0.3, 3.75},
		"claude-haiku-5-5": {0.1, 0.5, 0.01, 0.125}, "claude-haiku-4-5": {1, 5, 0.1, 1.25},
		"deepseek-flash": {0.3, 1.2, 0.006, 0.3}, "deepseek-v4-pro": {1.32, 3.96, 0.044, 1.32},
		"gpt-5.2": {1.75, 14, 0.175, 1.75}, "qwen3.7-plus": {0.4, 1.6, 0.04, 0.5},
		"kimi-k3": {3, 15, 0.3, 3}, "glm-5.3": {1.4, 4.4, 0.26, 1.4},
	} {
		p := Describe(id).Price
		if p == nil || [4]float64{p.Input, p.Output, p.CacheRead, p.CacheWrite} != want {
			t.Errorf("the price of %s is %+v, want %v", id, p, want)
		}
	}
}

func TestGuesses(t *testing.T) {
	unknown := llm.Model{Window: 128_000, MaxOutput: 8192}
	for id, want := range map[string]llm.Model{
		"openai/gpt-9.1-sol": {Window: 922_000, MaxOutput: 64_000, Thinking: "adaptive", Images: true},
		"gpt-5-chat-latest":  {Window: 272_000, MaxOutput: 64_000}, // of another line, so with no ability assumed
		"deepseek-v5-pro":    {Window: 1_048_576, MaxOutput: 64_000},
		"deepseek-v3.2":      unknown, // older than any in the table
		"deepseek-chat":      unknown,
		"gpt-oss-120b":       unknown,
		"":                   unknown,
	} {
		want.ID, want.OutputCeiling = id, llm.UnknownCeiling
		if got := Describe(id); got != want {
			t.Errorf("Describe(%q) = %+v, want %+v", id, got, want)
		}
	}
}

func TestOutputIsGuessedOnlyBelowTheLimit(t *testing.T) {
	for id, want := range map[string]bool{"claude-haiku-4-5": false, "gpt-4o": false, "claude-opus-5-5": true} {
		if got := Describe(id).OutputCeiling > 0; got != want {
			t.Errorf("the output of %s may be raised: %t", id, got)
		}
	}
}
