package openai

import (
	"testing"

	"cc4u/internal/llm"
)

func TestAToolWithNoParametersHasNoSchemaForGeminiAlone(t *testing.T) {
	const empty = `{"type":"object","properties":{}}`
	for id, want := range map[string]string{"gemini-3.8-flash": "", "google/gemini-3.8-flash": "", "gpt-5.2": empty} {
		if got := parametersFor(llm.Model{ID: id}, []byte(empty)); string(got) != want {
			t.Errorf("%s gets %q", id, got)
		}
	}
}
