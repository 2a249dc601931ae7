// Package guard tells what a change to a Unity project newly broke.
//
// A command leaves no trace of what it overwrote, so the guard remembers enough of the project to do
// without: the scripts, who uses which GUID, and what check finds. It renews only what a change touches.
package guard

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/watch"
	"cc4u/internal/workspace"
)

// Guard follows one project. It is for one goroutine at a time, and of no use after an error.
type Guard struct {
	folders  []string
	tree     *watch.Tree
	state    state
	findings findings
	suspects []suspect // those that were broken at the last look
}

// suspect is something that a change took away. Whether that breaks anything is asked again after every change.
type suspect interface {
	// breakage says what is broken and how to mend it, or "".
	breakage(now *view) string
}

// New reads the whole project, which takes about as long as a check.
func New(ctx context.Context, p *project.Project) (*Guard, error) {
	snapshot, err := p.Scan(ctx)
	if err != nil {
		return nil, err
	}
	g := &Guard{folders: ownFolders(snapshot), state: newState(snapshot)}
	g.tree = watch.NewTree(g.folders, project.Ignored) // first, so that what changes during the reading is read again
	if _, err := g.advance(ctx, nil, false); err != nil {
		return nil, err
	}
	return g, nil
}

// ownFolders adds the packages that are kept elsewhere to the folders of any project.
func ownFolders(snapshot *project.Snapshot) []string {
	root := snapshot.Project.Root
	folders := []string{filepath.Join(root, "Assets"), filepath.Join(root, "ProjectSettings"), filepath.Join(root, "Packages")}
	for _, top := range snapshot.TopFolders() {
		dir := snapshot.Abs(top)
		holds := func(outer string) bool {
			return dir == outer || strings.HasPrefix(dir, outer+string(filepath.Separator))
		}
		if !slices.ContainsFunc(folders, holds) && !holds(packageCache(snapshot.Project)) {
			folders = append(folders, dir)
		}
	}
	return folders
}

// Folders returns the absolute folders in which the guard sees changes.
func (g *Guard) Folders() []string { return g.folders }

// Accept takes what changed since the last look as someone else's work, and reports nothing of it.
func (g *Guard) Accept(ctx context.Context) error {
	_, err := g.advance(ctx, g.tree.Changes(), false)
	return err
}

// Step says what is known of the change to review.
type Step struct {
	Paths []string // the absolute files and folders that may have changed; none if any may have
	// Apply, if it is not nil, is used to put right the .meta files that the change neglected.
	Apply func(...workspace.Change) error
}

// Review reports what changed since the last look, and what that broke.
func (g *Guard) Review(ctx context.Context, step Step) (Report, error) {
	var report Report
	changes := g.tree.Changes(step.Paths...)
	for _, c := range changes {
		if !c.IsDir() {
			report.Changed = append(report.Changed, c.Path)
		}
	}
	if step.Apply != nil {
		repair := planRepair(g.state.snapshot, changes)
		report.Notes = repair.apply(step.Apply)
		if len(repair.changes) > 0 {
			changes = append(changes, g.tree.Changes(repair.paths()...)...)
		}
	}
	var err error
	report.Broken, err = g.advance(ctx, changes, true)
	return report, err
}

// Remaining returns what reviews have found broken, and was still so at the last look.
func (g *Guard) Remaining() Breakages {
	return append(judge(&g.suspects, newView(&g.state)), describeFindings(g.findings.blamed)...)
}

// HasRemaining is a cheap test of whether Remaining has anything to say.
func (g *Guard) HasRemaining() bool { return len(g.suspects)+len(g.findings.blamed) > 0 }

// Forgive takes what remains broken as the way the project is.
func (g *Guard) Forgive() {
	g.suspects = nil
	g.findings.forgive()
}

// advance brings the guard up to date and, if the changes are to blame, returns what they broke.
func (g *Guard) advance(ctx context.Context, changes []watch.Change, blame bool) (Breakages, error) {
	d, err := g.state.update(ctx, changes)
	if d == nil || err != nil {
		return nil, err
	}
	found, err := g.findings.update(ctx, &g.state, d)
	if err != nil {
		return nil, err
	}
	now := newView(&g.state)
	judge(&g.suspects, now)
	if !blame {
		return nil, nil
	}
	suspects := slices.Concat(suspectGUIDs(d, now), suspectScripts(d, now))
	broken := judge(&suspects, now)
	g.suspects = append(g.suspects, suspects...)

	found = slices.DeleteFunc(found, d.explains)
	g.findings.blame(found)
	return append(broken, describeFindings(found)...), nil
}

// judge drops the suspects that break nothing.
func judge(suspects *[]suspect, now *view) (broken Breakages) {
	*suspects = slices.DeleteFunc(*suspects, func(s suspect) bool {
		text := s.breakage(now)
		if text != "" {
			broken = append(broken, text)
		}
		return text == ""
	})
	return broken
}
