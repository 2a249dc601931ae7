// Package permission decides whether a tool call runs, needs the user's approval or is denied.
package permission

import (
	"cmp"
	"fmt"
	"strings"

	"cc4u/internal/permission/pathname"
	"cc4u/internal/tool"
)

// Config is what a Policy is made from. Its paths are absolute.
type Config struct {
	Mode         Mode // Ask if empty
	Allow, Deny  []string
	Ask          []string // need approval in every mode, whatever is allowed
	Claude       []ClaudeRules
	Root         string   // the workspace, and the working directory of commands
	Dirs         []string // further folders that the user added
	ReadOnlyDirs []string // cc4u's own output folders and skills
	Home         string
	Protected    []string // files and folders whose change always asks: the user's settings and state
	Secrets      []string // files and folders that no file tool may read, even in the workspace: keys and tokens
	PowerShell   bool     // commands are PowerShell, not bash
	Tmp          string   // the folder that Git Bash calls /tmp
}

// Policy judges calls. It never changes, so it is safe for concurrent use.
type Policy struct {
	places
	mode        Mode
	allow, deny rules
	ask         rules
	hosts       rules  // the allow rules about web sites, which hold in plan mode too
	hidden      rules  // the deny rules about reading
	private     rules  // the ask rules about reading
	restriction string // in plan mode, the subject of "... allows only reading"
	powerShell  bool

	trustsSandbox bool // the session is in auto mode, whatever this agent's role
	sandboxed     bool // commands run in the sandbox, unless they ask to leave it
	leaving       bool // this one does
}

// New checks the configuration and compiles its rules.
func New(config Config) (*Policy, error) {
	return newPolicy(config, pathname.Host())
}

func newPolicy(config Config, system pathname.System) (*Policy, error) {
	system.Tmp = config.Tmp
	mode, err := ParseMode(string(cmp.Or(config.Mode, Ask)))
	if err != nil {
		return nil, err
	}
	if !system.IsAbs(config.Root) {
		return nil, fmt.Errorf("the workspace %q is not an absolute path", config.Root)
	}
	p := &Policy{places: newPlaces(config, system), mode: mode, restriction: "plan mode", powerShell: config.PowerShell}
	p.trustsSandbox = mode == Auto
	if p.allow, err = p.compile(config.Allow, config.Claude, func(c ClaudeRules) []string { return c.Allow }, false); err != nil {
		return nil, err
	}
	if p.ask, err = p.compile(config.Ask, config.Claude, func(c ClaudeRules) []string { return c.Ask }, true); err != nil {
		return nil, err
	}
	if p.deny, err = p.compile(config.Deny, config.Claude, func(c ClaudeRules) []string { return c.Deny }, true); err != nil {
		return nil, err
	}
	p.hidden, p.private = p.deny.about(readRule), p.ask.about(readRule)
	p.hosts = p.allow.about(webRule)
	if mode == Plan {
		p.allow = nil
	}
	return p, nil
}

// ReadOnly returns the policy of a read-only sub-agent: plan mode, with the same deny rules.
func (p *Policy) ReadOnly() *Policy {
	view := *p
	view.mode, view.allow, view.restriction = Plan, nil, "this agent's role"
	return &view
}

// Sandboxed returns the policy for an agent whose commands run in the sandbox.
func (p *Policy) Sandboxed() *Policy {
	view := *p
	view.sandboxed = true
	return &view
}

// Mode is the one that the policy applies.
func (p *Policy) Mode() Mode { return p.mode }

// Decide judges one prepared call of the named tool.
func (p *Policy) Decide(toolName string, a tool.Action) Decision {
	d := p.decide(toolName, a)
	if d.Verdict == Denied || len(p.ask) == 0 {
		return d
	}
	// An ask rule covers just what it would as a deny rule.
	view := *p
	view.mode, view.deny, view.hidden = Bypass, p.ask, p.private
	if r := view.decide(toolName, a).deniedBy; r != "" {
		return p.withinMode(needsApproval("The ask rule %s makes this need approval each time.", r))
	}
	return d
}

func (p *Policy) decide(toolName string, a tool.Action) Decision {
	if a.Remote != "" {
		return p.decideMCP(a.Remote)
	}
	if a.Host != "" {
		return p.decideHost(a.Host)
	}
	name := strings.ToLower(toolName)
	if r := p.deny.about(name, ruleFor(a)).whole(); r != nil {
		return r.forbids("the " + toolName + " tool")
	}
	if r := p.deny.about(name).naming(a.Subject); r != nil {
		return r.forbids(a.Subject)
	}
	switch {
	case a.Effect == tool.Internal:
		return Decision{}
	case a.Effect == tool.Read:
		return p.decideRead(name, a.Paths)
	case a.Effect == tool.Write && len(a.Paths) > 0:
		return p.decideWrite(name, a.Paths)
	case a.Effect == tool.Execute && a.Outside && p.sandboxed:
		return p.decideOutside(name, a.Command)
	case a.Effect == tool.Execute && a.Command != "":
		return p.decideCommand(name, a.Command)
	case p.mode == Bypass, p.allow.about(name).whole() != nil:
		return Decision{}
	}
	return p.withinMode(needsApproval("The %s tool runs code whose effects can't be checked beforehand.", toolName).unless(name))
}

// Hides reports whether the absolute path is a secret, or a rule forbids reading it unasked.
func (p *Policy) Hides(path string) bool {
	if len(p.hidden)+len(p.private)+len(p.secrets) == 0 {
		return false
	}
	key := p.system.Key(path)
	return p.secrets.contain(key) || p.hidden.covering(key) != nil || p.private.covering(key) != nil
}

// withinMode turns a question into a denial in plan mode, where nobody is asked.
func (p *Policy) withinMode(d Decision) Decision {
	if p.mode == Plan && d.Verdict == NeedsApproval {
		return denied("%s; %s allows only reading the workspace.", strings.TrimSuffix(d.Reason, "."), p.restriction)
	}
	return d
}

// ruleFor names the kind of rule that covers an action whatever its tool is called.
func ruleFor(a tool.Action) string {
	switch {
	case a.Effect == tool.Read:
		return readRule
	case a.Effect == tool.Write:
		return editRule
	case a.Command != "":
		return bashRule
	}
	return ""
}
