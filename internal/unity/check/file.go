package check

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

func (c *checker) checkText(name string, data []byte) {
	switch {
	case project.IsMeta(name):
		c.checkMeta(name, textfile.String(data))
	case project.IsScript(name), project.KindOf(name).Content == project.Description, slices.Contains(manifests, name):
		if line := conflictLine(data); line > 0 {
			c.reportConflict(name, line)
		}
	case yaml.Sniff(data) == yaml.Asset:
		c.inspect(c.model.ParseData(name, data))
	}
}

// checkMeta asks no more than a GUID of a .meta file that refers to nothing: Unity is lenient with the rest.
func (c *checker) checkMeta(name, text string) {
	entry, hasAsset := c.snapshot.Entry(project.AssetOf(name))
	switch {
	case yaml.ConflictAt(text) >= 0:
		c.reportConflict(name, 1+strings.Count(text[:yaml.ConflictAt(text)], "\n"))
	case !hasAsset, yaml.Sniff(text) == yaml.LFSPointer:
	case entry.GUID == "" && !entry.Encoded:
		c.report(Finding{Rule: DamagedFile, Severity: Error, File: name,
			Message: `it has no line "guid:" with 32 hexadecimal digits; restore the file, or references to its asset break`})
	case strings.Contains(text, ", guid:"):
		c.inspect(yaml.ParseMeta(name, text))
	}
}

// conflictLine returns the line of a conflict in source text, or 0. One marker alone may be a comment's ornament.
func conflictLine(data []byte) int {
	if !bytes.Contains(data, []byte("\n>>>>")) {
		return 0
	}
	text := string(data)
	at := yaml.ConflictAt(text)
	if at < 0 || !strings.Contains(text[at:], "\n====") {
		return 0
	}
	return 1 + strings.Count(text[:at], "\n")
}

func (c *checker) reportConflict(name string, line int) {
	c.report(Finding{Rule: MergeConflict, Severity: Error, File: name, Line: line,
		Message: "the file has an unresolved merge conflict; resolve it and remove the markers"})
}

func (c *checker) inspect(file *yaml.File, err error) {
	switch problem, failed := errors.AsType[*yaml.Error](err); {
	case !failed:
		(&inspection{checker: c, file: file, isNovel: c.past.novelty(file.Name), seen: map[faultKey]int{}}).run()
	case problem.Problem == yaml.Conflicted:
		c.reportConflict(problem.File, problem.Line)
	case problem.Problem == yaml.Damaged && !project.IsMeta(problem.File):
		c.report(Finding{Rule: DamagedFile, Severity: Error, File: problem.File, Line: problem.Line, Message: problem.Cause})
	default:
		c.report(Finding{Rule: DamagedFile, Severity: Warning, File: problem.File, Line: problem.Line, Message: "not checked: " + problem.Cause})
	}
}
