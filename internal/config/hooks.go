package config

import (
	"cmp"
	"fmt"

	"cc4u/internal/hook"
	"cc4u/internal/inventory"
	"cc4u/internal/permission"
)

const hookKind = "hooks"

// Hooks returns the hooks of Claude Code's settings that may run, and an account of all that there are.
func (s Settings) Hooks() (hooks []hook.Hook, account inventory.List) {
	var disabled *bool
	for _, file := range s.Claude {
		if file.Trusted { // or a stranger's folder could switch off the user's own safeguards
			disabled = cmp.Or(file.DisableAllHooks, disabled)
		}
	}
	for _, file := range s.Claude {
		found, faults := hook.Parse(file.Hooks, permission.CheckClaudeRule)
		switch all := "the hooks in " + file.Name; {
		case len(found)+len(faults) == 0:
		case !file.Trusted:
			account.Warn(hookKind, all, inventory.Untrusted)
		case isSet(disabled):
			account.Ignore(hookKind, all, "disableAllHooks is set")
		default:
			hooks = append(hooks, found...)
			for _, h := range found {
				account.Load(hookKind, fmt.Sprintf("%s (%s)", h.Title(), file.Name))
			}
			for _, fault := range faults {
				account.Warn(hookKind, "a hook in "+file.Name, fault)
			}
		}
	}
	return hooks, account
}
