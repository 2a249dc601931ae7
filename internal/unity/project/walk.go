package project

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc"
)

// listing is what a walk finds, in no order.
type listing struct {
	assets   []asset
	metas    []meta
	problems []error
}

type asset struct {
	path  string
	isDir bool
}

func merge(parts ...listing) listing {
	var assets [][]asset
	var metas [][]meta
	var problems []error
	for _, part := range parts {
		assets, metas, problems = append(assets, part.assets), append(metas, part.metas), append(problems, part.problems...)
	}
	return listing{slices.Concat(assets...), slices.Concat(metas...), problems}
}

// walker lists folders in parallel, and reads each .meta file while its folder is open.
type walker struct {
	readers chan *reader // one for each folder that may be open
	pending conc.WaitGroup

	mu    sync.Mutex
	parts []listing
	links []mount // to folders, not yet followed
}

func walk(ctx context.Context, mounts ...mount) listing {
	w := walker{readers: make(chan *reader, workers())}
	for range cap(w.readers) {
		w.readers <- new(reader)
	}
	var entered []fs.FileInfo
	for _, m := range mounts {
		if info, err := os.Stat(m.dir); err == nil {
			entered = append(entered, info)
		}
	}
	// Links wait for the next round, so that of two to the same folder the same one always wins.
	for len(mounts) > 0 {
		for _, m := range mounts {
			w.pending.Go(func() { w.descend(ctx, m) })
		}
		w.pending.Wait()
		mounts, entered = unvisited(w.links, entered)
		w.links = nil
	}
	return merge(w.parts...)
}

// workers is bounded because more only contend in the kernel, and each holds a buffer.
func workers() int { return min(runtime.GOMAXPROCS(0), 12) }

// unvisited drops the links that lead to a folder already entered, or to one above themselves.
func unvisited(links []mount, entered []fs.FileInfo) ([]mount, []fs.FileInfo) {
	slices.SortFunc(links, func(a, b mount) int { return strings.Compare(a.path, b.path) })
	var fresh []mount
	for _, link := range links {
		target, err := os.Stat(link.dir)
		isTarget := func(info fs.FileInfo) bool { return os.SameFile(info, target) }
		if err == nil && !slices.ContainsFunc(entered, isTarget) && !slices.ContainsFunc(ancestors(link.dir), isTarget) {
			fresh, entered = append(fresh, link), append(entered, target)
		}
	}
	return fresh, entered
}

func ancestors(name string) (infos []fs.FileInfo) {
	for ; name != filepath.Dir(name); name = filepath.Dir(name) {
		if info, err := os.Stat(filepath.Dir(name)); err == nil {
			infos = append(infos, info)
		}
	}
	return infos
}

// descend hands a subfolder to a new goroutine only while a reader is idle.
func (w *walker) descend(ctx context.Context, top mount) {
	r := <-w.readers
	defer func() { w.readers <- r }()
	for stack := []mount{top}; len(stack) > 0 && ctx.Err() == nil; {
		last := len(stack) - 1
		stack = append(stack[:last], w.list(stack[last], r)...)
		for idle := len(w.readers); idle > 0 && len(stack) > 1; idle-- {
			largest := stack[0] // the nearest to the top, so probably
			stack = stack[1:]
			w.pending.Go(func() { w.descend(ctx, largest) })
		}
	}
}

// list records one folder, and returns its subfolders.
func (w *walker) list(m mount, r *reader) (subfolders []mount) {
	var found listing
	var links []mount
	defer func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.parts, w.links = append(w.parts, found), append(w.links, links...)
	}()
	dir, err := openFolder(m.dir)
	if err != nil {
		found.fail(m.path, err)
		return nil
	}
	defer dir.Close()
	children, err := dir.ReadDir(-1)
	found.fail(m.path, err)
	found.assets, found.metas = make([]asset, 0, len(children)/2), make([]meta, 0, len(children)/2)
	for _, child := range children {
		name, kind := child.Name(), child.Type()
		if Ignored(name) {
			continue
		}
		path := m.path + "/" + name
		isLink := kind&(fs.ModeSymlink|fs.ModeIrregular) != 0 // a junction is irregular
		if isLink {
			info, err := os.Stat(filepath.Join(m.dir, name))
			if err != nil {
				found.fail(path, err)
				continue
			}
			kind = info.Mode().Type() &^ fs.ModeIrregular
		}
		switch {
		case kind.IsDir():
			found.assets = append(found.assets, asset{path, true})
			if inner := (mount{path: path, dir: m.dir + string(filepath.Separator) + name}); isLink {
				links = append(links, inner)
			} else {
				subfolders = append(subfolders, inner)
			}
		case !kind.IsRegular():
		case IsMeta(name):
			data, err := r.all(dir.open, name)
			found.fail(path, err)
			found.metas = append(found.metas, readMeta(path, data))
		default:
			found.assets = append(found.assets, asset{path, false})
		}
	}
	return subfolders
}

func (l *listing) fail(path string, err error) {
	if err != nil {
		l.problems = append(l.problems, fmt.Errorf("%s: %w", path, cause(err)))
	}
}
