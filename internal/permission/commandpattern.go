package permission

import (
	"strings"

	"cc4u/internal/permission/shell"
)

// commandPattern is the literal text around the stars of a bash rule.
type commandPattern []string

func newCommandPattern(pattern string) commandPattern {
	if prefix, ok := strings.CutSuffix(pattern, ":*"); ok {
		pattern = prefix + " *"
	}
	var pieces commandPattern
	for piece := range strings.SplitSeq(pattern, "*") {
		if last := len(pieces) - 1; last >= 0 && strings.HasSuffix(pieces[last], `\`) {
			pieces[last] = strings.TrimSuffix(pieces[last], `\`) + "*" + piece
		} else {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// matches lets "make *" cover a bare "make" too.
func (p commandPattern) matches(command string) bool {
	return p.matchesExactly(command) || len(p) > 1 && p.matchesExactly(command+" ")
}

func (p commandPattern) matchesExactly(command string) bool {
	if len(p) < 2 {
		return len(p) == 1 && command == p[0]
	}
	rest, ok := strings.CutPrefix(command, p[0])
	for _, piece := range p[1 : len(p)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, piece)
		}
	}
	return ok && strings.HasSuffix(rest, p[len(p)-1])
}

// commandRule returns the rule for a step's sub-command if it has one, else for just this step.
func commandRule(step shell.Step) string {
	if step.Family != "" {
		return bashRule + "(" + step.Family + " *)"
	}
	return bashRule + "(" + strings.ReplaceAll(step.Text, "*", `\*`) + ")"
}

// foldCommand drops the letter case where the shell ignores it.
func (p *Policy) foldCommand(command string) string {
	if p.powerShell {
		return strings.ToLower(command)
	}
	return command
}
