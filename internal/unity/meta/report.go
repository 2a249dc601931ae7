package meta

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/filename"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/refs"
	"cc4u/internal/workspace"
)

// maxNames bounds a list of files in the text.
const maxNames = 10

// Report says what a plan did. Its paths are relative to the workspace.
type Report struct {
	Moved   []Moved  `json:"moved,omitempty"`
	Copied  []Moved  `json:"copied,omitempty"`
	Deleted []string `json:"deleted,omitempty"`
	Created []string `json:"created,omitempty"`
	Updated []string `json:"updated,omitempty"`
	// References are those that lead nowhere now, or would if the plan was refused.
	References []refs.Reference `json:"references,omitempty"`
	Notes      []string         `json:"notes,omitempty"`

	changes []workspace.Change
}

// Moved is a file or folder that has another path now, or a copy there.
type Moved struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// add takes a change that is yet to be made.
func (r *Report) add(w *workspace.Workspace, change workspace.Change) {
	r.changes = append(r.changes, change)
	switch name := w.Rel(change.Path); {
	case change.From != "":
		r.Moved = append(r.Moved, Moved{w.Rel(change.From), name})
	case change.Remove:
		r.Deleted = append(r.Deleted, name)
	case exists(change.Path), slices.ContainsFunc(r.Moved, func(m Moved) bool { return m.To == name }):
		r.Updated = append(r.Updated, name)
	default:
		r.Created = append(r.Created, name)
	}
}

// String is the report in a few lines.
func (r Report) String() string {
	var lines []string
	for i, m := range r.Moved {
		lines = addLine(lines, fmt.Sprintf("Moved %s to %s", m.From, m.To), i > 0 && isMetaOf(r.Moved[i-1].From, m.From))
	}
	if len(r.Copied) > 0 {
		lines = append(lines, fmt.Sprintf("Copied %s to %s", r.Copied[0].From, r.Copied[0].To))
	}
	for i, path := range r.Deleted {
		lines = addLine(lines, "Deleted "+path, i > 0 && isMetaOf(r.Deleted[i-1], path))
	}
	if len(r.Created) > 0 {
		lines = append(lines, "Created "+prose.Few(r.Created, maxNames))
	}
	if len(r.Updated) > 0 {
		lines = append(lines, "Updated "+prose.Few(r.Updated, maxNames))
	}
	var users []string
	for _, reference := range r.References {
		users = append(users, reference.File)
	}
	if len(users) > 0 {
		lines = append(lines, "References are now broken in "+prose.Few(slices.Compact(users), maxNames))
	}
	return strings.Join(append(lines, r.Notes...), "\n")
}

// addLine tells of a .meta file on its asset's line, which is the last.
func addLine(lines []string, line string, isMeta bool) []string {
	if !isMeta {
		return append(lines, line)
	}
	lines[len(lines)-1] += ", with its .meta file"
	return lines
}

func isMetaOf(asset, path string) bool { return filename.EqualFold(asset+project.MetaExt, path) }
