// Package check finds what is broken in a Unity project, with the Editor closed.
//
// It reports as an error only what it can know. On a fresh clone the packages are not on disk,
// so a GUID that nothing has is merely unresolved.
package check

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/revision"
	"cc4u/internal/unity/yaml"
)

// Request is a check as a person or a model asks for it.
type Request struct {
	Paths []string // files and folders, as typed; none for all
	Dir   string   // the absolute folder from which they are tried first; may be empty
	Since string   // a git revision, to leave out what was broken then
}

// Run checks that the request makes sense, and answers it.
func Run(ctx context.Context, now *model.Snapshot, request Request) ([]Finding, error) {
	var before *model.Snapshot
	if request.Since != "" {
		changes, err := revision.Changes(ctx, now.Project, request.Since)
		if err != nil {
			return nil, err
		}
		before = now.With(changes)
	}
	paths, err := spell(now.Snapshot, request.Dir, request.Paths)
	if err != nil {
		return nil, err
	}
	if before != nil {
		return Since(ctx, now, before, paths...)
	}
	return Files(ctx, now, paths...)
}

// Files checks those files and folders, or with none the whole project. A path that is gone has no findings.
// The findings are sorted by severity and place, and the error is the context's.
func Files(ctx context.Context, snapshot *model.Snapshot, paths ...string) ([]Finding, error) {
	return newChecker(snapshot, paths).run(ctx)
}

// Since is Files without what was already broken before. Knowing the past, it also finds more:
// references to what the project has lost, and new references to GUIDs that it never had.
func Since(ctx context.Context, now, before *model.Snapshot, paths ...string) ([]Finding, error) {
	c := newChecker(now, paths)
	c.past = newHistory(ctx, now.Snapshot, before.Snapshot)
	findings, err := c.run(ctx)
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Severity == Info })
	if err != nil || len(findings) == 0 {
		return findings, err
	}
	old, err := Files(ctx, before, c.past.formerFiles(findings)...)
	return Subtract(findings, old), err
}

// checker is one run over one snapshot.
type checker struct {
	snapshot *project.Snapshot
	model    *model.Snapshot
	scope    scope
	past     *history // nil if it is unknown
	blind    string   // why a GUID that is not found may exist all the same; empty if it can't
	orphans  map[string]string
	outlines outlines
	loaders  loaders

	mu         sync.Mutex
	findings   []Finding
	unresolved map[string]bool // GUIDs
}

func newChecker(m *model.Snapshot, paths []string) *checker {
	snapshot := m.Snapshot
	return &checker{
		model: m, snapshot: snapshot, scope: newScope(paths), blind: blindness(snapshot), orphans: orphansByGUID(snapshot),
		outlines: outlines{files: snapshot}, loaders: loaders{files: snapshot},
		findings: []Finding{}, unresolved: map[string]bool{},
	}
}

func blindness(snapshot *project.Snapshot) string {
	switch missing := len(snapshot.MissingPackages()); {
	case snapshot.HasEncodedGUIDs():
		return "the .meta files have Tuanjie's encoded GUIDs, which can't be matched with references"
	case missing > 0:
		return fmt.Sprintf("they may be in packages that are not on disk (%d); open the project in Unity once to fetch those", missing)
	case len(snapshot.Problems()) > 0:
		return "part of the project can't be read"
	}
	return ""
}

func (c *checker) run(ctx context.Context) ([]Finding, error) {
	c.checkIndex()
	skipped, err := c.scope.eachText(ctx, c.snapshot, c.checkText)
	if err != nil {
		return nil, err
	}
	c.reportSkipped(skipped)
	if len(c.unresolved) > 0 {
		c.report(Finding{Rule: Unresolved, Severity: Info, Message: prose.Count(len(c.unresolved), "GUID") + " unresolved: " + c.blind})
	}
	sortFindings(c.findings)
	return c.findings, nil
}

func (c *checker) report(f Finding) {
	f.asset = identify(c.snapshot, f.File)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.findings = append(c.findings, f)
}

func (c *checker) leaveUnresolved(guid string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.unresolved[guid] {
		c.unresolved[strings.Clone(guid)] = true // a slice would keep its whole file alive
	}
}

func (c *checker) reportSkipped(skipped []project.Skipped) {
	var unread []project.Skipped
	for _, file := range skipped {
		switch {
		case file.Err != nil:
			c.report(Finding{Rule: DamagedFile, Severity: Warning, File: file.Path, Message: "it can't be read: " + file.Err.Error()})
		case file.Format == yaml.UTF16:
			c.report(Finding{Rule: DamagedFile, Severity: Error, File: file.Path, Message: "the file is " + file.Format.String()})
		default:
			unread = append(unread, file)
		}
	}
	if len(unread) > 0 {
		c.report(Finding{Rule: Unchecked, Severity: Info, Message: fmt.Sprintf(
			"%s not checked, such as %s, which is %s", prose.Count(len(unread), "asset"), unread[0].Path, unread[0].Format)})
	}
}
