package shell

import (
	"path"
	"slices"
	"strings"
)

// changes returns the files that a well-known program plainly changes, or that another might.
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
	case "uniq", "xxd":
		return a.files(Changes, c.in, outputOperands(program, c.args())...)
	case "rsync":
		return a.rsync(c)
	case "robocopy":
		if len(args.operands) > 1 && slices.ContainsFunc(args.operands, func(w word) bool {
			return names("/mir //mir /purge //purge").has(strings.ToLower(w.text))
		}) {
			return a.files(Destroys, c.in, args.operands[1])
		}
	case "cp", "install":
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
	if _, onlyReads := readers[program]; onlyReads || fileless.has(program) {
		return nil
	}
	return a.exposed(c.args(), c.in)
}

// exposed returns the files that arguments of unknown meaning may name, less those that they leave out.
func (a *analyzer) exposed(args []word, in dirs) []File {
	var words []word
	excluding := false
	for _, w := range args {
		option := strings.ToLower(w.text)
		switch name := strings.TrimLeft(option, "-"); {
		case isOption(w) && (strings.HasPrefix(name, "exclude") || strings.HasPrefix(name, "ignore")), names("-x /xd /xf //xd //xf").has(option):
			excluding = !strings.Contains(option, "=")
		case isOption(w):
			words, excluding = append(words, w, w.withText(w.text[2:])), false // -C.git
		case !excluding && !strings.HasPrefix(option, "!"):
			words = append(words, w)
		}
	}
	files := a.mentions(words, in)
	for i := range files {
		files[i].Exposed = true
	}
	return files
}

func (a *analyzer) rsync(c invocation) []File {
	args := parseArguments(c.args(), "-e -f --rsh --filter --exclude --include --exclude-from --include-from --files-from")
	last := len(args.operands) - 1
	if last < 1 {
		return nil
	}
	sources, target := args.operands[:last], args.operands[last]
	toSources, toCopies := Reads, Replaces
	if args.has("--remove-source-files") {
		toSources = Destroys
	}
	if args.has("--delete-before --delete-during --delete-delay --delete-after --delete-excluded") && !args.has("-n --dry-run") {
		toCopies = Destroys
	}
	files := append(a.files(toSources, c.in, sources...), a.files(Changes, c.in, target)...)
	for _, source := range a.files(Reads, c.in, sources...) {
		if _, name := path.Split(source.Path); name != "" && name != "." {
			files = append(files, a.files(toCopies, c.in, target.withText(target.text+"/"+name))...)
		} else if toCopies == Destroys { // what is in the folder takes the place of what is in the target
			files = append(files, a.files(Destroys, c.in, target)...)
		}
	}
	return files
}

// transfer handles "sources... target", where the target may be a folder to put them in.
func (a *analyzer) transfer(c invocation, toSources Access) []File {
	const valued = "-t --target-directory"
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
