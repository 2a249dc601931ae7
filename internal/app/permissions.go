package app

import (
	"fmt"
	"path/filepath"
	"slices"

	"cc4u/internal/permission"
)

// Permissions shows and changes what a session may do. Any goroutine may use it.
type Permissions struct{ gate *gate }

// Rule is a permission rule that is in force.
type Rule struct {
	Verdict string // deny, ask or allow
	Text    string
	Source  string
}

// Dirs lists the folders that tools may use, the root first.
func (p Permissions) Dirs() []string { return p.gate.workspace.Dirs() }

// Hides reports whether a rule keeps a file from the model.
func (p Permissions) Hides(abs string) bool {
	policy := p.gate.rules.current()
	target, err := filepath.EvalSymlinks(abs)
	return policy.Hides(abs) || err == nil && policy.Hides(target)
}

// Rules lists them by their source.
func (p Permissions) Rules() (rules []Rule, err error) {
	add := func(source string, deny, ask, allow []string) {
		for i, texts := range [][]string{deny, ask, allow} {
			for _, text := range texts {
				rules = append(rules, Rule{[]string{"deny", "ask", "allow"}[i], text, source})
			}
		}
	}
	settings := p.gate.settings
	add("settings or flags", settings.Deny, settings.Ask, settings.Allow)
	claude, _ := settings.ClaudeRules() // the session would not have opened
	for _, c := range claude {
		add(c.Source, c.Deny, c.Ask, c.Allow)
	}
	saved, err := p.Saved()
	add("saved", nil, nil, saved)
	return rules, err
}

// Saved lists the rules that the user has saved for this folder.
func (p Permissions) Saved() ([]string, error) {
	return p.gate.dirs.SavedRules(p.gate.workspace.Root())
}

// Save allows what the rules match, now and in later sessions in this folder.
func (p Permissions) Save(rules ...string) error {
	if err := p.gate.rules.change(func(c *permission.Config) { c.Allow = slices.Concat(c.Allow, rules) }); err != nil {
		return err
	}
	return p.gate.dirs.SaveRules(p.gate.workspace.Root(), rules)
}

// Forget takes back a saved rule.
func (p Permissions) Forget(rule string) error {
	saved, err := p.Saved()
	if err != nil {
		return err
	}
	i := slices.Index(saved, rule)
	if i < 0 {
		return fmt.Errorf("%s is not a saved rule; one from the settings is removed there", rule)
	}
	if err := p.gate.dirs.ForgetRule(p.gate.workspace.Root(), rule); err != nil {
		return err
	}
	return p.gate.rules.change(func(c *permission.Config) { c.Allow = slices.Concat(p.gate.settings.Allow, saved[:i], saved[i+1:]) })
}
