package search

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"cc4u/internal/filename"
	"cc4u/internal/textfile"
)

// foldCase is how Git sets core.ignoreCase on each system's usual file system.
const foldCase = runtime.GOOS == "windows" || runtime.GOOS == "darwin"

// maxIgnoreBytes is far above any ignore file that was meant as one.
const maxIgnoreBytes = 1 << 20

// ignoreRules is one ignore file, linked to those that it overrides. Nil ignores nothing.
type ignoreRules struct {
	outer  *ignoreRules
	prefix string // the folder that the patterns start at, with its separator
	rules  []ignoreRule
}

type ignoreRule struct {
	pattern  string
	suffix   string // every match ends in this, which rules out most names cheaply
	negated  bool
	dirOnly  bool
	anchored bool // matches the path, not just the name
}

func repositoryRules(dir string) *ignoreRules {
	var none *ignoreRules
	return none.with(dir, ".git/info/exclude")
}

// with adds the rules of an ignore file in dir, if there is one.
func (r *ignoreRules) with(dir, name string) *ignoreRules {
	file := filepath.Join(dir, name)
	// Like Git, follow no link here: it could lead to a pipe.
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() > maxIgnoreBytes {
		return r
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return r
	}
	inner := &ignoreRules{outer: r, prefix: strings.TrimSuffix(dir, separator) + separator}
	for line := range strings.Lines(textfile.String(data)) {
		if rule, ok := parseIgnoreRule(line); ok {
			inner.rules = append(inner.rules, rule)
		}
	}
	return inner
}

func parseIgnoreRule(line string) (rule ignoreRule, ok bool) {
	pattern := strings.TrimRight(line, " \r\n")
	if strings.HasSuffix(pattern, `\`) && strings.HasPrefix(line[len(pattern):], " ") {
		pattern += " "
	}
	if pattern == "" || pattern[0] == '#' {
		return rule, false
	}
	pattern, rule.negated = strings.CutPrefix(pattern, "!")
	pattern, rule.dirOnly = strings.CutSuffix(pattern, "/")
	rule.anchored = strings.Contains(pattern, "/")
	pattern = strings.TrimPrefix(pattern, "/")
	// To Git, braces are plain characters, and a/** doesn't match a itself.
	pattern = strings.ReplaceAll(strings.ReplaceAll(pattern, "{", `\{`), "}", `\}`)
	if strings.HasSuffix(pattern, "/**") {
		pattern += "/*"
	}
	if foldCase {
		pattern = filename.Fold(pattern)
	}
	rule.pattern = pattern
	rule.suffix = pattern[strings.LastIndexAny(pattern, `*?]\/`)+1:]
	return rule, doublestar.ValidatePattern(pattern)
}

// ignores lets the last matching rule of the innermost file decide.
func (r *ignoreRules) ignores(abs string, isDir bool) bool {
	for ; r != nil; r = r.outer {
		rel := filepath.ToSlash(abs[len(r.prefix):])
		if foldCase {
			rel = filename.Fold(rel)
		}
		name := path.Base(rel)
		for _, rule := range slices.Backward(r.rules) {
			if (isDir || !rule.dirOnly) && rule.matches(rel, name) {
				return !rule.negated
			}
		}
	}
	return false
}

func (r *ignoreRule) matches(rel, name string) bool {
	if !r.anchored {
		rel = name
	}
	return strings.HasSuffix(name, r.suffix) && doublestar.MatchUnvalidated(r.pattern, rel)
}
