package shell

import (
	"path"
	"slices"
	"strings"
)

// changes returns the files that a well-known program plainly changes.
func (a *analyzer) changes(program string, c invocation) []File {
	args := parseArguments(c.args(), "")
	switch program {
	case "rm", "chmod", "chown", "chgrp":
		if args.has("-r -R --recursive") {
			return a.files(Destroys, c.in, args.operands...)
		}
		return a.files(Changes, c.in, args.operands...)
	case "mkdir", "rmdir", "shred", "tee", "touch", "truncate", "unlink":
		return a.files(Changes, c.in, args.operands...)
	case "cp", "install", "rsync":
		return a.transfer(c, Reads)
	case "ln": // a second name for a file is a way to change it
		return a.transfer(c, Changes)
	case "mv":
		return a.transfer(c, Destroys)
	case "dd":
		return a.files(Changes, c.in, withPrefix(c.args(), "of=")...)
	case "curl", "sort", "tree":
		args = parseArguments(c.args(), "-o --output")
		return a.files(Changes, c.in, args.values("-o --output")...)
	case "wget":
		args = parseArguments(c.args(), "-O --output-document")
		return a.files(Changes, c.in, args.values("-O --output-document")...)
	case "perl":
		if args = parseArguments(c.args(), "-e -E -I -M"); args.has("-i") {
			return a.files(Changes, c.in, args.operands...)
		}
	}
	return nil
}

// transfer handles "sources... target", where the target may be a folder to put them in.
func (a *analyzer) transfer(c invocation, toSources Access) []File {
	const targetOption = "-t --target-directory"
	var valued names = targetOption
	if c.program() == "rsync" { // its -t keeps times
		valued = ""
	}
	args := parseArguments(c.args(), valued)
	sources, targets := args.operands, args.values(valued)
	if last := len(sources) - 1; len(targets) == 0 && last > 0 {
		sources, targets = sources[:last], sources[last:]
	}
	files := slices.Concat(a.files(toSources, c.in, sources...), a.files(Changes, c.in, targets...))
	if len(targets) == 0 || slices.Contains(streams, targets[0].text) {
		return files
	}
	for _, source := range a.files(Reads, c.in, sources...) {
		inside := targets[0].withText(targets[0].text + "/" + path.Base(source.Path))
		access := Replaces
		if path.Base(source.Path) == "." { // what is in the folder, not the folder
			access = Changes
		}
		files = append(files, a.files(access, c.in, inside)...)
	}
	return files
}

func withPrefix(words []word, prefix string) []word {
	var values []word
	for _, w := range words {
		if value, ok := strings.CutPrefix(w.text, prefix); ok {
			values = append(values, w.withText(value))
		}
	}
	return values
}
