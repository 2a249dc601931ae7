package compact

import (
	"slices"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
)

const skillTool = "skill"

// Memory gathers, from a session's events, what no summary may lose.
type Memory struct {
	prompts []string
	todos   []agent.Todo
	skills  []loadedSkill // the latest last, as are changed files
	changed []string

	skillCalls          map[string]string // the input of each open call
	repliesSinceSummary int
}

type loadedSkill struct{ input, body string }

// Apply takes in one event.
func (m *Memory) Apply(e agent.Event) {
	switch e.Type {
	case agent.UserSaid:
		m.prompts = append(m.prompts, e.Text)
	case agent.TodosSet:
		m.todos = e.Todos
	case agent.Replied:
		m.repliesSinceSummary++
		m.skillCalls = map[string]string{}
		for _, call := range llm.OfKind(e.Content, llm.KindToolUse) {
			if call.Name == skillTool {
				m.skillCalls[call.ID] = string(call.Input)
			}
		}
	case agent.ToolFinished:
		if input, ok := m.skillCalls[e.CallID]; ok && !e.IsError {
			m.skills = slices.DeleteFunc(m.skills, func(s loadedSkill) bool { return s.input == input })
			m.skills = append(m.skills, loadedSkill{input, llm.TextOf(e.Content)})
		}
	case agent.Compacted:
		m.repliesSinceSummary = 0
	}
	for _, file := range e.Files {
		if file.Changed {
			m.changed = append(slices.DeleteFunc(m.changed, func(path string) bool { return path == file.Path }), file.Path)
		}
	}
}
