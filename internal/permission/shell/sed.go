package shell

import (
	"regexp"
	"slices"
	"sync"
)

// printingScript matches the sed scripts that only select and substitute; others can write
// files or run commands. Brackets are kept simple, because seds differ on where "[/]" ends.
var printingScript = sync.OnceValue(func() *regexp.Regexp {
	const (
		text    = `(?:[^/\\\[\n]|\\.|\[\^?[^\[\]/\\^\n]+\])*`
		address = `(?:[+~]?\d+|\$|/` + text + `/)`
		command = `(?:` + address + `(?:,` + address + `)?)? *!?(?:[pdq=]|s/` + text + `/` + text + `/[gpI\d]*)`
	)
	return regexp.MustCompile(`^ *` + command + `(?: *; *` + command + `)*[ ;]*$`)
})

func (a *analyzer) sed(c invocation, step Step) {
	args := parseArguments(c.args(), "-e --expression -f --file")
	scripts, inputs := args.values("-e --expression"), args.operands
	if len(inputs) > 0 && !args.has("-e --expression -f --file") {
		scripts, inputs = inputs[:1], inputs[1:]
	} else if leading := parseLeading(c.args(), "-e --expression"); len(inputs) > 0 && !leading.has("-e --expression") {
		scripts = append(scripts, inputs[0]) // the sed of macOS reads no options after an operand
	}
	access := Reads
	if args.has("-i -I --in-place") {
		access = Changes
	}
	readOnly := args.hasOnly("-n --quiet -E -r -e --expression -s -u -z") && !slices.ContainsFunc(scripts, func(w word) bool {
		return w.unknown || w.glob || !printingScript().MatchString(w.text)
	})
	a.finish(c, step, readOnly, a.files(access, c.in, inputs...))
}
