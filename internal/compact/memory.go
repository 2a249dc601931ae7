package compact

import (
	"encoding/json"
	"fmt"
	"slices"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
)

const skillTool, compactTool = "skill", "compact"

// Memory gathers, from a session's events, what no summary may lose.
type Memory struct {
	prompts []string
	todos   []agent.Todo
	skills  []loadedSkill // the latest last, as are changed files
	changed []string

	calls               []llm.Block // of the last reply
	requested           *string     // the focus of a summary that the model has asked for
	unanswered          bool        // the last prompt has had no reply
	repliesSinceSummary int
}

type loadedSkill struct{ input, body string }

// Apply takes in one event.
func (m *Memory) Apply(e agent.Event) {
	switch e.Type {
	case agent.UserSaid:
		m.prompts, m.unanswered = append(m.prompts, e.Text), true
	case agent.Attached:
		if e.Tool == skillTool {
			m.finished(skillTool, llm.Block{Input: fmt.Appendf(nil, `{"name":%q}`, e.Title)}, llm.TextOf(e.Content))
		}
	case agent.TodosSet:
		m.todos = e.Todos
	case agent.Replied:
		m.repliesSinceSummary++
		m.calls, m.unanswered = llm.OfKind(e.Content, llm.KindToolUse), false
	case agent.ToolFinished:
		if i := slices.IndexFunc(m.calls, func(call llm.Block) bool { return call.ID == e.CallID }); i >= 0 && !e.IsError {
			m.finished(e.Tool, m.calls[i], llm.TextOf(e.Content))
		}
	case agent.Compacting:
		m.requested = nil
	case agent.Compacted:
		m.repliesSinceSummary = 0
	}
	for _, file := range e.Files {
		if file.Changed {
			m.changed = append(slices.DeleteFunc(m.changed, func(path string) bool { return path == file.Path }), file.Path)
		}
	}
}

// Todos is the latest list.
func (m *Memory) Todos() []agent.Todo { return m.todos }

// HasPrompt reports whether the user has said anything in the session.
func (m *Memory) HasPrompt() bool { return len(m.prompts) > 0 }

// finished takes the name of the tool that ran, which the call may have spelt otherwise.
func (m *Memory) finished(tool string, call llm.Block, result string) {
	switch input := string(call.Input); tool {
	case skillTool:
		m.skills = slices.DeleteFunc(m.skills, func(s loadedSkill) bool { return s.input == input })
		m.skills = append(m.skills, loadedSkill{input, result})
	case compactTool:
		var request struct{ Focus string }
		_ = json.Unmarshal(call.Input, &request) // the tool has accepted it
		m.requested = &request.Focus
	}
}
