package tool

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/llm"
	"cc4u/internal/nearest"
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

// Names lists the tools.
func (r Registry) Names() []string {
	names := make([]string, len(r))
	for i, t := range r {
		names[i] = t.Spec.Name
	}
	return names
}

// Has reports whether there is a tool of that name.
func (r Registry) Has(name string) bool {
	return slices.ContainsFunc(r, func(t Tool) bool { return t.Spec.Name == name })
}

// Coerce returns the call that the model plainly meant, in the names and types of its tool's schema.
// It comes before Prepare, so that what is judged is what runs.
func (r Registry) Coerce(call Call) Call {
	call.Name, _ = r.Meant(call.Name)
	if t, _ := r.find(call.Name); t.schema != nil && t.Spec.Name == call.Name {
		call.Input = t.schema().coerce(call.Input)
	}
	return call
}

// Meant returns the tool that a name plainly stands for, as Read does for read, or else that name.
func (r Registry) Meant(name string) (string, bool) {
	if _, found := r.find(name); found {
		return name, true
	}
	return meant(strings.TrimPrefix(name, "functions."), r.Names(), toolSynonyms)
}

// Takes reports whether a tool would accept a parameter of that name.
func (r Registry) Takes(tool, parameter string) bool {
	t, _ := r.find(tool)
	if t.schema == nil {
		return false
	}
	_, known := meant(parameter, t.schema().Properties.names(), parameterSynonyms)
	return known || slices.Contains(remarks, parameter) || slices.Contains(envelopes, parameter)
}

// Prepare hands the call to the tool that it names.
func (r Registry) Prepare(call Call) (Action, error) {
	if t, found := r.find(call.Name); found {
		return t.Prepare(call)
	}
	names := r.Names()
	if near := nearest.Names(call.Name, names); len(near) > 0 {
		names = slices.Concat(near, slices.DeleteFunc(names, func(name string) bool { return slices.Contains(near, name) }))
	}
	return Action{}, fmt.Errorf("there is no tool %q; use one of %s", call.Name, strings.Join(names, ", "))
}

func (r Registry) find(name string) (Tool, bool) {
	i := slices.IndexFunc(r, func(t Tool) bool { return t.Spec.Name == name })
	if i < 0 {
		i = slices.IndexFunc(r, func(t Tool) bool { return t.Prefix != "" && strings.HasPrefix(name, t.Prefix) })
	}
	if i < 0 {
		return Tool{}, false
	}
	return r[i], true
}
