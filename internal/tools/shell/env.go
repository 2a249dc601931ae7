package shell

import (
	"runtime"
	"slices"
	"strings"
)

// unattended tells programs that nobody is there to page, edit, answer or see colour.
var unattended = []string{
	"TERM=dumb",
	"NO_COLOR=1",
	"PAGER=cat",
	"GIT_PAGER=cat",
	"EDITOR=false",
	"VISUAL=false",
	"GIT_EDITOR=true", // accepts the prepared message, so that rebase --continue works
	"GIT_TERMINAL_PROMPT=0",
	"GCM_INTERACTIVE=never",
	"SSH_ASKPASS_REQUIRE=never",
	"PYTHONIOENCODING=utf-8", // on Windows it would print in the legacy code page
}

// overrides are variables that would win against unattended.
var overrides = []string{"FORCE_COLOR", "CLICOLOR_FORCE", "GIT_SEQUENCE_EDITOR"}

// commandEnv relies on os/exec, which keeps the last value of a variable that is given twice.
func commandEnv(user, secrets []string) []string {
	removed := slices.Concat(secrets, overrides)
	kept := slices.DeleteFunc(slices.Clone(user), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.ContainsFunc(removed, func(other string) bool { return sameVariable(name, other) })
	})
	return append(kept, unattended...)
}

func sameVariable(a, b string) bool {
	if runtime.GOOS == "windows" {
		return strings.EqualFold(a, b)
	}
	return a == b
}
