package shell

import (
	"slices"
	"strings"
)

const (
	findRuns    names = "-exec -execdir -ok -okdir"
	findWrites  names = "-fls -fprint -fprint0 -fprintf"
	findStrays  names = "-L -f -follow -files0-from"
	findMatches names = "-name -iname -path -ipath -wholename -iwholename -regex -iregex"
)

// finder reads the expression of a find, to learn which files each action gets.
type finder struct {
	starts, rest []word
	actions      []findAction
	others       []word
}

type findAction struct {
	selection
	name  string
	words []word
}

// parseFind also returns the files that the whole expression selects.
func parseFind(args []word) (*finder, selection) {
	f := &finder{}
	f.starts, f.rest = splitFind(args)
	patterns := f.group(nil)
	for len(f.rest) > 0 { // after a stray ")"
		f.group(nil)
	}
	exact := len(f.actions) == 0 && !slices.ContainsFunc(args, func(w word) bool {
		return w.unknown || (findStrays + " -printf -ls -D -help --help -version --version").has(w.text)
	})
	return f, selection{f.starts, patterns, exact}
}

// group reads up to a closing parenthesis, and returns the patterns of the files that pass: nil for any file.
func (f *finder) group(outer []string) []string {
	var branches [][]string
	patterns, negated := outer, false
	for len(f.rest) > 0 {
		primary, narrowed := f.take(1)[0], patterns
		if primary.text == ")" {
			break
		}
		switch text := primary.text; {
		case names("! -not").has(text):
			negated = !negated
			continue
		case names("-o -or ,").has(text):
			branches, narrowed = append(branches, patterns), outer
		case text == "(":
			narrowed = f.group(patterns)
		case text == "-empty" && patterns == nil:
			narrowed = []string{""}
		case findMatches.has(text) && len(f.rest) > 0 && !isOption(f.rest[0]): // in "-printf -name -delete", -name is a value
			pattern := f.take(1)[0]
			if pattern.glob || pattern.unknown {
				f.others = append(f.others, pattern)
			}
			if isSelective(pattern.text) && len(patterns) < maxExpansions {
				narrowed = append(slices.Clip(patterns), pattern.text)
			}
		case findRuns.has(text):
			f.act(text, patterns, commandEnd(f.rest))
		case findWrites.has(text):
			f.act(text, patterns, 1)
		case text == "-delete":
			f.act(text, patterns, 0)
		default:
			f.others = append(f.others, primary)
		}
		if !negated {
			patterns = narrowed
		}
		negated = false
	}
	return either(append(branches, patterns))
}

func either(branches [][]string) []string {
	var union []string
	for _, patterns := range branches {
		if patterns == nil {
			return nil
		}
		union = append(union, patterns...)
		slices.Sort(union)
		union = slices.Compact(union)
		if len(union) > maxExpansions {
			return nil
		}
	}
	return union
}

func (f *finder) take(n int) []word {
	taken := f.rest[:min(n, len(f.rest))]
	f.rest = f.rest[len(taken):]
	return taken
}

func (f *finder) act(name string, patterns []string, words int) {
	f.actions = append(f.actions, findAction{selection{f.starts, patterns, name == "-exec"}, name, f.take(words)})
}

func (a *analyzer) find(c invocation, step Step) {
	f, _ := parseFind(c.args())
	files := append(a.files(Reads, c.in, f.starts...), a.files(Mentions, c.in, f.others...)...)
	readOnly := !slices.ContainsFunc(c.args(), func(w word) bool { return findStrays.has(w.text) })
	first := len(a.steps)
	for _, action := range f.actions {
		switch {
		case findRuns.has(action.name):
			placeholders := []word{literal("{}")}
			inner := invocation{words: withInput(action.words, placeholders), in: c.in}
			readOnly = a.runOn(action.selection, inner, placeholders) && readOnly
		case findWrites.has(action.name):
			files, readOnly = append(files, a.files(Changes, c.in, action.words...)...), false
		default:
			files, readOnly = append(files, a.affected(action.selection, true, c.in)...), false
		}
	}
	a.finish(c, step, readOnly, files)
	// The find comes before what it runs.
	last := len(a.steps) - 1
	a.steps = slices.Insert(a.steps[:last], first, a.steps[last])
}

// splitFind separates the folders to search from the expression.
func splitFind(args []word) (starts, expression []word) {
	for len(args) > 0 && names("-H -L -P -E --").has(args[0].text) {
		args = args[1:]
	}
	end := slices.IndexFunc(args, func(w word) bool { return strings.IndexAny(w.text, "-(!") == 0 })
	if end < 0 {
		end = len(args)
	}
	if end == 0 {
		return []word{literal(".")}, args
	}
	return args[:end], args[end:]
}

// commandEnd finds the ";" or the "{} +" that ends an -exec.
func commandEnd(words []word) int {
	for i, w := range words {
		if w.text == ";" || w.text == "+" && i > 0 && words[i-1].text == "{}" {
			return i
		}
	}
	return len(words)
}
