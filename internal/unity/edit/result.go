package edit

import (
	"strings"

	"bytes"
	"path"
	"path/filepath"

	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/txn"
	"cc4u/internal/workspace"
)

// Result is a change that has been checked, but not written.
type Result struct {
	Changes   []diff.Change
	Warnings  []string
	Summaries []string   // one for each operation that had a query
	Lines     []CodeLine // that renames have left to the caller

	plan   *txn.Plan
	seen   *Seen
	placed map[string][]int64 // by file
}

func (b *batch) result(plan *txn.Plan, warnings []string) Result {
	r := Result{Warnings: warnings, Summaries: b.summaries, Lines: b.codeLines(plan.After), plan: plan, seen: b.options.Seen, placed: map[string][]int64{}}
	for _, file := range plan.Files {
		if changes, renamed := b.renames.changes[file.Path]; renamed && b.editors[file.Path] == nil && file.Old != nil {
			r.Changes = append(r.Changes, changes...)
			continue
		}
		r.Changes = append(r.Changes, b.changesOf(plan, file)...)
		r.Changes = append(r.Changes, b.changesToDefaults(plan, file)...)
		if ed := b.editors[file.Path]; ed != nil && file.After != nil {
			r.placed[file.Path] = ed.addresses.placed
		}
	}
	nameShaders(plan.After, r.Changes)
	return r
}

// changesOf lists a new asset's objects too, and leaves out the .meta file that comes with it.
func (b *batch) changesOf(plan *txn.Plan, file txn.File) []diff.Change {
	after := diff.Asset{Asset: file.After, Project: plan.After}
	if ed := b.editors[file.Path]; ed != nil {
		after.Given = ed.given
	}
	was := diff.Version{Path: file.Path, Data: file.Old, Project: plan.Before}
	now := diff.Version{Path: file.Path, Data: file.Data, Project: plan.After}
	switch isMeta := project.IsMeta(file.Path); {
	case isMeta && file.Old == nil:
		return nil
	case isMeta || file.After == nil:
		return diff.Files(was, now)
	case file.Before == nil:
		return append(diff.Files(was, now), diff.Contents(after)...)
	}
	return diff.Assets(diff.Asset{Asset: file.Before, Project: plan.Before}, after)
}

// Text lists the changes in about limit bytes, or all with 0. After an operation with a query, it sums that up and lists only some.
func (r Result) Text(limit int) string {
	const mostAfterSummary = 3000
	if len(r.Summaries) == 0 {
		text, _ := diff.Text(r.Changes, limit)
		return text
	}
	text, _ := diff.Text(r.Changes, mostAfterSummary)
	return strings.Join(r.Summaries, "\n") + "\n" + text
}

// Writes returns what Save would hand on, with each path confined to the workspace.
func (r Result) Writes(w *workspace.Workspace) (changes []workspace.Change, err error) {
	for _, file := range r.plan.Files {
		abs, err := w.ResolveWrite(r.plan.Before.Abs(file.Path))
		if err != nil {
			return nil, err
		}
		if file.From != "" {
			from, err := w.ResolveWrite(r.plan.Before.Abs(file.From))
			if err != nil {
				return nil, err
			}
			// Where letter case doesn't count, resolving gives the old spelling.
			abs = filepath.Join(filepath.Dir(abs), path.Base(file.Path))
			changes = append(changes, workspace.Change{Path: abs, From: from})
		}
		if file.From == "" || !bytes.Equal(file.Old, file.Data) {
			changes = append(changes, workspace.Change{Path: abs, Data: file.Data})
		}
	}
	return changes, nil
}

// Save hands the changed files to write, unless there are none, or someone has changed one meanwhile.
func (r Result) Save(w *workspace.Workspace, write func([]workspace.Change) error) error {
	changes, err := r.Writes(w)
	if err != nil || len(changes) == 0 {
		return err
	}
	if err := r.plan.RequireUnchanged(); err != nil {
		return err
	}
	if err := write(changes); err != nil || r.seen == nil {
		return err
	}
	for _, file := range r.plan.Files {
		for _, id := range r.placed[file.Path] { // the changes tell the caller their addresses
			if e := file.After.Element(id); e != nil && e.Owner != nil {
				r.seen.note(file.Path, elementsBelow(e))
			}
		}
	}
	return nil
}
