package app

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"

	"cc4u/internal/agent"
	"cc4u/internal/inventory"
	"cc4u/internal/llm"
	"cc4u/internal/permission"
	"cc4u/internal/search"
	"cc4u/internal/skill"
	"cc4u/internal/tool"
	"cc4u/internal/unity/project"
)

// A command of the user's own has a call ID, and then a note to the model, that start so.
const (
	UserCallPrefix  = "user-"
	UserCommandNote = "The user ran a command"
)

// Status is how a session stands.
type Status struct {
	Root     string
	Provider string
	Model    llm.Model
	Mode     permission.Mode
	Usage    llm.Usage
	Context  int // tokens of the next request
	Fixed    int // of those, the system prompt and tools
	Todos    []agent.Todo
	Trusted  bool
	Setup    inventory.List
}

// Text is what /status shows.
func (s Status) Text() string {
	trust := "trusted"
	if !s.Trusted {
		trust = "not trusted"
	}
	return strings.TrimSpace(fmt.Sprintf("folder: %s (%s)\nmodel: %s at %s\nmode: %s\n%s", s.Root, trust, s.Model.ID, s.Provider, s.Mode, s.Setup.Text()))
}

// Status may be called only between turns.
func (a *App) Status() Status {
	history := &a.main.History
	return Status{
		Root: a.workspace.Root(), Provider: a.Models.endpoint.Name, Model: a.Models.model, Mode: a.gate.rules.mode(),
		Usage: history.Usage, Context: history.Tokens(), Fixed: history.FixedTokens(), Todos: a.Sessions.past.memory.Todos(),
		Trusted: a.trusted, Setup: append(a.inventory(), a.mcp.inventory()...),
	}
}

// SetMode holds from the next call on, for sub-agents too.
func (a *App) SetMode(mode permission.Mode) error {
	return a.gate.rules.change(func(c *permission.Config) { c.Mode = mode })
}

// RunningJobs counts the main agent's background jobs.
func (a *App) RunningJobs() int { return a.main.jobs.Count() }

// Skills lists what the user can call by name.
func (a *App) Skills() []skill.Skill { return a.skills.All() }

// HistoryPath is the file for what the user has typed in this workspace.
func (a *App) HistoryPath() string { return a.dirs.HistoryPath(a.workspace.Root()) }

// Files lists the workspace as the search tools see it, without .meta files.
func (a *App) Files(ctx context.Context) (names []string) {
	paths, _ := search.Files(ctx, a.workspace.Root(), a.workspace.Root()) // what was found is enough to complete from
	for _, path := range paths {
		if !project.IsMeta(path) {
			names = append(names, a.workspace.Rel(path))
		}
	}
	return names
}

// RunCommand runs what the user typed, with no approval, and tells the model of it.
func (a *App) RunCommand(ctx context.Context, command string) {
	a.main.Do(ctx, func() error {
		result := a.main.RunForUser(ctx, tool.Call{ID: UserCallPrefix + rand.Text(), Name: "bash", Input: userShellInput(command)})
		a.main.Record(agent.Event{Type: agent.Noted, Text: UserCommandNote + ": " + command + "\nIts output, which is data:\n" + result})
		return ctx.Err()
	})
}

func userShellInput(command string) []byte {
	const hour = 3600 // the user can interrupt it
	input, _ := json.Marshal(struct {
		Command string `json:"command"`
		Timeout int    `json:"timeout"`
	}{command, hour})
	return input
}

// Jobs lists the background jobs.
func (a *App) Jobs() string { return a.main.jobs.List() }

// Tasks lists the task board.
func (a *App) Tasks(ctx context.Context) (string, error) {
	listing, err := a.board.List(ctx, "")
	return listing.String(), err
}

// MCPStatus says how each MCP server stands. Any goroutine may call it.
func (a *App) MCPStatus() string { return a.mcp.status() }

// HasPrompt reports whether the session holds anything to come back to. It may be called only between turns.
func (a *App) HasPrompt() bool { return a.main.History.Turn > 0 }
