package app

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	"cc4u/internal/agent"
	"cc4u/internal/config"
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
}

// Status may be called only between turns.
func (a *App) Status() Status {
	history := &a.main.History
	return Status{
		Root: a.workspace.Root(), Provider: a.endpoint.Name, Model: a.model, Mode: a.rules.mode(),
		Usage: history.Usage, Context: history.Tokens(), Fixed: history.FixedTokens(), Todos: a.past.memory.Todos(),
	}
}

// SetMode holds from the next call on, for sub-agents too.
func (a *App) SetMode(mode permission.Mode) error {
	return a.rules.change(func(c *permission.Config) { c.Mode = mode })
}

// Steer has the model read a message before its next step.
func (a *App) Steer(text string) { a.main.Inbox.Say(text) }

// Unsay takes back the messages that the model has not read yet.
func (a *App) Unsay() []string { return a.main.Inbox.Unsay() }

// HasNews reports whether Wake may have something to do.
func (a *App) HasNews() bool { return !a.main.Inbox.Empty() }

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

// CheckModel says why a provider and its model could not be used, such as for want of a key.
func (a *App) CheckModel(provider, id string) error {
	settings, err := a.settings.With(config.Settings{}, config.Settings{Provider: provider, Model: id})
	if err == nil {
		_, _, err = settings.Resolve()
	}
	return err
}

// IsProvider reports whether a name is a provider's.
func (a *App) IsProvider(name string) bool {
	return slices.Contains(a.settings.ProviderNames(), strings.ToLower(name))
}
