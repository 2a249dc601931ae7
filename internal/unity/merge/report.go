package merge

import (
	"cmp"
	"fmt"
	"strings"

	"cc4u/internal/unity/prose"
)

// ReversalNote warns of git's reversal of the sides.
const ReversalNote = "Git has the sides reversed here: ours is what you rebase or pop a stash onto, and theirs is your own work."

// Report is the JSON of a merge.
type Report struct {
	Conflicts []Conflict `json:"conflicts"`         // the open ones
	Settled   []Conflict `json:"settled,omitempty"` // by a choice
	Merged    []string   `json:"merged,omitempty"`
	Refused   []string   `json:"refused,omitempty"` // the reasons, each with its file
	Others    []string   `json:"others,omitempty"`

	Reversed bool `json:"reversed,omitempty"` // theirs is the user's own work
	Staged   bool `json:"staged,omitempty"`   // git has been told of the merged files
}

// Add tells of one file.
func (r *Report) Add(path string, result Result) {
	open := result.Open()
	if r.Conflicts = append(r.Conflicts, open...); len(open) == 0 {
		r.Merged, r.Settled = append(r.Merged, path), append(r.Settled, result.Conflicts...)
	}
}

// Report sums a resolution up.
func (r *Resolution) Report() Report {
	report := Report{Conflicts: []Conflict{}, Others: r.Others, Reversed: r.Reversed, Staged: r.saved}
	for _, p := range r.Files {
		switch {
		case p.Refusal != "":
			report.Refused = append(report.Refused, p.Refusal)
		case !p.IsResolved(): // picks count only once a file has them all, so it must list them all
			report.Conflicts = append(report.Conflicts, p.Result.Conflicts...)
		default:
			report.Add(p.Path, p.Result)
		}
	}
	return report
}

// IsDone reports whether every Unity asset is merged.
func (r Report) IsDone() bool { return len(r.Conflicts)+len(r.Refused) == 0 }

// Line describes a conflict, with what it takes.
func (c Conflict) Line() string {
	line, choices := c.ID+" "+c.Message, cmp.Or(c.effects, joinChoices(c.Choices))
	switch {
	case c.Chosen != Undecided:
		return line + " [picked " + string(c.Chosen) + "]"
	case c.Suggestion != Undecided:
		return fmt.Sprintf("%s [%s; suggested: %s, since %s]", line, choices, c.Suggestion, c.Reason)
	}
	return fmt.Sprintf("%s [%s]", line, choices)
}

// Text lists the conflicts by file, in about limit bytes. howToPick ends it if there are any.
func (r Report) Text(limit int, howToPick string) string {
	const mostNames = 20
	var out strings.Builder
	if len(r.Merged) > 0 {
		fmt.Fprintf(&out, "Merged %s", prose.Few(r.Merged, mostNames))
		if len(r.Settled) > 0 {
			fmt.Fprintf(&out, ", with %s", prose.Count(len(r.Settled), "pick"))
		}
		out.WriteString(".\n")
	}
	for i := 0; i < len(r.Settled) && out.Len() < limit/2; i++ {
		fmt.Fprintf(&out, "  %s\n", r.Settled[i].Line())
	}
	if r.Staged && len(r.Merged) > 0 {
		out.WriteString("Both sides' other changes are kept. The result is staged in git, and not committed.\n")
	}
	for _, refusal := range prose.Abridge(r.Refused, mostNames) {
		fmt.Fprintf(&out, "Not merged: %s\n", refusal)
	}
	for i, c := range r.Conflicts {
		if out.Len() > limit {
			fmt.Fprintf(&out, "… and %s more\n", prose.Count(len(r.Conflicts)-i, "conflict"))
			break
		}
		if i == 0 || r.Conflicts[i-1].File != c.File {
			fmt.Fprintf(&out, "%s is unmerged. It has both sides' other changes, and our side of these:\n", c.File)
		}
		fmt.Fprintf(&out, "  %s\n", c.Line())
	}
	if len(r.Conflicts) > 0 && r.Reversed {
		out.WriteString(ReversalNote + "\n")
	}
	if len(r.Conflicts) > 0 {
		out.WriteString(howToPick + "\n")
	}
	if len(r.Others) > 0 {
		fmt.Fprintf(&out, "Also unmerged, and no Unity assets: %s\n", prose.Few(r.Others, mostNames))
	}
	if out.Len() == 0 {
		return "Nothing is unmerged.\n"
	}
	return out.String()
}
