package permission

import "cc4u/internal/tool"

// Approved returns the policy for a call that a hook has allowed. It asks only what every mode asks, and denies what it did.
func (p *Policy) Approved() *Policy {
	view := *p
	if view.mode != Plan {
		view.mode = Bypass
	}
	return &view
}

// CheckClaudeRule is CheckRule for Claude Code's notation.
func CheckClaudeRule(text string) error {
	_, err := parseClaudeRule(text)
	return err
}

// Meets reports whether a rule in Claude Code's notation is about a call: whether it would stop that as a deny rule.
// A call that is refused for another reason, such as a command that can't be made out, counts too.
func (p *Policy) Meets(rule, toolName string, a tool.Action) bool {
	view := *p
	view.deny, _ = p.compile(nil, []ClaudeRules{{Deny: []string{rule}}}, func(c ClaudeRules) []string { return c.Deny }, true) // only our own rules can fail
	view.mode, view.hidden = Bypass, view.deny.about(readRule)
	return view.decide(toolName, a).Verdict == Denied
}
