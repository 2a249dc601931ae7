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
func (g *gate) openSandbox(readable []string) {
	g.sandbox = sandbox.New(sandbox.Config{
		Dirs: g.workspace.Dirs(), Private: []string{g.dirs.Config, g.dirs.State}, Readable: readable, Network: g.settings.AllowsNetwork(),
	})
	g.canConfine = sync.OnceValue(func() bool {
		err := g.sandbox.CheckWritable()
		if err != nil {
			g.warn(fmt.Sprintf("auto mode has no sandbox here, so commands need approval as in accept-edits: %v", err))
		}
		return err == nil
	})
}

// confine puts a command in the sandbox if it belongs there, and returns the policy to judge it by.
// One policy decides both, so that no change of mode can come between them.
func (g *gate) confine(w *worker, action tool.Action) *permission.Policy {
	policy := g.policy(w)
	if action.Confine == nil {
		return policy
	}
	if w.readOnly && g.sandbox.Check() == nil || policy.Mode() == permission.Auto && g.canConfine() {
		if !action.Outside {
			action.Confine()
		}
		return policy.Sandboxed()
	}
	return policy
}

// confineOwn puts a command of cc4u's own in the sandbox, if there is one. It does so in every mode:
// git runs what a nested repository's settings name, and an earlier session in auto mode may have written those.
func (g *gate) confineOwn(action tool.Action) {
	if action.Confine != nil && g.sandbox.CheckWritable() == nil {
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
func (g *gate) tellMode(w *worker) {
	switch mode := g.rules.mode(); {
	case w.readOnly && mode == permission.Auto && w.Tools.Has("bash") && g.sandbox.Check() == nil:
		w.Inform("mode", prompt.ReadOnlySandbox)
	case w.readOnly:
	case mode == permission.Auto && g.canConfine():
		w.Inform("mode", prompt.Sandbox(g.settings.AllowsNetwork()))
	case g.options.Approve == nil && mode != permission.Plan && mode != permission.Bypass:
		w.Inform("mode", prompt.Mode(mode)+prompt.Unattended)
	default:
		w.Inform("mode", prompt.Mode(mode))
	}
}
