// Package doctor checks what cc4u depends on, and says how to fix each fault. It changes nothing.
package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/config"
	"cc4u/internal/inventory"
	"cc4u/internal/llm"
)

// Status is how a check came out.
type Status string

// The statuses. Only Fail keeps the agent from running.
const (
	OK   Status = "ok"
	Info Status = "info"
	Warn Status = "warn"
	Fail Status = "fail"
)

// Check is one finding. The fix is empty where there is nothing to do.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

// failed takes an error in cc4u's usual form, "what is wrong; what to do". One with no advice gets the fallback.
func failed(name string, status Status, err error, fallback string) Check {
	text := err.Error()
	if i := strings.LastIndex(text, "; "); i >= 0 && !strings.Contains(text[i:], ")") {
		return Check{name, status, text[:i], text[i+len("; "):]}
	}
	return Check{name, status, text, fallback}
}

// Options say what to examine.
type Options struct {
	Dirs    config.Dirs
	Root    string // the workspace
	Flags   config.Settings
	Offline bool // send no request

	NewClient func(llm.Endpoint) llm.Provider           // as a session makes it
	Survey    func(root string) (inventory.List, error) // what a session would load and ignore
}

// Report is the checks, in the order that they ran.
type Report struct {
	CanRun bool    `json:"canRun"`
	Checks []Check `json:"checks"`
}

// Run goes on past a failure, leaving out only the checks that depend on it.
func Run(ctx context.Context, o Options) Report {
	settings, loaded := checkSettings(o)
	checks := []Check{loaded}
	if loaded.Status != Fail {
		checks = slices.Concat(checks, checkKeys(o.Dirs), checkProvider(ctx, o, settings), []Check{checkShell(settings)}, checkMCP(o, settings), checkSetup(o, loaded))
	}
	checks = append(checks, checkGit(), checkTrust(o))
	checks = append(checks, checkUnity(ctx, o.Root, settings)...)
	checks = append(checks, checkSandbox(o, settings))
	return Report{!slices.ContainsFunc(checks, func(c Check) bool { return c.Status == Fail }), checks}
}

// Text has a line for each check, and one below it for its fix.
func (r Report) Text() string {
	var text strings.Builder
	line := func(status Status, name, detail string) {
		fmt.Fprintf(&text, "%-4s  %-13s  %s\n", status, name, strings.Join(strings.Fields(detail), " "))
	}
	for _, c := range r.Checks {
		line(c.Status, c.Name, c.Detail)
		if c.Fix != "" {
			line("", "", "fix: "+c.Fix)
		}
	}
	return text.String()
}
