package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// These limits bound the work that a command line can cause.
const (
	maxDepth      = 32      // commands inside wrappers, blocks and substitutions
	maxPath       = 1024    // bytes; a longer path counts as unknown
	maxDirs       = 8       // working directories that are possible at once
	maxExpansions = 64      // wildcards and braces; further ones count as unknown
	maxWalk       = 100_000 // folder entries looked at; beyond it a folder counts as unknown
)

// analyzer collects the steps of one command line.
type analyzer struct {
	Env
	steps      []Step
	depth      int
	expansions int
	walked     int
	piped      map[*syntax.CallExpr]*selection // what a find hands to each xargs
}

func newAnalyzer(env Env) *analyzer {
	return &analyzer{Env: env, piped: map[*syntax.CallExpr]*selection{}}
}

// dirs are the working directories that the shell may be in.
type dirs []string

const unknownDir = ""

func (d dirs) or(others dirs) dirs {
	union := slices.Clone(d)
	for _, dir := range others {
		if len(union) >= maxDirs {
			dir = unknownDir
		}
		if !slices.Contains(union, dir) {
			union = append(union, dir)
		}
	}
	return union
}

// outcome is where a command leaves the shell. A cd can fail, so "cd x; ls" may list either folder.
type outcome struct {
	onSuccess, always dirs
}

func stay(in dirs) outcome { return outcome{in, in} }

func (a *analyzer) add(step Step) { a.steps = append(a.steps, step) }

func (a *analyzer) opaque(text, why string) { a.add(Step{Kind: Opaque, Text: text, Why: why}) }

// descend reports whether what is inside the command may be looked at. If so, ascend must follow.
func (a *analyzer) descend(command string) bool {
	if a.depth == maxDepth {
		a.add(Step{Kind: Refused, Text: command, Why: "is nested too deeply to be checked"})
		return false
	}
	a.depth++
	return true
}

func (a *analyzer) ascend() { a.depth-- }

// enter returns where a change to the target folder leads.
func (a *analyzer) enter(target word, in dirs) dirs {
	var out dirs
	for _, dir := range in {
		if target.unknown || target.glob || len(dir)+len(target.text) > maxPath || dir == unknownDir && !a.System.IsAbs(target.text) {
			out = out.or(dirs{unknownDir})
		} else {
			out = out.or(dirs{a.System.Clean(a.System.Join(dir, target.text))})
		}
	}
	return out
}

// files returns every path that the words may stand for.
func (a *analyzer) files(access Access, in dirs, words ...word) []File {
	var files []File
	for _, w := range words {
		for _, dir := range in {
			files = append(files, a.filesFrom(dir, w, access)...)
		}
	}
	return files
}

// streams look like files, but hold nothing of the user's.
var streams = []string{"/dev/null", "/dev/stdout", "/dev/stderr", "/dev/fd/1", "/dev/fd/2"}

func (a *analyzer) filesFrom(dir string, w word, access Access) []File {
	unknown := File{Path: w.text, Access: access, Unknown: true}
	switch {
	case w.unknown, len(w.text) > maxPath, dir == unknownDir && !a.System.IsAbs(w.text):
		return []File{unknown}
	case w.text == "", access != Destroys && slices.Contains(streams, w.text):
		return nil
	}
	files := []File{{Path: a.System.Join(dir, w.text), Access: access}}
	if !w.glob {
		return files
	}
	if a.expansions++; a.expansions > maxExpansions {
		return append(files, unknown)
	}
	matches, complete := a.System.Glob(dir, w.text)
	for _, match := range matches {
		files = append(files, File{Path: match, Access: access})
		// A file named -delete would become an option.
		complete = complete && !strings.HasPrefix(path.Base(match), "-")
	}
	if !complete {
		files = append(files, unknown)
	}
	return files
}
