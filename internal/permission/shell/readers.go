package shell

import (
	"slices"
	"strings"
)

// reader is a program that only reads its operands, unless it is given an unsafe option.
type reader struct {
	valued  names // options that take a value
	unsafe  names // options that write, run a program, follow links or take paths from a file
	pattern bool  // the first operand may be a pattern
}

var grep = reader{
	valued:  "-A -B -C -e -m --regexp --include --exclude --exclude-dir",
	unsafe:  "-f --file --exclude-from -R -S --dereference-recursive",
	pattern: true,
}

var checksum = reader{unsafe: "-c --check"}

var readers = map[string]reader{
	"[":         {unsafe: "-v -R"},
	"cat":       {},
	"cmp":       {},
	"column":    {valued: "-s"},
	"comm":      {},
	"cut":       {valued: "-b -c -d -f"},
	"diff":      {valued: "-U -I -x", unsafe: "-l --paginate -X --exclude-from"},
	"du":        {valued: "-d --exclude", unsafe: "-L --dereference --files0-from -X --exclude-from"},
	"egrep":     grep,
	"fgrep":     grep,
	"file":      {unsafe: "-C --compile -f --files-from -m --magic-file -z -Z --uncompress"},
	"grep":      grep,
	"head":      {valued: "-c -n"},
	"jq":        {unsafe: "-f --from-file -L --library-path", pattern: true},
	"ls":        {unsafe: "-L --dereference"},
	"md5sum":    checksum,
	"nl":        {},
	"od":        {},
	"paste":     {valued: "-d"},
	"readlink":  {},
	"realpath":  {},
	"sha1sum":   checksum,
	"sha256sum": checksum,
	"shasum":    checksum,
	"sort":      {valued: "-k -t", unsafe: "-o --output --compress-program --files0-from -T --temporary-directory"},
	"stat":      {valued: "-c"},
	"tac":       {},
	"tail":      {valued: "-c -n"},
	"test":      {unsafe: "-v -R"},
	"tree":      {unsafe: "-o -R -l --fromfile"},
	"uniq":      {},
	"wc":        {unsafe: "--files0-from"},
	"xxd":       {},
	"rg": {
		valued:  "-A -B -C -e -g -m -r -t -T --regexp --glob --type",
		unsafe:  "--pre --hostname-bin -z --search-zip -L --follow -f --file --ignore-file",
		pattern: true,
	},
}

// fileless programs open no file, whatever their arguments.
const fileless names = ": basename dirname echo exit false id nproc pwd seq sleep tr true type uname which whoami"

// reads returns the files that a program reads, and whether that is all it does.
func (a *analyzer) reads(program string, c invocation) (files []File, readOnly bool) {
	if opensNoFile(program, c.args()) {
		return a.files(Reads, c.in, globs(c.args())...), true
	}
	r, known := readers[program]
	if !known {
		return a.mentions(c.args(), c.in), false
	}
	files, readOnly = a.read(r, c.args(), c.in)
	switch program {
	case "uniq", "xxd":
		readOnly = readOnly && len(outputOperands(program, c.args())) == 0 && len(globs(c.args())) == 0
	case "diff": // follows the links that it finds
		recursive := reader{valued: r.valued, unsafe: "-r --recursive"}
		readOnly = readOnly && (!slices.ContainsFunc(c.args(), recursive.isUnsafe) || a.arePlain(a.mentions(c.args(), c.in)))
	}
	return files, readOnly
}

func searchesFolders(program string, args []word) bool {
	parsed := parseArguments(args, grep.valued)
	return program == "rg" || names("grep egrep fgrep").has(program) && parsed.has("-r --recursive -d --directories")
}

// outputOperands returns what follows the input of uniq or xxd, which they write to.
func outputOperands(program string, args []word) []word {
	operands := parseArguments(args, "").operands
	if program == "xxd" { // its options do not cluster: -ps is one
		for operands = args; len(operands) > 1 && isOption(operands[0]); operands = operands[1:] {
			if operands[0].text == "--" {
				operands = operands[1:]
				break
			}
			if names("-c -g -l -o -s").has(operands[0].text) {
				operands = operands[1:]
			}
		}
	}
	return operands[min(1, len(operands)):]
}

func opensNoFile(program string, args []word) bool {
	only := func(ok func(text string) bool) bool {
		return !slices.ContainsFunc(args, func(w word) bool { return w.unknown || w.glob || !ok(w.text) })
	}
	switch program {
	case "date": // other arguments set the clock
		return only(func(text string) bool { return text == "-u" || strings.HasPrefix(text, "+") })
	case "dotnet":
		return len(args) == 1 && only(names("--version --info --list-sdks --list-runtimes").has)
	case "set":
		return len(args) > 0 && only(names("-e -u -x -o -eu -ex -eux -eo -euo -euxo +e +x pipefail").has)
	case "printf":
		return len(args) > 0 && !args[0].unknown && !args[0].glob && !setsVariable(args[0])
	}
	return fileless.has(program)
}

// setsVariable recognises printf -v and the %n of a format.
func setsVariable(format word) bool {
	return isOption(format) || slices.ContainsFunc(strings.Split(format.text, "%")[1:], func(verb string) bool {
		return strings.HasPrefix(strings.TrimLeft(verb, "0123456789#'-+ .*hjlLtz"), "n")
	})
}

// read does not rely on knowing every option that takes a value: it looks for unsafe options
// in every word, and takes every word for a file if there is one of that name.
func (a *analyzer) read(r reader, words []word, in dirs) (files []File, readOnly bool) {
	operands := parseArguments(words, r.valued).operands
	if r.pattern && len(operands) > 0 {
		operands = operands[1:]
	}
	if len(operands) == 0 {
		operands = []word{literal(".")}
	}
	return append(a.files(Reads, in, operands...), a.mentions(words, in)...), !slices.ContainsFunc(words, r.isUnsafe)
}

func (r reader) isUnsafe(w word) bool {
	return slices.ContainsFunc(parseArguments([]word{w}, r.valued).options, func(o option) bool {
		return !r.valued.has(o.name) && r.unsafe.hasOption(o.name)
	})
}
