package app

import (
	"fmt"
	"os"
	"slices"

	"cc4u/internal/agent"
	"cc4u/internal/compact"
	"cc4u/internal/config"
	"cc4u/internal/session"
	"cc4u/internal/tools/files"
	"cc4u/internal/tools/shell"
)

// past is what a session's earlier events add up to.
type past struct {
	history  agent.History
	memory   compact.Memory
	versions *files.Versions
	model    config.Settings // the provider and model that last replied, so that a mistyped one isn't kept
	started  config.Settings
	hadJobs  bool // the last run started one
}

func newPast() *past { return &past{versions: files.NewVersions()} }

func (p *past) apply(e agent.Event) {
	p.history.Apply(e)
	p.memory.Apply(e)
	if e.Tool != "agent" { // what a sub-agent wrote, this model hasn't seen
		p.versions.Restore(e.Files)
	}
	switch e.Type {
	case agent.Started:
		p.started = config.Settings{Provider: e.Provider, Model: e.Model}
		p.hadJobs = false
	case agent.Replied:
		p.model = p.started
		p.hadJobs = p.hadJobs || slices.ContainsFunc(e.Content, shell.StartsJob)
	}
}

// resume opens and replays the session that the options name, if they name one.
func (a *App) resume(store session.Store) error {
	var ref session.Ref
	var err error
	switch {
	case a.options.Resume != "":
		if ref, err = store.Find(a.options.Resume); err == nil {
			err = checkWorkspace(ref, a.workspace.Root())
		}
	case a.options.Continue:
		ref, err = store.Latest(a.workspace.Root())
	default:
		return nil
	}
	if err == nil {
		a.session, err = ref.Open(a.past.apply)
	}
	return err
}

// checkWorkspace keeps a session from editing the wrong project. One whose folder is gone may go on anywhere.
func checkWorkspace(ref session.Ref, root string) error {
	info, err := ref.Info()
	if err != nil {
		return err
	}
	here, err := os.Stat(root)
	if err != nil {
		return err
	}
	if there, err := os.Stat(info.Workspace); err == nil && !os.SameFile(here, there) {
		return fmt.Errorf("session %s belongs to %s; resume it there, or add -C with that folder", ref.ID, info.Workspace)
	}
	return nil
}
