// Package app wires the parts of cc4u into a running session.
package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"cc4u/internal/agent"
	"cc4u/internal/config"
	"cc4u/internal/llm"
	"cc4u/internal/llm/anthropic"
	"cc4u/internal/permission"
	"cc4u/internal/proc"
	"cc4u/internal/prompt"
	"cc4u/internal/session"
	"cc4u/internal/workspace"
)

// Options say which session to open, and how.
type Options struct {
	Dir      string
	Continue bool
	Resume   string // a session's ID, or the start of one
	Trust    bool
	Flags    config.Settings
	OnEvent  func(agent.Event)
}

// App is one open session.
type App struct {
	options   Options
	dirs      config.Dirs
	settings  config.Settings
	endpoint  llm.Endpoint
	model     llm.Model
	shell     proc.Shell
	mode      permission.Mode
	workspace *workspace.Workspace
	session   *session.Session
	agent     *agent.Agent
	past      past
	warnings  []string // from before there was an event stream
}

// Open checks everything that can be wrong before it creates a session, and sends nothing.
func Open(options Options) (_ *App, err error) {
	a := &App{options: options, past: newPast()}
	defer func() {
		if err != nil && a.session != nil {
			err = errors.Join(err, a.session.Close())
		}
	}()
	if a.dirs, err = config.UserDirs(); err != nil {
		return nil, err
	}
	if a.workspace, err = workspace.Open(options.Dir); err != nil {
		return nil, err
	}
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
	a.announce()
	return a, nil
}

// configure settles everything that the settings decide.
func (a *App) configure() error {
	root := a.workspace.Root()
	if a.options.Trust {
		if err := a.dirs.Trust(root); err != nil {
			return err
		}
	}
	files, warning, err := config.Load(a.dirs, root)
	if err != nil {
		return err
	}
	if warning != "" {
		a.warnings = append(a.warnings, warning)
	}
	if a.settings, err = files.With(a.past.model, a.options.Flags); err != nil {
		return err
	}
	if a.endpoint, a.model, err = a.settings.Resolve(); err != nil {
		return err
	}
	if a.settings.MaxCost > 0 && a.model.Price == nil {
		return fmt.Errorf("the cost cannot be limited, because the price of %s is unknown; give it under \"models\" in the settings", a.model.ID)
	}
	if a.mode, err = permission.ParseMode(a.settings.PermissionMode); err != nil {
		return err
	}
	if a.shell, err = proc.FindShell(a.settings.Shell); err != nil {
		return err
	}
	a.workspace, err = workspace.Open(root, a.settings.AddDirs...)
	return err
}

func (a *App) assemble() error {
	a.workspace.AddReadOnly(a.session.OutputDir())
	policy, err := a.newPolicy()
	if err != nil {
		return err
	}
	a.agent = &agent.Agent{
		Provider:  a.newProvider(),
		Model:     a.model,
		Effort:    a.settings.Effort,
		Tools:     a.newTools(policy),
		Limits:    agent.Limits{Steps: a.settings.MaxTurns, Cost: a.settings.MaxCost},
		Authorize: authorizer(policy),
		OnEvent:   a.publish,
		History:   a.past.history,
	}
	return nil
}

func (a *App) newProvider() llm.Provider {
	return llm.Retrier{
		Provider:   anthropic.New(a.endpoint),
		MaxRetries: *a.settings.MaxRetries,
		FirstDelay: config.Seconds(a.settings.RetryDelay),
	}
}

// publish writes the log first, so that nothing a front end has shown can be lost.
func (a *App) publish(e agent.Event) error {
	err := a.session.Append(e)
	a.options.OnEvent(e)
	return err
}

// announce opens the event stream, and makes a resumed history fit to be sent.
func (a *App) announce() {
	a.agent.Record(agent.Event{Type: agent.Started, SessionID: a.session.ID, Provider: a.endpoint.Name, Model: a.model.ID})
	if a.agent.History.System == "" {
		a.agent.Record(agent.Event{Type: agent.PromptFrozen, Text: prompt.System(), Tools: a.agent.Tools.Specs()})
	}
	a.agent.Repair()
	if was := a.past.model; was.Model != "" && (was.Provider != a.endpoint.Name || was.Model != a.model.ID) && !a.endpoint.NeedsThinking {
		a.agent.Record(agent.Event{Type: agent.ThinkingDropped}) // another model signed it
	}

	instructions, warnings := prompt.Instructions(a.dirs.Config, a.workspace.Root(), a.dirs.Trusts(a.workspace.Root()))
	for _, warning := range append(a.warnings, warnings...) {
		a.agent.Record(agent.Event{Type: agent.Warned, Text: warning})
	}
	if instructions == "" && a.agent.History.Standing("instructions") != "" {
		instructions = "The user's instruction files are gone."
	}
	a.agent.Inform("instructions", instructions)
}

// Run takes one turn.
func (a *App) Run(ctx context.Context, text string) agent.Outcome {
	a.agent.Inform("environment", prompt.Environment(a.workspace.Dirs(), a.shell.Name, time.Now()))
	a.agent.Inform("mode", prompt.Mode(a.mode))
	return a.agent.Run(ctx, text)
}

// Close releases the session.
func (a *App) Close() error { return a.session.Close() }
