package agent

import (
	"slices"
	"strings"

	"cc4u/internal/llm"
)

const nudgeTopic = "next step"

// nudgeIfDue follows the first prompt, and a call that failed but was not denied.
func (t *turn) nudgeIfDue() {
	if !t.Small {
		return
	}
	last := t.History.Messages[len(t.History.Messages)-1]
	failed := slices.ContainsFunc(last.Blocks, func(b llm.Block) bool {
		return b.IsError && !strings.HasPrefix(llm.TextOf(b.Content), "Error: denied")
	})
	if failed || t.History.Standing(nudgeTopic) == "" {
		t.nudge("that fits")
	}
}

// nudge asks for no words first: a small model that begins with them seldom gets to the call.
func (t *turn) nudge(function string) {
	t.Record(Event{Type: Noted, Topic: nudgeTopic, Text: "Call the function " + function + ", with no other text."})
}
