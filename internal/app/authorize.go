package app

import (
	"context"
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

func (a *App) newPolicy(readable []string) (*permission.Policy, error) {
	return permission.New(permission.Config{
		Mode: a.mode, Allow: a.settings.Allow, Deny: a.settings.Deny,
		Root: a.workspace.Root(), Dirs: a.workspace.Dirs()[1:], ReadOnlyDirs: readable,
		Home: a.dirs.Home, Protected: []string{a.dirs.Config, a.dirs.State}, PowerShell: a.shell.PowerShell,
	})
}

func (a *App) authorizer(policy *permission.Policy) func(context.Context, tool.Call, tool.Action) error {
	return func(ctx context.Context, call tool.Call, action tool.Action) error {
		decision := policy.Decide(call.Name, action)
		reason := strings.TrimSuffix(decision.Reason, ".")
		switch {
		case decision.Verdict == permission.Allowed:
			return nil
		case decision.Verdict == permission.Denied:
			return fmt.Errorf("denied: %s. Don't work around this; do what you can without it, and tell the user", reason)
		case a.options.Approve != nil:
			return a.options.Approve(ctx, Approval{call, action, decision.Reason})
		}
		advice := "tell the user what is left to do"
		if len(decision.Rules) > 0 {
			advice = fmt.Sprintf("tell the user, who can allow it with --allow '%s'", strings.Join(decision.Rules, "' --allow '"))
		}
		return fmt.Errorf("denied: %s, and nobody can give approval in a headless run. Do what you can without it, and %s", reason, advice)
	}
}
