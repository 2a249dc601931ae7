package tool

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/llm"
)

// Registry is a list, not a map: the order of tools is part of the cached prompt.
type Registry []Tool

// Specs returns what the model is told.
func (r Registry) Specs() []llm.ToolSpec {
	specs := make([]llm.ToolSpec, len(r))
	for i, t := range r {
		specs[i] = t.Spec
	}
	return specs
}

// Has reports whether there is a tool of that name.
func (r Registry) Has(name string) bool {
	return slices.ContainsFunc(r, func(t Tool) bool { return t.Spec.Name == name })
}

// Prepare hands the call to the tool that it names.
func (r Registry) Prepare(call Call) (Action, error) {
	names := make([]string, len(r))
	for i, t := range r {
		if t.Spec.Name == call.Name {
			return t.Prepare(call)
		}
		names[i] = t.Spec.Name
	}
	for _, t := range r {
		if t.Prefix != "" && strings.HasPrefix(call.Name, t.Prefix) {
			return t.Prepare(call)
		}
	}
	return Action{}, fmt.Errorf("there is no tool %q; use one of %s", call.Name, strings.Join(names, ", "))
}
