package shell

import (
	"slices"
	"strings"
)

// wrapper is a program that runs the command in its arguments.
type wrapper struct {
	flags, valued names // options known to have no effect of their own
	others        names // further options with a value, listed so that the command is found
	operands      int   // how many come before the command
	effectful     bool
}

var wrappers = map[string]wrapper{
	"builtin": {},
	"busybox": {effectful: true},
	"command": {flags: "-p -v -V"},
	"env":     {flags: "-i", valued: "-u --unset -C --chdir", others: "-S --split-string -P -a --argv0"},
	"exec":    {others: "-a"},
	"ionice":  {valued: "-c -n", effectful: true},
	"nice":    {valued: "-n --adjustment"},
	"nohup":   {effectful: true},
	"setsid":  {effectful: true},
	"stdbuf":  {valued: "-i -o -e"},
	"time":    {flags: "-p -v", valued: "-f --format", others: "-o --output"},
	"timeout": {flags: "-v --foreground --preserve-status", valued: "-k --kill-after -s --signal", operands: 1},
	"winpty":  {},
	"wsl":     {others: "-d --distribution -u --user --cd", effectful: true},
	"xargs": {
		flags:  "-0 --null -r --no-run-if-empty -t",
		valued: "-d --delimiter -I -L -n --max-args -P --max-procs",
		others: "-a --arg-file -E -J -s --max-chars",
	},
}

// unwrap adds the wrapper and the command inside it as steps of their own.
func (a *analyzer) unwrap(c invocation, step Step, w wrapper) dirs {
	args := parseLeading(c.args(), w.valued+" "+w.others)
	inner := c
	inner.words = args.operands[min(w.operands, len(args.operands)):]
	own := c.words[:len(c.words)-len(inner.words)]
	if anyUnknown(own) || len(globs(own)) > 0 {
		a.opaque(step.Text, "names its program only when it runs")
	}
	switch c.program() {
	case "command":
		if args.has("-v -V") {
			a.finish(c, step, true, nil)
			return c.in
		}
	case "env":
		inner = a.insideEnv(inner, args)
	case "xargs":
		inner.words, inner.found = withInput(inner.words, args.values("-I -J")), nil
	}
	// Assignments pass on to the inner command, and are judged there.
	c.assignments = nil
	harmless := !w.effectful && args.hasOnly(w.flags+" "+w.valued) && len(inner.words) > 0
	a.finish(c, step, harmless, a.files(Mentions, c.in, args.values(w.others)...))
	if c.found != nil {
		found := *c.found
		cancelsPlaceholder := args.has("-I") && args.has("-L -n --max-args")
		found.exact = found.exact && !args.has("-d --delimiter") && !cancelsPlaceholder
		a.runOn(found, inner, append(args.values("-I -J"), literal("{}")))
		return c.in
	}
	return c.in.or(a.run(inner).always)
}

func (a *analyzer) insideEnv(inner invocation, args arguments) invocation {
	for _, dir := range args.values("-C --chdir") {
		inner.in = a.enterPhysically(dir, inner.in)
	}
	for _, line := range args.values("-S --split-string") {
		a.bash(inner.spelledAs(line.text, inner.words), inner.in)
	}
	for len(inner.words) > 0 && (inner.words[0].text == "-" || strings.Contains(inner.words[0].text, "=")) {
		if first := inner.words[0]; first.unknown && !strings.Contains(first.source, `"`) {
			a.opaque(first.source, "may split into a command")
		}
		inner.assignments = append(slices.Clip(inner.assignments), inner.words[0].source)
		inner.words = inner.words[1:]
	}
	return inner
}

// enterPhysically follows links before "..", as every program but the shell does.
func (a *analyzer) enterPhysically(target word, in dirs) dirs {
	var out dirs
	for _, file := range a.files(Reads, in, target) {
		if file.Unknown {
			out = out.or(dirs{unknownDir})
		} else {
			out = out.or(dirs{a.System.Resolve(file.Path)})
		}
	}
	if len(out) == 0 {
		return in
	}
	return out
}

// withInput marks the arguments that xargs or find will fill in: the placeholders, or else one at the end.
func withInput(words, placeholders []word) []word {
	if len(words) == 0 {
		words = []word{literal("echo")}
	}
	words = slices.Clone(words)
	filled := false
	for i, w := range words {
		if slices.ContainsFunc(placeholders, func(p word) bool { return strings.Contains(w.text, p.text) }) {
			words[i].unknown, filled = true, true
		}
	}
	if !filled {
		words = append(words, word{source: "{}", unknown: true})
	}
	return words
}

// eval handles the programs whose arguments are joined into shell source.
func (a *analyzer) eval(c invocation, step Step) dirs {
	source := parseLeading(c.args(), "-n --interval").operands
	if c.program() == "trap" {
		source = source[:min(1, len(source))]
	}
	a.finish(c, step, c.program() == "eval", nil)
	return a.nested(step, source, c.in)
}

// subshell handles bash -c and its relatives. Only bash itself is sure to read source as the parser does.
func (a *analyzer) subshell(c invocation, step Step) {
	args := parseLeading(c.args(), "-o -O --rcfile --init-file")
	switch {
	case args.has("-c") && len(args.operands) > 0:
		plain := args.hasOnly("-c -e -l -u -x -o") && !slices.ContainsFunc(args.values("-o"), func(w word) bool { return w.text != "pipefail" })
		a.finish(c, step, plain && c.program() == "bash", nil)
		a.nested(step, args.operands[:1], c.in)
	case args.has("-s") || len(args.operands) == 0 && !args.has("--version") || len(args.operands) > 0 && args.operands[0].text == "-":
		a.add(step)
		a.opaque(step.Text, "runs commands from its input")
		a.bash(c.stdin, c.in)
	default:
		a.finish(c, step, false, a.exposed(c.args(), c.in))
	}
}

// nested analyses source even if parts of it are unknown, because the rest may be denied.
func (a *analyzer) nested(step Step, source []word, in dirs) dirs {
	if anyUnknown(source) || len(globs(source)) > 0 {
		a.opaque(step.Text, "builds commands while it runs")
	}
	return a.bash(strings.Join(texts(source), " "), in)
}
