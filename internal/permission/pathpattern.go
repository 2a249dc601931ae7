package permission

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"cc4u/internal/permission/pathname"
)

// anywhere is the scope of the whole file system.
var anywhere folders

// pathPattern keeps its folders apart from its glob, so that "Game [old]" is no wildcard.
type pathPattern struct {
	bases     folders
	glob      string // covers what it matches and all that is inside
	foldsCase bool   // on every system
}

const wildcards = "*?[{"

// newPathPatterns reads a pattern much as .gitignore would.
func (p *places) newPathPatterns(pattern string, scope folders) []pathPattern {
	pattern = strings.ReplaceAll(pattern, `\`, "/")
	if len(pattern) > 1 {
		pattern = strings.TrimSuffix(pattern, "/")
	}
	from := p.root
	if pattern == "~" || strings.HasPrefix(pattern, "~/") {
		from, pattern = p.home, "."+pattern[1:]
	}

	patterns := []pathPattern{p.anchoredPattern(from, pattern)}
	if from == p.root && !strings.Contains(pattern, "/") || strings.HasPrefix(pattern, "**/") {
		patterns = append(patterns, pathPattern{bases: scope, glob: "**/" + p.system.Fold(pattern)})
	}
	return patterns
}

func (p *places) anchoredPattern(from, pattern string) pathPattern {
	fixed, glob := pattern, "**"
	if i := strings.IndexAny(pattern, wildcards); i >= 0 {
		i = strings.LastIndex(pattern[:i], "/") + 1
		fixed, glob = pattern[:i], pattern[i:]
	}
	return pathPattern{bases: p.keys(p.system.Join(from, fixed)), glob: p.system.Fold(glob)}
}

func (p pathPattern) covers(key pathname.Key) bool {
	if p.bases == nil {
		return p.matches(strings.TrimLeft(string(key), "/"))
	}
	return slices.ContainsFunc(p.bases, func(base pathname.Key) bool {
		rel, inside := base.Rel(key)
		return inside && (rel != "" || p.glob == "**") && p.matches(rel)
	})
}

func (p pathPattern) matches(rel string) bool {
	if p.foldsCase {
		rel = strings.ToLower(rel)
	}
	return doublestar.MatchUnvalidated(p.glob, rel) || doublestar.MatchUnvalidated(p.glob+"/**", rel)
}

var wildcardEscaper = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]", "]", "?", "{", "?", "}", "?", `\`, "?")

// pathRule returns the rule that covers just this path.
func (p *places) pathRule(tool, name string) string {
	pattern := p.display(name)
	if !p.system.IsAbs(pattern) && (!strings.Contains(pattern, "/") || pattern[0] == '~') {
		pattern = "./" + pattern
	}
	return tool + "(" + wildcardEscaper.Replace(pattern) + ")"
}
