package check

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/yaml"
)

var conflicts = &Analyzer{
	Name: "conflicts",
	Doc:  "the markers of an unresolved merge",
	Run: func(p *Pass) {
		p.EachText(func(file *model.File) {
			if line := conflictLine(file); line > 0 {
				p.Report(Finding{Rule: MergeConflict, Severity: Error, File: file.Path, Line: line,
					Message: "the file has an unresolved merge conflict; resolve it and remove the markers"})
			}
		})
	},
}

// isSource is true of the files besides Unity's YAML in which a conflict's markers are sure to be a fault.
func isSource(path string) bool {
	return project.IsScript(path) || project.KindOf(path).Content == project.Description || slices.Contains(manifests, path)
}

// conflictLine returns the line of a conflict's first marker, or 0.
func conflictLine(file *model.File) int {
	var text string
	switch {
	case project.IsMeta(file.Path):
		text = textfile.String(file.Data)
	case isSource(file.Path):
		// One marker alone may be a comment's ornament.
		if bytes.Contains(file.Data, []byte("\n>>>>")) && bytes.Contains(file.Data, []byte("\n====")) {
			text = string(file.Data)
		}
	case file.IsYAML():
		if problem := parseProblem(file); problem != nil && problem.Problem == yaml.Conflicted {
			return problem.Line
		}
	}
	at := yaml.ConflictAt(text)
	if at < 0 || isSource(file.Path) && !strings.Contains(text[at:], "\n====") {
		return 0
	}
	return 1 + strings.Count(text[:at], "\n")
}

func parseProblem(file *model.File) *yaml.Error {
	_, err := file.Parse()
	problem, _ := errors.AsType[*yaml.Error](err)
	return problem
}

var damage = &Analyzer{
	Name: "damage",
	Doc:  "files that can't be read or parsed",
	Run: func(p *Pass) {
		reportScanProblems(p)
		p.EachText(func(file *model.File) { reportSyntax(p, file) })
		p.AtEnd(func(skipped []project.Skipped) { reportSkipped(p, skipped) })
	},
}

func reportScanProblems(p *Pass) {
	for _, problem := range p.Now.Problems() {
		path, cause, _ := strings.Cut(problem.Error(), ": ")
		if !p.scope.has(path) {
			continue
		}
		// A manifest is read again, to tell a merge conflict from other damage.
		if file, err := p.reader.Open(path); err != nil || conflictLine(file) == 0 {
			p.Report(Finding{Rule: DamagedFile, Severity: Warning, File: path, Message: "it can't be read: " + cause})
		}
	}
}

func reportSyntax(p *Pass, file *model.File) {
	if !p.isWorthParsing(file) {
		return
	}
	switch problem := parseProblem(file); {
	case problem == nil, problem.Problem == yaml.Conflicted:
	case problem.Problem == yaml.Damaged && !project.IsMeta(file.Path):
		p.Report(Finding{Rule: DamagedFile, Severity: Error, File: file.Path, Line: problem.Line, Message: problem.Cause})
	default:
		p.Report(Finding{Rule: DamagedFile, Severity: Warning, File: file.Path, Line: problem.Line, Message: "not checked: " + problem.Cause})
	}
}

func reportSkipped(p *Pass, skipped []project.Skipped) {
	var unread []project.Skipped
	for _, file := range skipped {
		switch {
		case file.Err != nil:
			p.Report(Finding{Rule: DamagedFile, Severity: Warning, File: file.Path, Message: "it can't be read: " + file.Err.Error()})
		case file.Format == yaml.UTF16:
			p.Report(Finding{Rule: DamagedFile, Severity: Error, File: file.Path, Message: "the file is " + file.Format.String()})
		case file.Format == yaml.Binary, file.Format == yaml.LFSPointer:
			unread = append(unread, file)
		default:
			p.Report(Finding{Rule: DamagedFile, Severity: Error, File: file.Path, Message: fmt.Sprintf(
				"the file %s, so Unity can't load it; restore it from version control, or delete it", whatIsWrong(file.Format))})
		}
	}
	if len(unread) > 0 {
		p.Report(Finding{Rule: Unchecked, Severity: Info, Message: fmt.Sprintf(
			"%s not checked, such as %s, which is %s", prose.Count(len(unread), "asset"), unread[0].Path, unread[0].Format)})
	}
}

func whatIsWrong(format yaml.Format) string {
	if format == yaml.Empty {
		return "is empty"
	}
	return "doesn't start with Unity's %YAML header"
}
