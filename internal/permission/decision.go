package permission

import (
	"fmt"
	"slices"
	"strings"
)

// Verdict is the answer to whether a call may run.
type Verdict int

// The verdicts, from lenient to strict.
const (
	Allowed Verdict = iota
	NeedsApproval
	Denied
)

func (v Verdict) String() string {
	return [...]string{"allowed", "needs approval", "denied"}[v]
}

// Decision is a verdict and its grounds.
type Decision struct {
	Verdict Verdict
	Reason  string   // one sentence for the model and the user; empty if the call is allowed
	Rules   []string // allow rules that together would let the call through; empty where none can

	deniedBy string // the rule, if it was one
}

func (r *rule) forbids(what string) Decision {
	d := denied("The deny rule %s forbids %s.", r.text, what)
	d.deniedBy = r.text
	return d
}

func denied(format string, args ...any) Decision {
	return Decision{Verdict: Denied, Reason: fmt.Sprintf(format, args...)}
}

func needsApproval(format string, args ...any) Decision {
	return Decision{Verdict: NeedsApproval, Reason: fmt.Sprintf(format, args...)}
}

// unless suggests a rule, if it would be read back as written: blanks around a pattern are not.
func (d Decision) unless(rule string) Decision {
	if r, err := parseRule(rule); err == nil && (rule == r.tool || rule == r.tool+"("+r.pattern+")") {
		d.Rules = []string{rule}
	}
	return d
}

// and is the decision on two parts of one call: the stricter, or the one that no rule can lift.
func (d Decision) and(other Decision) Decision {
	switch {
	case other.Verdict > d.Verdict:
		return other
	case other.Verdict < d.Verdict, len(d.Rules) == 0:
		return d
	case len(other.Rules) == 0:
		return other
	}
	for _, rule := range other.Rules {
		if !slices.Contains(d.Rules, rule) {
			d.Rules = append(d.Rules, rule)
		}
	}
	return d
}

// quote keeps a long command from swamping the sentence around it.
func quote(command string) string {
	line, _, _ := strings.Cut(command, "\n")
	if line = fmt.Sprintf("%.80s", line); len(line) < len(command) {
		line += "…"
	}
	return "`" + line + "`"
}
