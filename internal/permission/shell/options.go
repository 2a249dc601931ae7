package shell

import (
	"slices"
	"strings"
)

// names is a set of program or option names, separated by spaces.
type names string

func (n names) has(name string) bool {
	for candidate := range strings.FieldsSeq(string(n)) {
		if candidate == name {
			return true
		}
	}
	return false
}

// hasOption also accepts an abbreviation, as getopt does: --out for --output.
func (n names) hasOption(option string) bool {
	for candidate := range strings.FieldsSeq(string(n)) {
		if candidate == option || len(option) > 2 && strings.HasPrefix(candidate, option) {
			return true
		}
	}
	return false
}

type option struct {
	name  string // -n or --name
	value word
}

// arguments is a command line as getopt would read it.
type arguments struct {
	options  []option
	operands []word
}

func isOption(w word) bool { return len(w.text) > 1 && w.text[0] == '-' }

// parseArguments reads options wherever they stand. Those in valued take a value.
func parseArguments(words []word, valued names) arguments {
	var args arguments
	for len(words) > 0 {
		switch {
		case words[0].text == "--":
			args.operands = append(args.operands, words[1:]...)
			return args
		case isOption(words[0]):
			words = args.takeOptions(words, valued)
		default:
			args.operands, words = append(args.operands, words[0]), words[1:]
		}
	}
	return args
}

// parseLeading stops at the first operand, as programs do that run another.
func parseLeading(words []word, valued names) arguments {
	var args arguments
	for len(words) > 0 && isOption(words[0]) {
		if words[0].text == "--" {
			words = words[1:]
			break
		}
		words = args.takeOptions(words, valued)
	}
	args.operands = words
	return args
}

// takeOptions consumes --name, --name=value or a cluster such as -rnA3, and perhaps a value after it.
func (args *arguments) takeOptions(words []word, valued names) []word {
	first, rest := words[0], words[1:]
	var name, value string
	var attached bool
	if strings.HasPrefix(first.text, "--") {
		name, value, attached = strings.Cut(first.text, "=")
	} else {
		name, value = "-"+first.text[1:2], first.text[2:]
		for value != "" && !valued.has(name) {
			args.options = append(args.options, option{name: name})
			name, value = "-"+value[:1], value[1:]
		}
		attached = value != ""
	}
	last := option{name, first.withText(value)}
	if !attached && valued.has(name) && len(rest) > 0 {
		last.value, rest = rest[0], rest[1:]
	}
	args.options = append(args.options, last)
	return rest
}

func (args *arguments) has(wanted names) bool {
	return slices.ContainsFunc(args.options, func(o option) bool { return wanted.hasOption(o.name) })
}

func (args *arguments) hasOnly(known names) bool {
	return !slices.ContainsFunc(args.options, func(o option) bool { return !known.has(o.name) })
}

func (args *arguments) values(wanted names) []word {
	var values []word
	for _, o := range args.options {
		if wanted.hasOption(o.name) {
			values = append(values, o.value)
		}
	}
	return values
}
