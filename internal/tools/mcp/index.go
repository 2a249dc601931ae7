package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sourcegraph/conc"

	"cc4u/internal/llm"
	"cc4u/internal/mcp/client"
)

const (
	budget       = 4000 // bytes, of the tools that are offered natively and the index together
	nativeBudget = 3000
	gistLength   = 100 // characters
)

func (c Config) toolsOf(s *client.Server) []client.Tool {
	return slices.DeleteFunc(slices.Clone(s.Listing().Tools), func(t client.Tool) bool { return !c.Allows(t.Name) })
}

// native returns the tools of the servers that fit the budget whole: a model overlooks the rest of a server that it sees in part.
func (c Config) native() (specs []llm.ToolSpec) {
	for _, s := range c.Hub.Servers() {
		with := slices.Clone(specs)
		for _, t := range c.toolsOf(s) {
			if t.Portable {
				with = append(with, llm.ToolSpec{Name: t.Name, Description: cmp.Or(t.Description, t.Original), Schema: t.Schema})
			}
		}
		if sizeOf(with) <= nativeBudget {
			specs = with
		}
	}
	return specs
}

func sizeOf(specs []llm.ToolSpec) int {
	data, _ := json.Marshal(specs) // their schemas have been parsed
	return len(data)
}

// Index lists what the model was not offered natively, in as much detail as the budget has left.
// It says nothing of connections, so that a server which comes and goes doesn't change it.
func (c Config) Index(frozen []llm.ToolSpec) string {
	native := slices.DeleteFunc(slices.Clone(frozen), func(spec llm.ToolSpec) bool { return !strings.HasPrefix(spec.Name, client.Prefix) })
	isNative := func(t client.Tool) bool {
		return slices.ContainsFunc(native, func(spec llm.ToolSpec) bool { return spec.Name == t.Name && string(spec.Schema) == string(t.Schema) })
	}
	render := func(gists bool, limit int) string {
		lines := []string{"MCP servers, whose tools you reach with the mcp tool. A tool's full name is its server's prefix and its own."}
		for _, s := range c.Hub.Servers() {
			lines = append(lines, indexEntry(s, slices.DeleteFunc(c.toolsOf(s), isNative), gists, limit))
		}
		return strings.Join(lines, "\n")
	}
	room := budget - sizeOf(native)
	limit := room / len(", x")
	text := render(true, limit)
	for ; len(text) > room && limit >= 0; limit = limit*7/8 - 1 {
		text = render(false, limit)
	}
	if len(text) > room {
		return "There are many MCP servers. The mcp tool's list action shows their tools."
	}
	return text
}

// indexEntry names at most limit tools.
func indexEntry(s *client.Server, tools []client.Tool, gists bool, limit int) string {
	if s.Listing().Tools == nil {
		return s.Prefix + ": not yet known; the list action waits for it"
	}
	var names []string
	for _, t := range tools[:min(len(tools), limit)] {
		name := strings.TrimPrefix(t.Name, s.Prefix)
		if gists {
			name = "\n- " + name + ": " + gist(t)
		}
		names = append(names, name)
	}
	switch {
	case len(tools) == 0:
		return s.Prefix + ": none beyond any in your own list of tools"
	case len(tools) > limit:
		names = append(names, fmt.Sprintf("%d more that the list action shows", len(tools)-limit))
	case gists:
		return s.Prefix + ":" + strings.Join(names, "")
	}
	return s.Prefix + ": " + strings.Join(names, ", ")
}

// gist is the start of a description's first sentence.
func gist(t client.Tool) string {
	line, _, _ := strings.Cut(t.Description, "\n")
	sentence, _, _ := strings.Cut(line, ". ")
	return strings.TrimSpace(fmt.Sprintf("%.*s", gistLength, sentence))
}

func (c Config) list(ctx context.Context, servers []*client.Server) string {
	sections := make([]string, len(servers))
	var probes conc.WaitGroup
	for i, s := range servers {
		probes.Go(func() {
			report := s.Probe(ctx)
			lines := []string{fmt.Sprintf("%s: %s", report.Name, report.State), report.Error, report.Instructions}
			for _, t := range c.toolsOf(s) {
				lines = append(lines, t.Name+": "+gist(t))
			}
			sections[i] = strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
		})
	}
	probes.Wait()
	return strings.Join(sections, "\n\n")
}
