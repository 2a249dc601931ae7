package task

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// How much of a large board the model is shown.
const (
	maxListed     = 100
	maxUnfinished = 50
	maxDamaged    = 5
)

// Listing is some of the board, in numeric order.
type Listing struct {
	Tasks   []Task
	Others  int     // tasks of other sessions, left out
	Damaged []error // one for each file that cannot be used
}

// Counts is how many tasks have each status.
type Counts struct {
	Pending    int `json:"pending"`
	InProgress int `json:"in_progress"`
	Completed  int `json:"completed"`
}

// Counts covers the listed tasks.
func (l Listing) Counts() Counts {
	n := map[Status]int{}
	for _, t := range l.Tasks {
		n[t.Status]++
	}
	return Counts{n[Pending], n[InProgress], n[Completed]}
}

func (c Counts) String() string {
	return fmt.Sprintf("%d pending, %d in progress, %d completed", c.Pending, c.InProgress, c.Completed)
}

// String is the listing for the model. Of too long a one, completed tasks are the first to be left out.
func (l Listing) String() string {
	tasks := l.Tasks
	if len(tasks) > maxListed {
		tasks = slices.DeleteFunc(slices.Clone(tasks), func(t Task) bool { return t.Status == Completed })
	}
	lines := taskLines(tasks, maxListed, len(l.Tasks))
	lines = append(lines, l.Counts().String())
	if l.Others > 0 {
		lines = append(lines, fmt.Sprintf("Other sessions have %d more; list with all to see them.", l.Others))
	}
	for i, err := range l.Damaged {
		if i == maxDamaged {
			lines = append(lines, fmt.Sprintf("%d more files cannot be used.", len(l.Damaged)-i))
			break
		}
		lines = append(lines, fmt.Sprintf("Warning: %.500s", err))
	}
	return strings.Join(lines, "\n")
}

// Unfinished returns the open tasks for the model, the session's own first, or "" if there are none.
func (b *Board) Unfinished(session string) (string, error) {
	listing, err := b.List(context.Background(), "")
	var own, others []Task
	for _, t := range listing.Tasks {
		switch {
		case t.Status == Completed:
		case t.Session == session:
			own = append(own, t)
		default:
			others = append(others, t)
		}
	}
	lines := taskLines(own, maxUnfinished, len(own))
	if len(others) > 0 {
		lines = append(lines, "Of other sessions:")
		lines = append(lines, taskLines(others, max(0, maxUnfinished-len(own)), len(others))...)
	}
	return strings.Join(lines, "\n"), err
}

// taskLines shows at most limit tasks, and says how many of the total that leaves out.
func taskLines(tasks []Task, limit, total int) []string {
	var lines []string
	for _, t := range tasks[:min(limit, len(tasks))] {
		lines = append(lines, t.Line())
	}
	if hidden := total - len(lines); hidden > 0 {
		lines = append(lines, fmt.Sprintf("(%d not shown; each is a file in .cc4u/tasks, and get takes any id)", hidden))
	}
	return lines
}

// Line is the task in brief.
func (t Task) Line() string {
	line := fmt.Sprintf("%s [%s] %s", t.ID, t.Status, oneLine(t.Subject))
	if t.Owner != "" {
		line += " (owner: " + oneLine(t.Owner) + ")"
	}
	if len(t.BlockedBy) > 0 {
		line += " (blocked by " + t.BlockedBy.String() + ")"
	}
	if len(t.Blocks) > maxBlockers {
		line += fmt.Sprintf(" (blocks %d tasks)", len(t.Blocks))
	} else if len(t.Blocks) > 0 {
		line += " (blocks " + t.Blocks.String() + ")"
	}
	return line
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
