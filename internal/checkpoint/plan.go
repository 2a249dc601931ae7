package checkpoint

import (
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"cc4u/internal/workspace/journal"
)

// Plan is how to take back some turns, worked out without touching a file. Its lists are for display.
type Plan struct {
	Files     []string // that the turns changed
	Conflicts []string // changed since by someone else, whose work the plan destroys
	Lost      []string // moved, and since gone: there is no copy of them
	Dirs      []string // the added folders that the plan reaches into

	store   Store
	root    string
	actions []action
}

// action is a move if from is set, and otherwise leaves entry at path.
type action struct {
	path, from string
	entry      journal.Entry
	copy       string // holds a file's content
	ifEmpty    bool
	ifGone     string // a folder that must not be there
}

// Plan undoes the turns from first to last, in the workspace at root.
func (s Store) Plan(root string, first, last int) (*Plan, error) {
	p := &Plan{store: s, root: root}
	var steps []step
	for turn := first; turn <= last; turn++ {
		more, err := s.steps(turn)
		if err != nil {
			return nil, err
		}
		steps = append(steps, more...)
	}
	for _, step := range slices.Backward(steps) {
		undo := p.undoChange
		if step.From != "" {
			undo = p.undoMove
		}
		if err := undo(step); err != nil {
			return nil, err
		}
		p.Dirs = append(p.Dirs, step.Dirs...)
	}
	p.Conflicts = slices.DeleteFunc(p.Conflicts, p.endsAsItIs)
	for _, list := range []*[]string{&p.Conflicts, &p.Lost, &p.Dirs} {
		*list = slices.Compact(slices.Sorted(slices.Values(*list)))
	}
	p.Files = slices.DeleteFunc(filesOf(steps), func(file string) bool { return slices.Contains(p.Lost, file) })
	return p, nil
}

func (p *Plan) undoChange(s step) error {
	path := p.abs(s.Path)
	now, where, err := p.foresee(path)
	switch {
	case err != nil || now.Same(s.Before):
		return err
	case s.After.Kind == journal.Folder && now.Kind == journal.Folder: // what others have put in it stays
		p.removeFolder(path)
		return nil
	case !now.Same(s.After):
		p.conflict(where)
	}
	if now.Kind != journal.Absent && (now.Kind != journal.File || s.Before.Kind != journal.File) {
		p.actions = append(p.actions, action{path: path})
	}
	if s.Before.Kind != journal.Absent {
		p.actions = append(p.actions, action{path: path, entry: s.Before, copy: p.store.path(s.turn, s.Before.Hash)})
	}
	return nil
}

// removeFolder puts off the removal of the folder's .meta file, since a folder that stays must keep its GUID.
func (p *Plan) removeFolder(dir string) {
	p.actions = append(p.actions, action{path: dir, ifEmpty: true})
	for i, a := range slices.Backward(p.actions) {
		if a.path != dir+".meta" {
			continue
		}
		if a.from == "" && a.entry.Kind == journal.Absent {
			a.ifGone = dir
			p.actions = append(slices.Delete(p.actions, i, i+1), a)
		}
		return
	}
}

func (p *Plan) undoMove(s step) error {
	from, to := p.abs(s.From), p.abs(s.Path)
	moved, _, err := p.foreseeWith(journal.Peek, to)
	if err != nil {
		return err
	}
	inTheWay, where, err := p.foreseeWith(journal.Peek, from)
	switch {
	case err != nil:
		return err
	case moved.Kind == journal.Absent && inTheWay.Kind == journal.Absent:
		p.Lost = append(p.Lost, s.From)
		return nil
	case moved.Kind == journal.Absent: // it is back already
		return nil
	case inTheWay.Kind != journal.Absent && !strings.EqualFold(from, to): // else it may be the same file
		p.conflict(where)
		p.actions = append(p.actions, action{path: from})
	}
	p.actions = append(p.actions, action{path: from, from: to})
	return nil
}

// foresee returns what will be at path after the actions so far, and where that is now.
func (p *Plan) foresee(path string) (entry journal.Entry, where string, err error) {
	return p.foreseeWith(func(path string) (journal.Entry, error) { return journal.Inspect(path, io.Discard) }, path)
}

// foreseeWith spares a move the hash of what may be gigabytes.
func (p *Plan) foreseeWith(describe func(string) (journal.Entry, error), path string) (entry journal.Entry, where string, err error) {
	for _, a := range slices.Backward(p.actions) {
		rest, covered := cutFolder(path, a.path)
		_, movedAway := cutFolder(path, a.from)
		switch {
		case covered && a.from != "":
			path = a.from + rest
		case covered && rest == "":
			return a.entry, path, nil
		case covered && !a.ifEmpty, movedAway:
			return journal.Entry{}, path, nil
		}
	}
	entry, err = describe(path)
	return entry, path, err
}

// endsAsItIs finds a file that the user has put back themselves, so that nothing of theirs is lost.
func (p *Plan) endsAsItIs(file string) bool {
	now, nowErr := journal.Inspect(p.abs(file), io.Discard)
	then, _, thenErr := p.foresee(p.abs(file))
	return nowErr == nil && thenErr == nil && now.Kind == journal.File && now.Same(then)
}

func (p *Plan) conflict(path string) {
	if rel, err := filepath.Rel(p.root, path); err == nil && filepath.IsLocal(rel) {
		path = rel
	}
	p.Conflicts = append(p.Conflicts, filepath.ToSlash(path))
}

func (p *Plan) abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(p.root, path)
}

// cutFolder returns what follows dir in a path that is dir or below it.
func cutFolder(path, dir string) (rest string, ok bool) {
	if dir == "" || len(path) < len(dir) {
		return "", false
	}
	start, rest := path[:len(dir)], path[len(dir):]
	if rest != "" && rest[0] != filepath.Separator {
		return "", false
	}
	return rest, start == dir || runtime.GOOS != "linux" && strings.EqualFold(start, dir)
}
