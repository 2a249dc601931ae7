package tui

import (
	"fmt"
	"testing"
	"time"

	"cc4u/internal/agent"
	"cc4u/internal/app"
	"cc4u/internal/llm"
)

// afterMessages returns a model that has shown so many turns, and printed them.
func afterMessages(b *testing.B, count int) *model {
	m := newModel(b.Context(), app.Options{})
	m.resize(120, 40)
	for i := range count {
		id := fmt.Sprint(i)
		for _, e := range []agent.Event{
			{Type: agent.UserSaid, Text: "Message " + id},
			{Type: agent.TextDelta, Text: "Some **words** and `code`.\n- 一个列表\n"},
			{Type: agent.Replied, Usage: &llm.Usage{Input: 100, Output: 10}},
			{Type: agent.ToolStarted, CallID: id, Tool: "read", Title: "a.cs"},
			{Type: agent.ToolFinished, CallID: id, Content: []llm.Block{llm.Text("one\ntwo")}},
		} {
			m.Update(e)
		}
		for m.scrollback.printing { // as each print reports back
			m.scrollback.printing = false
			m.flush()
		}
	}
	m.turn = &turn{started: time.Now()}
	m.Update(agent.Event{Type: agent.TextDelta, Text: "A line that is still **on its way"})
	return m
}

// BenchmarkRepaint reports the cost of a frame after 2,000 messages as a multiple of that after 20.
func BenchmarkRepaint(b *testing.B) {
	models := [2]*model{afterMessages(b, 20), afterMessages(b, 2000)}
	var spent [2]time.Duration
	for b.Loop() {
		for i, m := range models {
			start := time.Now()
			m.Update(tickMsg{})
			m.View()
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "x")
	b.ReportMetric(float64(spent[0].Microseconds())/float64(b.N), "µs/frame")
}
