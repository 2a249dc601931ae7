package app

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"cc4u/internal/permission"
	"cc4u/internal/tool"
)

// Approval is a call that waits for the user's word.
type Approval struct {
	Call   tool.Call
	Action tool.Action
	Reason string
}

// Answer is the user's word on an Approval.
type Answer struct {
	Allow   bool
	Instead string // what to do instead, if they said
}

func (a *App) newPolicy(readable []string) (*permission.Policy, error) {
	return permission.New(permission.Config{
		Mode: a.mode, Allow: a.settings.Allow, Deny: a.settings.Deny,
		Root: a.workspace.Root(), Dirs: a.workspace.Dirs()[1:], ReadOnlyDirs: readable,
		Home: a.dirs.Home, Protected: []string{a.dirs.Config, a.dirs.State}, PowerShell: a.shell.PowerShell,
	})
}

func (a *App) authorizer(w *worker) func(context.Context, tool.Call, tool.Action) error {
	return func(ctx context.Context, call tool.Call, action tool.Action) error {
		decision := w.policy.Decide(call.Name, action)
		reason := strings.TrimSuffix(decision.Reason, ".")
		switch {
		case decision.Verdict == permission.Allowed:
			return nil
		case decision.Verdict == permission.Denied:
			return fmt.Errorf("denied: %s. Don't work around this; do what you can without it, and tell the user", reason)
		case a.options.Approve != nil:
			return a.ask(ctx, w, Approval{call, action, decision.Reason})
		}
		advice := "tell the user what is left to do"
		if len(decision.Rules) > 0 {
			advice = fmt.Sprintf("tell the user, who can allow it with --allow '%s'", strings.Join(decision.Rules, "' --allow '"))
		}
		return fmt.Errorf("denied: %s, and nobody can give approval in a headless run. Do what you can without it, and %s", reason, advice)
	}
}

func (a *App) ask(ctx context.Context, w *worker, approval Approval) error {
	answer, err := a.options.Approve(ctx, approval)
	switch {
	case err != nil || answer.Allow:
		return err
	case answer.Instead == "":
		return errors.New("denied by the user; ask what they want instead")
	}
	w.Inbox.Say(answer.Instead) // as a message of theirs it outlasts a summary
	return errors.New("denied by the user, whose message follows")
}
