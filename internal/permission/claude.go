package permission

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// ClaudeRules are the rules of one source in Claude Code's notation, which has other names for tools and another meaning of paths.
type ClaudeRules struct {
	Source           string // for people
	Allow, Ask, Deny []string
	Base             string // where a path with one leading slash starts; Dir if empty
	Dir              string // where other relative paths start; the workspace if empty
}

// claudeTools are the names that differ from ours by more than letter case.
var claudeTools = map[string]string{
	"multiedit":  editRule,
	"ls":         "glob",
	"powershell": bashRule,
	"webfetch":   webRule,
	"todowrite":  "todo", "todoread": "todo",
	"taskcreate": "task", "taskupdate": "task", "taskget": "task", "tasklist": "task",
	"bashoutput": "job", "killbash": "job", "killshell": "job", "taskoutput": "job", "taskstop": "job",
}

// claudeOnlyTools have no counterpart here, so a rule about one is no slip of the pen.
var claudeOnlyTools = []string{
	"askuserquestion", "croncreate", "crondelete", "cronlist", "enterplanmode", "enterworktree", "exitplanmode", "exitworktree",
	"lsp", "monitor", "notebookedit", "notebookread", "sendmessage", "slashcommand", "toolsearch", "websearch",
}

// FromClaudeName returns our name for a tool of Claude Code's. One that it doesn't know is only put in lower case.
func FromClaudeName(name string) string {
	if name == "Task" {
		return agentRule // only in lower case is it our task board
	}
	name = strings.ToLower(name)
	return cmp.Or(claudeTools[name], name)
}

// SplitRules takes apart a list in one string, such as "Bash(git add *), Edit Read".
func SplitRules(list string) []string {
	depth := 0
	return strings.FieldsFunc(list, func(c rune) bool {
		switch c {
		case '(':
			depth++
		case ')':
			depth--
		}
		return depth <= 0 && (c == ',' || unicode.IsSpace(c))
	})
}

// IsClaudeRuleList tells a list of rules from a prompt.
func IsClaudeRuleList(text string) bool {
	list := SplitRules(text)
	return len(list) > 0 && !slices.ContainsFunc(list, func(text string) bool {
		r, err := parseClaudeRule(text)
		return err != nil || !slices.Contains(toolNames(), r.tool) && !slices.Contains(claudeOnlyTools, r.tool) && !strings.HasPrefix(r.tool, mcpPrefix)
	})
}

var claudeEscapes = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`)

func parseClaudeRule(text string) (rule, error) {
	text = strings.TrimSpace(text)
	name, rest, hasPattern := strings.Cut(text, "(")
	r, err := parseRule(FromClaudeName(strings.TrimSpace(name)))
	if pattern, closed := strings.CutSuffix(rest, ")"); err == nil && closed && r.tool == bashRule {
		// Claude Code saves whole commands, in which a parenthesis needn't have a partner.
		if r.pattern = claudeEscapes.Replace(strings.TrimSpace(pattern)); r.pattern == "*" {
			r.pattern = ""
		}
	} else if err != nil || hasPattern {
		r, err = parseRule(text)
		r.tool = FromClaudeName(strings.TrimSpace(name))
		r.pattern = strings.NewReplacer(`\(`, "(", `\)`, ")", `\[`, "[[]", `\]`, "?").Replace(r.pattern)
	}
	r.text = text
	return r, err
}

// compileClaude passes over a malformed rule, as Claude Code does. Review reports it.
func (p *Policy) compileClaude(texts []string, source ClaudeRules, restricts bool) (compiled rules) {
	for _, text := range texts {
		r, err := parseClaudeRule(text)
		exception, isException := strings.CutPrefix(r.pattern, "!")
		switch {
		case err != nil:
			continue
		case !r.takesPath() || r.pattern == "":
			r = p.withoutPath(r, p.scope(restricts))
		case isException:
			for i := range compiled {
				if compiled[i].tool == r.tool && compiled[i].pattern != "" {
					compiled[i].except = append(compiled[i].except, p.claudePathPatterns(exception, source, restricts)...)
				}
			}
			continue
		default:
			r.paths = p.claudePathPatterns(r.pattern, source, restricts)
		}
		compiled = append(compiled, r)
	}
	return compiled
}

// claudePathPatterns reads a pattern as a line of a .gitignore, in the folder that its start names.
// One that restricts reaches further: it ignores letter case, and takes "Logs/**" at any depth.
func (p *places) claudePathPatterns(pattern string, source ClaudeRules, restricts bool) []pathPattern {
	from, anchored := cmp.Or(p.system.Slash(source.Dir), p.root), true
	switch pattern = strings.ReplaceAll(pattern, `\`, "/"); {
	case strings.HasPrefix(pattern, "//**/"): // on every drive
		return p.newPathPatterns(pattern[2:], anywhere)
	case strings.HasPrefix(pattern, "//"):
		return p.newPathPatterns(pattern[1:], anywhere)
	case strings.HasPrefix(pattern, "/"):
		from, pattern = cmp.Or(p.system.Slash(source.Base), from), pattern[1:]
	case strings.HasPrefix(pattern, "~/"):
		from, pattern = p.home, pattern[2:]
	case p.system.IsAbs(pattern):
		return p.newPathPatterns(pattern, anywhere)
	case strings.HasPrefix(pattern, "../"):
		return []pathPattern{p.anchoredPattern(from, strings.TrimSuffix(pattern, "/"))}
	default:
		pattern, anchored = strings.TrimPrefix(pattern, "./"), false
	}
	if !p.system.IsAbs(from) {
		return nil
	}
	glob := cmp.Or(strings.TrimSuffix(pattern, "/"), "**")
	patterns := []pathPattern{p.anchoredPattern(from, glob)}
	bases := p.keys(from)
	if restricts {
		glob = cmp.Or(strings.TrimSuffix(glob, "/**"), glob)
	}
	if !anchored && (!strings.Contains(glob, "/") || strings.HasPrefix(glob, "**/")) {
		bases, glob = slices.Concat(bases, p.workspace), "**/"+glob
	}
	if restricts {
		return append(patterns, pathPattern{bases: bases, glob: strings.ToLower(glob), foldsCase: true})
	}
	return append(patterns, pathPattern{bases: bases, glob: p.system.Fold(glob)})
}
