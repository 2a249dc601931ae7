// Package watch finds the files that changed between two looks. It asks the file system each time:
// notifications arrive late, overflow, and need a handle for every folder.
package watch

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sourcegraph/conc"
)

// Change is a file or folder that came, went or changed. The stamp of what isn't there is nil.
type Change struct {
	Path     string // absolute
	Old, New *Stamp
}

// IsDir reports whether the change is to a folder.
func (c Change) IsDir() bool { return (c.Old == nil || c.Old.IsDir) && (c.New == nil || c.New.IsDir) }

// Tree follows everything below some folders, but no link. It is for one goroutine at a time.
type Tree struct {
	roots []*node
	skip  func(name string) bool
}

// node is a file or folder as it was last seen. A root's name is its path.
type node struct {
	name     string
	stamp    Stamp
	children []*node // by name
}

// NewTree takes the first look. Skip names the files and folders to leave out.
func NewTree(roots []string, skip func(name string) bool) *Tree {
	t := &Tree{skip: skip}
	for _, root := range roots {
		t.roots = append(t.roots, &node{name: root, stamp: Stamp{IsDir: true}})
	}
	t.Changes()
	return t
}

// Changes returns what changed since it was last looked at, by path. Given paths, it looks
// only below those, and at the other entries of the folders that lead to them.
func (t *Tree) Changes(only ...string) []Change {
	l := look{skip: t.skip, only: only, started: time.Now(), slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
	for _, root := range t.roots {
		l.enter(root.name, root)
	}
	l.pending.Wait()
	sortByPath(l.changes)
	return l.changes
}

func sortByPath(changes []Change) {
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
}

// look is one walk. Each folder's node is updated by one goroutine.
type look struct {
	skip    func(string) bool
	only    []string
	started time.Time
	slots   chan struct{}
	pending conc.WaitGroup

	mu      sync.Mutex
	changes []Change
}

// enter never waits for a slot: the goroutines that hold them may need one too.
func (l *look) enter(dir string, n *node) {
	if len(l.only) > 0 && !slices.ContainsFunc(l.only, func(path string) bool { return within(dir, path) || within(path, dir) }) {
		return
	}
	select {
	case l.slots <- struct{}{}:
		l.pending.Go(func() {
			l.update(dir, n)
			<-l.slots
		})
	default:
		l.update(dir, n)
	}
}

// within ignores letter case, since to look at too much does no harm.
func within(dir, path string) bool {
	dir = strings.TrimSuffix(dir, string(filepath.Separator)) // a drive's root ends in one
	return len(path) >= len(dir) && strings.EqualFold(path[:len(dir)], dir) && (len(path) == len(dir) || os.IsPathSeparator(path[len(dir)]))
}

func (l *look) update(dir string, n *node) {
	entries, err := list(dir)
	if err != nil && !os.IsNotExist(err) {
		return // a folder that can't be read has not lost its files
	}
	entries = slices.DeleteFunc(entries, func(e entry) bool { return l.skip(e.name) })
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	old := n.children
	n.children = make([]*node, len(entries))
	for i, e := range entries {
		for ; len(old) > 0 && (old[0].name < e.name || old[0].name == e.name && old[0].stamp.IsDir != e.stamp.IsDir); old = old[1:] {
			l.remove(dir, old[0])
		}
		var known *node
		if len(old) > 0 && old[0].name == e.name {
			known, old = old[0], old[1:]
		}
		n.children[i] = l.compare(dir, known, e)
	}
	for _, gone := range old {
		l.remove(dir, gone)
	}
	for _, child := range n.children {
		if child.stamp.IsDir {
			l.enter(filepath.Join(dir, child.name), child)
		}
	}
}

// compare returns the entry's node, which is a new one if none is known.
func (l *look) compare(dir string, known *node, e entry) *node {
	path := func() string { return filepath.Join(dir, e.name) }
	if known == nil {
		e.stamp.follow(Stamp{}, l.started, path)
		l.add(Change{Path: path(), New: new(e.stamp)})
		return &node{name: e.name, stamp: e.stamp}
	}
	if e.stamp.follow(known.stamp, l.started, path) {
		l.add(Change{Path: path(), Old: new(known.stamp), New: new(e.stamp)})
	}
	known.stamp = e.stamp
	return known
}

func (l *look) remove(dir string, n *node) {
	path := filepath.Join(dir, n.name)
	l.add(Change{Path: path, Old: &n.stamp})
	for _, child := range n.children {
		l.remove(path, child)
	}
}

func (l *look) add(c Change) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.changes = append(l.changes, c)
}

// entry is a regular file or a folder.
type entry struct {
	name  string
	stamp Stamp
}
