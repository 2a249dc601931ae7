package shell

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// selection is the files that a search hands to another command.
type selection struct {
	starts   []word
	patterns []string // each file matches one; nil if it may be any file
	exact    bool     // the command gets their paths and nothing else
}

// isSelective tells *.tmp from patterns that match nearly everything, such as *.* and [a-z]*.
func isSelective(pattern string) bool {
	return strings.Trim(brackets.ReplaceAllString(pattern, ""), `*?./+^$\`) != ""
}

var brackets = regexp.MustCompile(`\[.*\]`)

// landmarks are the protected files that a pattern is tried on.
const landmarks names = ".git .git/HEAD .git/config .git/index .cc4u .cc4u/settings.json .mcp.json .claude .claude/settings.json .claude/settings.local.json"

// affected returns the files that suffer when a selection is changed or removed.
func (a *analyzer) affected(found selection, removes bool, in dirs) []File {
	if removes && found.patterns == nil {
		return a.files(Destroys, in, found.starts...)
	}
	files := a.files(Changes, in, found.starts...)
	for landmark := range strings.FieldsSeq(string(landmarks)) {
		if !slices.ContainsFunc(found.patterns, func(pattern string) bool { return selects(pattern, landmark) }) {
			continue
		}
		// A name given in full is meant at any depth; a wildcard counts where it is seen to match.
		named := slices.Contains(found.patterns, landmark)
		for _, start := range a.files(Changes, in, found.starts...) {
			if start.Path += "/" + landmark; named || a.System.Exists(start.Path) {
				files = append(files, start)
			}
		}
	}
	return files
}

// selects matches as -name or -path would, whose * also matches a slash.
func selects(pattern, name string) bool {
	flat := strings.NewReplacer("/", "\x00")
	return slices.ContainsFunc([]string{path.Base(name), "./" + name}, func(candidate string) bool {
		ok, _ := path.Match(flat.Replace(strings.ToLower(pattern)), flat.Replace(strings.ToLower(candidate)))
		return ok
	})
}

// bulkReaders take any number of files, and only read them.
const bulkReaders names = "cat du egrep fgrep file grep head ls md5sum rg sha1sum sha256sum stat tail wc"

// runOn adds a command that gets the selected files, and reports whether the folders searched can stand for them.
func (a *analyzer) runOn(found selection, c invocation, placeholders []word) bool {
	if found.exact && bulkReaders.has(c.program()) && !anyUnknown(found.starts) &&
		!slices.ContainsFunc(texts(found.starts), splitsBadly) && a.arePlain(a.files(Reads, c.in, found.starts...)) {
		var words []word
		for _, w := range c.words {
			if slices.Contains(texts(placeholders), w.text) || w.source == "{}" {
				words = append(words, found.starts...)
			} else {
				words = append(words, w)
			}
		}
		c.words = words
		a.run(c)
		return true
	}
	first := len(a.steps)
	a.run(c)
	worst := Mentions
	for _, step := range a.steps[first:] {
		for _, file := range step.Files {
			if file.Unknown {
				worst = max(worst, file.Access)
			}
		}
	}
	if worst >= Changes {
		removes := worst == Destroys || names("rm shred unlink").has(c.program())
		a.steps[first].Files = append(a.steps[first].Files, a.affected(found, removes, c.in)...)
	}
	return false
}

// arePlain reports whether all that is in the folders can be read without reaching anything else.
func (a *analyzer) arePlain(folders []File) bool {
	plain := func(name string, entry fs.DirEntry) bool {
		a.walked++
		return a.walked <= maxWalk && (entry.IsDir() || entry.Type().IsRegular()) &&
			!splitsBadly(entry.Name()) && (a.Hides == nil || !a.Hides(name))
	}
	return !slices.ContainsFunc(folders, func(f File) bool { return f.Unknown || !a.System.EveryBelow(f.Path, plain) })
}

var strayPiece = regexp.MustCompile(`\s(-\S|\.|/|-?$)`)

// splitsBadly reports whether xargs, which splits at blanks, would make an option or a path elsewhere of a name.
func splitsBadly(name string) bool {
	return strayPiece.MatchString(unquoteInput.Replace(name))
}

var unquoteInput = strings.NewReplacer(`'`, "", `"`, "", `\`, "")

// connect notes what the xargs of "find ... | xargs ..." gets.
func (s script) connect(pipe *syntax.BinaryCmd, in dirs) {
	find, xargs := callOf(pipe.X, "find"), callOf(pipe.Y, "xargs")
	if find == nil || xargs == nil {
		return
	}
	_, found := parseFind(s.words(find.Args[1:], in))
	found.exact = found.exact && pipe.Op == syntax.Pipe && !slices.ContainsFunc(slices.Concat(pipe.X.Redirs, pipe.Y.Redirs), func(r *syntax.Redirect) bool {
		return r.Op != syntax.RdrOut || r.Word.Lit() != "/dev/null"
	})
	s.piped[xargs] = &found
}

func callOf(stmt *syntax.Stmt, program string) *syntax.CallExpr {
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Assigns) == 0 && len(call.Args) > 0 && call.Args[0].Lit() == program {
		return call
	}
	return nil
}
