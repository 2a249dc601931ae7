package app

import (
	"slices"

	"cc4u/internal/llm"
)

// smallWindow is the largest that gets fewer tools. Such a model is usually a small one, which chooses better among few.
const smallWindow = 32 << 10

// In a small window these tools, and these parameters of the others, are not offered. Calls of them still run.
var (
	optionalTools      = []string{"todo", "task", "job", "compact", "agent", "unity_diff", "unity_test"}
	optionalParameters = map[string][]string{
		"bash":          {"background"},
		"write":         {"encoding"},
		"grep":          {"context", "encoding"},
		"unity_show":    {"depth"},
		"unity_edit":    {"dry_run"},
		"unity_check":   {"since"},
		"unity_compile": {"log"},
	}
)

// offered returns what a worker's model is told of its tools.
func (a *App) offered(w *worker) (specs []llm.ToolSpec) {
	if w.Model.Window > smallWindow || a.settings.OffersAllTools() {
		return w.Tools.Specs()
	}
	for _, t := range w.Tools {
		name := t.Spec.Name
		if !slices.Contains(optionalTools, name) && (name != "skill" || len(a.skills.All()) > 0) {
			specs = append(specs, t.Without(optionalParameters[name]...))
		}
	}
	return specs
}
