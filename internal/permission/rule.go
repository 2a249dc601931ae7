package permission

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"cc4u/internal/permission/pathname"
)

// These rules cover a kind of action, whichever tool performs it.
const (
	bashRule = "bash"
	editRule = "edit"
	readRule = "read"
)

const agentRule = "agent"

// rule is "tool" or "tool(pattern)".
type rule struct {
	text    string // as the user wrote it
	tool    string // in lower case
	pattern string // empty if the rule covers the whole tool
	command commandPattern
	paths   []pathPattern
	except  []pathPattern
}

func (r rule) takesPath() bool { return !slices.Contains(textTools, r.tool) }

// covers makes no exception inside a folder that it covers, as in a .gitignore.
func (r rule) covers(key pathname.Key) bool {
	matches := func(patterns []pathPattern, key pathname.Key) bool {
		return slices.ContainsFunc(patterns, func(p pathPattern) bool { return p.covers(key) })
	}
	return matches(r.paths, key) && (!matches(r.except, key) || matches(r.paths, pathname.Key(path.Dir(string(key)))))
}

// CheckRule returns an error that says what is wrong with a malformed rule.
func CheckRule(text string) error {
	_, err := parseRule(text)
	return err
}

func parseRule(text string) (rule, error) {
	text = strings.TrimSpace(text)
	name, rest, hasPattern := strings.Cut(text, "(")
	pattern, closed := strings.CutSuffix(rest, ")")
	r := rule{text: text, tool: strings.ToLower(strings.TrimSpace(name)), pattern: strings.TrimSpace(pattern)}

	stem := r.tool
	if strings.HasPrefix(stem, mcpPrefix) {
		stem = strings.TrimSuffix(stem, "*")
	}

	var cause error
	switch {
	case stem == "" || strings.Trim(stem, "abcdefghijklmnopqrstuvwxyz0123456789_-.") != "":
		cause = errors.New("it must be a tool's name, perhaps with a pattern, as in bash(git status*)")
	case holdsAnotherRule(rest):
		cause = errors.New("it holds more than one rule; give each its own flag or list entry")
	case hasPattern && !closed:
		cause = errors.New("it must end with a closing parenthesis")
	case hasPattern && r.pattern == "":
		cause = fmt.Errorf("its pattern is empty; %s alone covers every call", r.tool)
	case hasPattern && FromClaudeName(r.tool) == webRule:
		_, cause = hostPattern(r.pattern)
	case r.takesPath() && !doublestar.ValidatePattern(strings.ReplaceAll(r.pattern, `\`, "/")):
		cause = errors.New("its path pattern has an empty or unbalanced [ ] or { }")
	}
	if cause != nil {
		return rule{}, fmt.Errorf("the permission rule %q is malformed: %w", text, cause)
	}
	if r.tool == bashRule && r.pattern == "*" {
		r.pattern = ""
	}
	return r, nil
}

var nextRule = regexp.MustCompile(`^[\s,;]*[\w.-]+(\(|\s*,|$)`)

// holdsAnotherRule takes what follows a rule's opening parenthesis, and looks behind the one that closes it.
func holdsAnotherRule(rest string) bool {
	depth := 1
	for i, c := range rest {
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return nextRule.MatchString(rest[i+1:])
			}
		}
	}
	return false
}

// compile parses our own rules, and then adds the same list of each source of Claude Code's.
func (p *Policy) compile(texts []string, claude []ClaudeRules, list func(ClaudeRules) []string, restricts bool) (rules, error) {
	var compiled rules
	scope := p.scope(restricts)
	for _, text := range texts {
		r, err := parseRule(text)
		switch {
		case err != nil:
			return nil, err
		case !r.takesPath() || r.pattern == "":
			r = p.withoutPath(r, scope)
		case strings.HasPrefix(r.pattern, "~/") && p.home == "":
			return nil, fmt.Errorf("the permission rule %q needs the home folder, which is not known; use an absolute path", text)
		case restricts && strings.HasPrefix(r.pattern, "/"): // whoever knows .gitignore means the project's path
			r.paths = slices.Concat(p.newPathPatterns(r.pattern, scope), p.newPathPatterns("."+r.pattern, scope))
		default:
			r.paths = p.newPathPatterns(r.pattern, scope)
		}
		compiled = append(compiled, r)
	}
	for _, source := range claude {
		compiled = append(compiled, p.compileClaude(list(source), source, restricts)...)
	}
	for i, r := range compiled {
		if restricts && r.tool == "write" && r.pattern != "" { // it means the files, whatever changes them
			compiled[i].tool = editRule
		}
	}
	return compiled, nil
}

// scope is where a name without a folder, such as *.cs, applies: it is allowed only in the workspace, but denied anywhere.
func (p *Policy) scope(restricts bool) folders {
	if restricts {
		return anywhere
	}
	return p.workspace
}

// withoutPath compiles a rule whose pattern is a command, a name or missing.
func (p *Policy) withoutPath(r rule, scope folders) rule {
	switch {
	case r.tool == bashRule:
		r.command = newCommandPattern(p.foldCommand(r.pattern))
	case r.pattern == "":
		r.paths = []pathPattern{{bases: scope, glob: "**"}}
	}
	return r
}

// rules is a list whose searches return the first match, or nil.
type rules []rule

func (rs rules) about(tools ...string) rules {
	return slices.DeleteFunc(slices.Clone(rs), func(r rule) bool { return !slices.Contains(tools, r.tool) })
}

func (rs rules) find(match func(rule) bool) *rule {
	if i := slices.IndexFunc(rs, match); i >= 0 {
		return &rs[i]
	}
	return nil
}

func (rs rules) whole() *rule {
	return rs.find(func(r rule) bool { return r.pattern == "" })
}

func (rs rules) covering(key pathname.Key) *rule {
	return rs.find(func(r rule) bool { return r.covers(key) })
}

// below finds a rule about something inside the folder.
func (rs rules) below(folder pathname.Key) *rule {
	return rs.find(func(r rule) bool {
		return slices.ContainsFunc(r.paths, func(p pathPattern) bool { return p.bases.anyInside(folder) })
	})
}

func (rs rules) matching(commands ...string) *rule {
	return rs.find(func(r rule) bool { return slices.ContainsFunc(commands, r.command.matches) })
}

// naming finds a rule about a skill or a type of sub-agent.
func (rs rules) naming(name string) *rule {
	return rs.find(func(r rule) bool {
		return name != "" && newCommandPattern(strings.ToLower(r.pattern)).matches(strings.ToLower(name))
	})
}
