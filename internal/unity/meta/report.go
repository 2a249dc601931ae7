package meta

import (
	"fmt"
	"slices"
	"strings"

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
}

// Moved is a file or folder that has another path now, or a copy there.
type Moved struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// add takes a change that is yet to be made.
func (r *Report) add(w *workspace.Workspace, change workspace.Change) {
	switch name := w.Rel(change.Path); {
	case change.From != "":
		r.Moved = append(r.Moved, Moved{w.Rel(change.From), name})
	case change.Remove:
		r.Deleted = append(r.Deleted, name)
	case exists(change.Path), len(r.Moved) > 0 && r.Moved[0].To == name:
		r.Updated = append(r.Updated, name)
	default:
		r.Created = append(r.Created, name)
	}
}

// String is the report in a few lines.
func (r Report) String() string {
	var lines []string
	if len(r.Moved) > 0 {
		lines = append(lines, fmt.Sprintf("Moved %s to %s%s", r.Moved[0].From, r.Moved[0].To, withMeta(len(r.Moved))))
	}
	if len(r.Copied) > 0 {
		lines = append(lines, fmt.Sprintf("Copied %s to %s", r.Copied[0].From, r.Copied[0].To))
	}
	if len(r.Deleted) > 0 {
		lines = append(lines, "Deleted "+r.Deleted[0]+withMeta(len(r.Deleted)))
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

func withMeta(files int) string {
	if files > 1 {
		return ", with its .meta file"
	}
	return ""
}
