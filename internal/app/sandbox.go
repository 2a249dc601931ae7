package app

import (
	"fmt"
	"sync"

	"cc4u/internal/permission"
	"cc4u/internal/prompt"
	"cc4u/internal/sandbox"
	"cc4u/internal/tool"
)

// openSandbox does no work yet: most sessions never use it.
func (a *App) openSandbox(readable []string) {
	a.sandbox = sandbox.New(sandbox.Config{
		Dirs: a.workspace.Dirs(), Private: []string{a.dirs.Config, a.dirs.State}, Readable: readable, Network: a.settings.AllowsNetwork(),
	})
	a.canConfine = sync.OnceValue(func() bool {
		err := a.sandbox.CheckWritable()
		if err != nil {
			a.warn(fmt.Sprintf("auto mode has no sandbox here, so commands need approval as in accept-edits: %v", err))
		}
		return err == nil
	})
}

// confine puts a command in the sandbox if it belongs there, and returns the policy to judge it by.
// One policy decides both, so that no change of mode can come between them.
func (a *App) confine(w *worker, action tool.Action) *permission.Policy {
	policy := a.policy(w)
	if action.Confine == nil {
		return policy
	}
	if w.readOnly && a.sandbox.Check() == nil || policy.Mode() == permission.Auto && a.canConfine() {
		if !action.Outside {
			action.Confine()
		}
		return policy.Sandboxed()
	}
	return policy
}

// confineOwn puts a command of cc4u's own in the sandbox, if there is one. It does so in every mode:
// git runs what a nested repository's settings name, and an earlier session in auto mode may have written those.
func (a *App) confineOwn(action tool.Action) {
	if action.Confine != nil && a.sandbox.CheckWritable() == nil {
		action.Confine()
	}
}

func (w *worker) access() sandbox.Access {
	if w.readOnly {
		return sandbox.ReadOnly
	}
	return sandbox.ReadWrite
}

// tellMode tells a worker what it may do now.
func (a *App) tellMode(w *worker) {
	switch mode := a.rules.mode(); {
	case w.readOnly && mode == permission.Auto && w.Tools.Has("bash") && a.sandbox.Check() == nil:
		w.Inform("mode", prompt.ReadOnlySandbox)
	case w.readOnly:
	case mode == permission.Auto && a.canConfine():
		w.Inform("mode", prompt.Sandbox(a.settings.AllowsNetwork()))
	case a.options.Approve == nil && mode != permission.Plan && mode != permission.Bypass:
		w.Inform("mode", prompt.Mode(mode)+prompt.Unattended)
	default:
		w.Inform("mode", prompt.Mode(mode))
	}
}
