package shell

import (
	"slices"
	"strings"
)

// items are the arguments of a PowerShell cmdlet that lists, removes or moves files.
type items struct {
	paths          []word
	named          []word // those given as -Path
	filters        []word
	hasDestination bool
}

func bindItems(args []word) items {
	var it items
	for i := 0; i < len(args); i++ {
		// A parameter may be cut short, as -Dest is.
		name := strings.ToLower(args[i].text)
		is := func(parameters names) bool { return i+1 < len(args) && isOption(args[i]) && parameters.hasOption(name) }
		switch {
		case is("-path -literalpath"):
			it.named = append(it.named, args[i+1])
		case is("-filter -include"):
			i++
			it.filters = append(it.filters, args[i])
		case is("-destination -newname"):
			i++
			it.hasDestination = true
		case is("-exclude -depth -erroraction -ea"):
			i++
		default:
			it.paths = append(it.paths, powerShellPaths(args[i:i+1])...)
		}
	}
	return it
}

// sources leaves out the destination of a move, wherever it stands.
func (it items) sources() []word {
	switch {
	case it.hasDestination || len(it.paths) < 2:
		return it.paths
	case len(it.named) > 0 && it.named[0] != it.paths[0]:
		return it.paths[1:]
	}
	return it.paths[:len(it.paths)-1]
}

// pipedOn returns the files that a command passes down the pipeline, or nil.
func pipedOn(c invocation) *selection {
	if names("get-childitem gci ls dir get-item gi resolve-path").has(c.program()) {
		it := bindItems(c.args())
		if len(it.paths) == 2 && it.paths[1].glob && !strings.Contains(it.paths[1].text, "/") { // ls folder *.tmp
			it.paths, it.filters = it.paths[:1], append(it.filters, it.paths[1])
		}
		if len(it.paths) == 0 {
			it.paths = []word{literal(".")}
		}
		return narrow(selection{starts: it.paths}, it.filters)
	}
	// Where-Object Name -like *.tmp
	i := slices.IndexFunc(c.words, func(w word) bool { return names("-eq -in -like -match").has(strings.ToLower(w.text)) })
	if c.found == nil || i < 0 {
		return c.found
	}
	return narrow(*c.found, c.words[i+1:])
}

func narrow(found selection, filters []word) *selection {
	for _, filter := range filters {
		if isSelective(filter.text) {
			found.patterns = append(slices.Clip(found.patterns), filter.text)
		}
	}
	return &found
}

// removed returns the files that a cmdlet takes away: those it names, or else those piped in.
func (a *analyzer) removed(c invocation, paths []word) []File {
	files := a.files(Destroys, c.in, paths...)
	if c.found != nil && (len(paths) == 0 || anyUnknown(paths)) {
		files = append(files, a.affected(*c.found, true, c.in)...)
	}
	return files
}
