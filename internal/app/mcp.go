package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/agent"
	"cc4u/internal/config"
	"cc4u/internal/llm"
	"cc4u/internal/mcp/client"
	"cc4u/internal/permission"
	"cc4u/internal/tool"
	"cc4u/internal/tools/mcp"
)

const (
	mcpTopic = "MCP servers"
	// maxReindexed bounds the notes that a server can cause in one run by changing its tools.
	maxReindexed = 5
)

// NoMCPServers is the status where there are none.
const NoMCPServers = "There are no MCP servers. Add one with cc4u mcp add."

// startMCP waits for no server. With none configured, a.mcp stays nil.
func (a *App) startMCP() {
	root := a.workspace.Root()
	servers, warnings := config.LoadMCP(a.dirs, root, a.settings, a.options.MCPServers)
	if len(servers) > 0 {
		a.mcp = client.Start(client.Config{
			Servers: servers, Dirs: a.dirs, Root: root, Env: a.settings.ChildEnv(),
			Timeout: config.Seconds(a.settings.MCPTimeout), Wait: config.Seconds(a.settings.MCPWait),
		})
		warnings = append(warnings, a.mcp.LeftOut()...)
	}
	a.warnings, a.mcpFaults = append(a.warnings, warnings...), warnings
}

func (a *App) stopMCP() {
	if a.mcp != nil {
		a.mcp.Close()
	}
}

func (a *App) mcpOf(w *worker) mcp.Config {
	return mcp.Config{Hub: a.mcp, Outputs: a.outputs, Images: w.Model.Images, Allows: w.kind.Allows}
}

func (a *App) mcpTools(w *worker) (tools tool.Registry) {
	if a.mcp != nil {
		for _, t := range a.mcpOf(w).Tools() {
			tools = append(tools, a.guarded(w, t))
		}
	}
	return tools
}

// lacksMCP reports whether there are servers now, and were none when the worker's list of tools was frozen.
func (a *App) lacksMCP(w *worker) bool {
	return a.mcp != nil && !slices.ContainsFunc(w.History.Tools, func(spec llm.ToolSpec) bool { return spec.Name == mcp.Name })
}

// briefOnMCP gives the index as a note, since the list of tools is frozen before most servers have answered.
func (a *App) briefOnMCP(w *worker) {
	if !w.Tools.Has(mcp.Name) {
		w.Inform(mcpTopic, "")
		return
	}
	servers := a.mcpOf(w)
	text := "The tools of the MCP servers keep changing. The mcp tool's list action shows how they stand."
	if w.reindexed <= maxReindexed {
		text = servers.Index(w.History.Tools)
	}
	if a.lacksMCP(w) {
		spec := servers.Tools()[0].Spec
		text += fmt.Sprintf("\nThe tool %s is newer than your list of tools, but you can call it. %s Its parameters: %s", spec.Name, spec.Description, spec.Schema)
	}
	if known := w.History.Standing(mcpTopic); known != "" && known != text {
		w.reindexed++
	}
	w.Inform(mcpTopic, text)
}

// mcpWarnings holds back what happened in the background until an event that it can stand before:
// only the agent's own work may add to the stream.
func (a *App) mcpWarnings(e agent.Event) []string {
	if a.mcp == nil || e.Type != agent.UserSaid && e.Type != agent.ToolFinished && e.Type != agent.TurnEnded {
		return nil
	}
	if e.Type == agent.TurnEnded {
		a.mcp.WarnOfSilence()
	}
	return a.mcp.Warnings()
}

func (a *App) concernsMCP(rule string) bool {
	return a.mcp != nil && slices.ContainsFunc(a.mcp.Servers(), func(s *client.Server) bool { return permission.ConcernsMCP(rule, s.Prefix) })
}

// MCPStatus says how each MCP server stands. Any goroutine may call it.
func (a *App) MCPStatus() string {
	var lines []string
	if a.mcp != nil {
		for _, s := range a.mcp.Servers() {
			lines = append(lines, s.Report().Summary())
		}
	}
	if lines = append(lines, a.mcpFaults...); len(lines) == 0 {
		return NoMCPServers
	}
	return strings.Join(lines, "\n")
}

// ProbeMCP connects to the servers that a session would have, with no model.
func ProbeMCP(ctx context.Context, options Options) (reports []client.Report, warnings []string, err error) {
	a, err := locate(options)
	if err != nil {
		return nil, nil, err
	}
	var warning string
	if a.settings, warning, err = a.loadSettings(); err != nil {
		return nil, nil, err
	} else if warning != "" {
		a.warn(warning)
	}
	a.startMCP()
	defer a.stopMCP()
	if a.mcp == nil {
		return []client.Report{}, a.warnings, nil
	}
	return a.mcp.Settled(ctx), a.warnings, ctx.Err()
}
