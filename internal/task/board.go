package task

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Board is a folder of tasks. Any number of goroutines and processes may use it at once.
type Board struct{ dir string }

// NewBoard takes <workspace>/.cc4u/tasks, and creates nothing until the first write.
func NewBoard(dir string) *Board { return &Board{dir} }

// Change is what to set on a task. Fields that are zero leave it as it is.
type Change struct {
	Subject      string  `json:"subject"`
	Description  *string `json:"description"`
	Status       Status  `json:"status"`
	Owner        *string `json:"owner"`
	AddBlockedBy IDs     `json:"addBlockedBy"`
	AddBlocks    IDs     `json:"addBlocks"`
}

// Result is a task after a change, and the tasks that the change left with nothing to wait for.
type Result struct {
	Task
	Unblocked IDs
}

// Create adds a task for a session.
func (b *Board) Create(ctx context.Context, session string, change Change) (Result, error) {
	return b.changeTask(ctx, func(g *graph) (*record, error) {
		switch {
		case len(g.tasks) >= maxTasks:
			return nil, fmt.Errorf("the board is full at %d tasks; delete some, or ask the user to run cc4u tasks clear", maxTasks)
		case g.lastID >= maxID:
			return nil, fmt.Errorf("the board has used its last id, %s; ask the user to check %s", g.lastID, b.dir)
		}
		g.lastID++
		r := &record{Format: format, Task: Task{ID: g.lastID, Status: Pending, Session: session, Created: now()}}
		g.tasks[r.ID] = r
		return r, g.apply(r, change)
	})
}

// Update makes all of a change, or refuses all of it.
func (b *Board) Update(ctx context.Context, id ID, change Change) (Result, error) {
	return b.changeTask(ctx, func(g *graph) (*record, error) {
		r, err := g.find(id)
		if err != nil {
			return nil, err
		}
		return r, g.apply(r, change)
	})
}

// Delete removes a task.
func (b *Board) Delete(ctx context.Context, id ID) (Result, error) {
	return b.changeTask(ctx, func(g *graph) (*record, error) {
		r, err := g.find(id)
		delete(g.tasks, id)
		return r, err
	})
}

// Clear removes the completed tasks, and says how many there were.
func (b *Board) Clear(ctx context.Context) (cleared int, err error) {
	err = b.change(ctx, func(g *graph) error {
		for id, r := range g.tasks {
			if r.Status == Completed {
				delete(g.tasks, id)
			}
		}
		cleared = len(g.stored) - len(g.tasks)
		return nil
	})
	return cleared, err
}

// Get returns one task.
func (b *Board) Get(ctx context.Context, id ID) (Task, error) {
	g, err := b.read(ctx)
	if err != nil {
		return Task{}, err
	}
	r, err := g.find(id)
	if err != nil {
		return Task{}, err
	}
	return r.Task, nil
}

// List returns the tasks of the sessions whose ID starts with session: all of them if it is empty.
func (b *Board) List(ctx context.Context, session string) (Listing, error) {
	g, err := b.read(ctx)
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{Tasks: []Task{}}
	for _, id := range sortedIDs(g.tasks) {
		if t := g.tasks[id].Task; strings.HasPrefix(t.Session, strings.ToLower(session)) {
			listing.Tasks = append(listing.Tasks, t)
		} else {
			listing.Others++
		}
	}
	for _, id := range sortedIDs(g.damaged) {
		listing.Damaged = append(listing.Damaged, g.damaged[id])
	}
	return listing, nil
}

func (b *Board) changeTask(ctx context.Context, edit func(*graph) (*record, error)) (result Result, err error) {
	err = b.change(ctx, func(g *graph) error {
		r, err := edit(g)
		if err == nil {
			result.Unblocked = slices.DeleteFunc(g.settle(), func(id ID) bool { return id == r.ID })
			result.Task = r.Task
		}
		return err
	})
	return result, err
}

func (g *graph) apply(r *record, c Change) error {
	r.Subject = cmp.Or(oneLine(c.Subject), r.Subject)
	r.Description = *cmp.Or(c.Description, &r.Description)
	r.Status = cmp.Or(c.Status, r.Status)
	r.Owner = oneLine(*cmp.Or(c.Owner, &r.Owner))
	r.Updated = now()
	for _, blocker := range c.AddBlockedBy {
		if err := g.link(blocker, r.ID); err != nil {
			return err
		}
	}
	for _, waiter := range c.AddBlocks {
		if err := g.link(r.ID, waiter); err != nil {
			return err
		}
	}
	return r.check()
}

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }
