// Package app wires the parts of cc4u into a running session.
package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"cc4u/internal/agent"
	"cc4u/internal/agenttype"
	"cc4u/internal/checkpoint"
	"cc4u/internal/config"
	"cc4u/internal/llm"
	"cc4u/internal/mcp/client"
	"cc4u/internal/output"
	"cc4u/internal/proc"
	"cc4u/internal/prompt"
	"cc4u/internal/sandbox"
	"cc4u/internal/session"
	"cc4u/internal/skill"
	"cc4u/internal/task"
	"cc4u/internal/unity/project"
	"cc4u/internal/workspace"
)

// ErrInterrupted is returned by a front end that the user ended with Ctrl-C.
var ErrInterrupted = errors.New("interrupted")

// Options say which session to open, and how.
type Options struct {
	Dir      string
	Continue bool
	Resume   string // a session's ID, or the start of one
	Trust    bool
	Flags    config.Settings
	OnEvent  func(agent.Event)
	// OnPast, which may be nil, gets the events of a resumed session that still count.
	OnPast func(agent.Event)
	// Approve asks the user. Without it, a call that needs approval is denied.
	Approve func(context.Context, Approval) (Answer, error)
	// MCPServers come from an IDE. They need no trust, and their variables are not expanded.
	MCPServers map[string]config.MCPServer
}

// App is one open session.
type App struct {
	options      Options
	dirs         config.Dirs
	settings     config.Settings
	endpoint     llm.Endpoint
	model        llm.Model
	outputLimits sync.Map // see llm.OutputLimiter
	shell        proc.Shell
	workspace    *workspace.Workspace
	session      *session.Session
	past         *past
	checkpoints  *checkpoint.Recorder
	instructions string
	rules        rulebook
	sandbox      *sandbox.Sandbox
	canConfine   func() bool // whether auto mode has a sandbox; the first call finds out
	outputs      *output.Store
	skills       *skill.Set
	types        []agenttype.Type
	board        *task.Board
	project      *project.Project // nil outside a Unity project
	mcp          *client.Hub      // nil with no servers
	mcpFaults    []string         // why any that is configured is left out
	main         *worker
	guard        guardian
	writing      sync.Mutex // held while any agent changes files
	warnings     []string   // from before there was an event stream
}

// Open checks everything that can be wrong before it creates a session, and sends nothing.
func Open(options Options) (_ *App, err error) {
	a, err := locate(options)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil && a.session != nil {
			err = errors.Join(err, a.closeSession(false))
		}
	}()
	store := session.NewStore(a.dirs.Sessions())
	if err = a.resume(store); err != nil {
		return nil, err
	}
	if err = a.configure(); err != nil {
		return nil, err
	}
	if a.session == nil {
		if a.session, err = store.Create(a.workspace.Root()); err != nil {
			return nil, err
		}
	}
	if err = a.assemble(); err != nil {
		return nil, err
	}
	if a.settings.StartsServer() {
		localServer.Hold()
	}
	a.announce()
	return a, nil
}

// locate returns an App that knows only the user's folders and the workspace.
func locate(options Options) (a *App, err error) {
	a = &App{options: options, past: newPast()}
	if a.dirs, err = config.UserDirs(); err == nil {
		a.workspace, err = workspace.Open(options.Dir)
	}
	return a, err
}

// loadSettings records --trust first, since that decides which of the folder's settings count.
func (a *App) loadSettings() (files config.Settings, warning string, err error) {
	root := a.workspace.Root()
	if a.options.Trust {
		if err := a.dirs.Trust(root); err != nil {
			return config.Settings{}, "", err
		}
	}
	return config.Load(a.dirs, root)
}

// configure settles everything that the settings decide.
func (a *App) configure() error {
	root := a.workspace.Root()
	files, warning, err := a.loadSettings()
	if err != nil {
		return err
	}
	if warning != "" {
		a.warnings = append(a.warnings, warning)
	}
	if a.settings, err = files.With(a.past.model, a.options.Flags); err != nil {
		return err
	}
	if err = a.chooseModel(); err != nil {
		return err
	}
	if a.shell, err = proc.FindShell(a.settings.Shell); err != nil {
		return err
	}
	var warnings []string
	a.instructions, warnings = prompt.Instructions(a.dirs.Config, a.dirs.State, root, a.dirs.Trusts(root))
	a.warnings = append(a.warnings, warnings...)
	a.workspace, err = workspace.Open(root, a.settings.AddDirs...)
	return err
}

// assemble builds the main agent, and what it shares with its sub-agents.
func (a *App) assemble() (err error) {
	root := a.workspace.Root()
	a.findProject()
	coordinate(a.workspace, a.dirs, a.project, a.warn)
	a.checkpoints = checkpoint.NewStore(a.session.CheckpointDir()).Record(a.workspace, a.past.history.Turn)
	var skillWarnings, typeWarnings []string
	a.skills, skillWarnings = skill.Discover(skill.Places{Root: root, Home: a.dirs.Home, Config: a.dirs.Config, Unity: a.project != nil})
	a.types, typeWarnings = agenttype.Discover(root, a.dirs.Home, a.dirs.Config)
	a.warnings = slices.Concat(a.warnings, skillWarnings, typeWarnings)
	a.outputs = output.NewStore(a.session.OutputDir())
	a.board = task.NewBoard(config.TasksDir(root))

	readable := append(a.skills.Dirs(), a.session.Dir())
	if a.project != nil { // the workspace may be one of its subfolders
		readable = append(readable, a.project.Root)
	}
	for _, dir := range readable {
		a.workspace.AddReadOnly(dir)
	}
	if err = a.openRules(readable); err != nil {
		return err
	}
	a.openSandbox(readable)
	a.reviewChanges()
	a.hideFromOffers(func(abs string) bool { return a.rules.current().Hides(abs) })
	a.startMCP()
	a.main = a.newMainWorker()
	return nil
}

func (a *App) findProject() {
	var err error
	if a.project, err = project.Find(a.workspace.Root()); err != nil && !errors.Is(err, project.ErrNotFound) {
		a.warnings = append(a.warnings, fmt.Sprintf("there are no Unity tools here: %v", err))
	}
}

// warn tells the user, as soon as there is an event stream.
func (a *App) warn(text string) {
	if a.main == nil {
		a.warnings = append(a.warnings, text)
	} else {
		a.main.Record(agent.Event{Type: agent.Warned, Text: text})
	}
}

// Close ends the jobs that still run, and releases the session.
func (a *App) Close() error {
	a.main.close()
	a.sandbox.Close()
	a.stopMCP()
	if a.settings.StartsServer() {
		localServer.Release()
	}
	return a.closeSession(a.HasPrompt())
}

// closeSession deletes a new session that was never used.
func (a *App) closeSession(used bool) error {
	err := a.session.Close()
	if err == nil && !used && a.options.Resume == "" && !a.options.Continue {
		return a.session.Delete() // or -c would continue this instead of the user's work
	}
	return err
}
