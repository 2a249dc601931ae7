package shell

import (
	"slices"
	"strings"
)

const (
	findRuns    names = "-exec -execdir -ok -okdir"
	findWrites  names = "-fls -fprint -fprint0 -fprintf"
	findStrays  names = "-L -f -follow -files0-from"
	findMatches names = "-name -iname -path -ipath -wholename -regex -iregex"
	findFilters       = findMatches + " -empty -mmin -mtime -newer -size"
)

func (a *analyzer) find(c invocation, step Step) {
	starts, expression := splitFind(c.args())
	files := a.files(Reads, c.in, starts...)
	var commands [][]word
	var deletes, filtered, unsafe bool
	for i := 0; i < len(expression); i++ {
		primary, rest := expression[i], expression[i+1:]
		switch {
		case findRuns.has(primary.text):
			end := commandEnd(rest)
			commands = append(commands, rest[:end])
			deletes = deletes || end > 0 && invocation{words: rest}.program() == "rm"
			i += end
		case findWrites.has(primary.text):
			files = append(files, a.files(Changes, c.in, rest[:min(1, len(rest))]...)...)
			unsafe = true
		case primary.text == "-delete":
			deletes = true
		case findFilters.has(primary.text):
			filtered = true
		case i == 0 || !findMatches.has(expression[i-1].text) || primary.glob || primary.unknown:
			files = append(files, a.files(Mentions, c.in, primary)...)
		}
	}
	unsafe = unsafe || slices.ContainsFunc(c.args(), func(w word) bool { return findStrays.has(w.text) })
	if deletes && filtered {
		files = append(files, a.files(Changes, c.in, starts...)...)
	} else if deletes {
		files = append(files, a.files(Destroys, c.in, starts...)...)
	}
	a.finish(c, step, !deletes && !unsafe && len(commands) == 0, files)
	for _, words := range commands {
		a.run(invocation{words: withInput(words, []word{literal("{}")}), in: c.in})
	}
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
