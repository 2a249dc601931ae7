package task

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// graph is the whole board in memory.
type graph struct {
	tasks   map[ID]*record
	damaged map[ID]error
	lastID  ID // the highest ever given out

	stored  map[ID][]byte // each task as it was loaded, so that only changed ones are written
	counter ID            // what the counter file says
}

func newGraph() *graph {
	return &graph{tasks: map[ID]*record{}, damaged: map[ID]error{}, stored: map[ID][]byte{}}
}

func (g *graph) find(id ID) (*record, error) {
	if err := g.damaged[id]; err != nil {
		return nil, err
	}
	if r := g.tasks[id]; r != nil {
		return r, nil
	}
	return nil, fmt.Errorf("there is no task %s; %s", id, g.around(id))
}

// around names the few tasks whose ids are nearest to one.
func (g *graph) around(id ID) string {
	const most = 5
	ids := slices.Sorted(maps.Keys(g.tasks))
	at, _ := slices.BinarySearch(ids, id)
	first := max(min(at-most/2, len(ids)-most), 0)
	var tasks []string
	for _, other := range ids[first:min(first+most, len(ids))] {
		tasks = append(tasks, fmt.Sprintf("%s %.40q", other, g.tasks[other].Subject))
	}
	if len(tasks) == 0 {
		return "the board is empty"
	}
	return "the nearest are " + strings.Join(tasks, ", ")
}

// link makes one task wait for another.
func (g *graph) link(blocker, waiter ID) error {
	if _, err := g.find(blocker); err != nil {
		return err
	}
	r, err := g.find(waiter)
	switch {
	case err != nil:
		return err
	case blocker == waiter:
		return fmt.Errorf("task %s cannot wait for itself; name another", waiter)
	case g.waitsFor(blocker, waiter, map[ID]bool{}):
		return fmt.Errorf("that would make a cycle: %s already waits for %s; leave this dependency out", blocker, waiter)
	case !slices.Contains(r.BlockedBy, blocker):
		r.BlockedBy, r.Updated = append(r.BlockedBy, blocker), now()
	}
	return r.check()
}

// waitsFor follows dependencies any distance. It ends even on a cycle that a merge has made.
func (g *graph) waitsFor(waiter, blocker ID, seen map[ID]bool) bool {
	r := g.tasks[waiter]
	if r == nil || seen[waiter] {
		return false
	}
	seen[waiter] = true
	return slices.ContainsFunc(r.BlockedBy, func(next ID) bool { return next == blocker || g.waitsFor(next, blocker, seen) })
}

// settle drops dependencies on tasks that are completed or gone, and derives Blocks from what is left.
// It runs on loading too, so a change that was written only in part still reads as a consistent board.
func (g *graph) settle() (unblocked IDs) {
	for _, r := range g.tasks {
		r.Blocks = IDs{}
	}
	for _, id := range sortedIDs(g.tasks) {
		r := g.tasks[id]
		waited := len(r.BlockedBy) > 0
		slices.Sort(r.BlockedBy)
		r.BlockedBy = append(IDs{}, slices.DeleteFunc(slices.Compact(r.BlockedBy), g.finished)...)
		for _, blocker := range r.BlockedBy {
			if b := g.tasks[blocker]; b != nil {
				b.Blocks = append(b.Blocks, id)
			}
		}
		if waited && len(r.BlockedBy) == 0 && r.Status != Completed {
			unblocked = append(unblocked, id)
		}
	}
	return unblocked
}

// finished is false for a damaged task, which may well be open once it is mended.
func (g *graph) finished(id ID) bool {
	if r := g.tasks[id]; r != nil {
		return r.Status == Completed
	}
	return g.damaged[id] == nil
}

func sortedIDs[V any](m map[ID]V) IDs { return slices.Sorted(maps.Keys(m)) }
