package project

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"cc4u/internal/unity/yaml"
)

// Skipped is a file that may refer to assets, but couldn't be searched.
type Skipped struct {
	Path   string
	Format yaml.Format // what it holds in place of a text asset, unless there is an Err
	Err    error
}

// EachText calls visit, from several goroutines, for each file of the project's own that can refer
// to an asset: text assets, assembly definitions, shader graphs, UXML and USS, and the .meta files
// that hold more than their own GUID (another, none, an animation event, a merge conflict).
// The data is visit's only until it returns, and must not be changed. The error is the context's.
func (s *Snapshot) EachText(ctx context.Context, visit func(path string, data []byte)) error {
	_, err := s.SearchTexts(ctx, visit)
	return err
}

// SearchTexts is EachText, and also returns what it had to leave out, by path.
func (s *Snapshot) SearchTexts(ctx context.Context, visit func(path string, data []byte)) ([]Skipped, error) {
	assets, metas := s.own.assets, s.own.metas
	var mu sync.Mutex
	var skipped []Skipped
	each(ctx, len(assets)+len(metas), func(i int, r *reader) {
		if i >= len(assets) {
			if m := &metas[i-len(assets)]; m.text != nil {
				visit(m.path, m.text)
			}
			return
		}
		path := assets[i].path
		if assets[i].isDir || !KindOf(path).mayReferToAssets() {
			return
		}
		switch data, format, err := s.readText(path, r); {
		case data != nil && err == nil:
			visit(path, data)
		case err != nil || KindOf(path).hidesReferences(format):
			mu.Lock()
			defer mu.Unlock()
			skipped = append(skipped, Skipped{path, format, cause(err)})
		}
	})
	slices.SortFunc(skipped, func(a, b Skipped) int { return cmp.Compare(a.Path, b.Path) })
	return skipped, ctx.Err()
}

// readText returns no data, and reads no further, if the file's head shows it to be of another kind.
func (s *Snapshot) readText(path string, r *reader) (data []byte, format yaml.Format, err error) {
	data, whole := s.changes[path]
	var f file
	if !whole {
		if f, err = openFile(s.Abs(path)); err != nil {
			return nil, format, err
		}
		defer f.Close()
		if data, whole, err = r.head(f); err != nil {
			return nil, format, err
		}
	}
	format = yaml.Sniff(data)
	if format != yaml.Asset && KindOf(path).Content != Description {
		return nil, format, nil
	}
	if !whole {
		data, err = r.rest(f)
	}
	return asUTF8(data), format, err
}

// EachScript is EachText for the C# files of the project's own.
func (s *Snapshot) EachScript(ctx context.Context, visit func(path string, data []byte)) error {
	var scripts []string
	for _, a := range s.own.assets {
		if !a.isDir && IsScript(a.path) {
			scripts = append(scripts, a.path)
		}
	}
	return s.EachOf(ctx, scripts, visit)
}

// EachOf is EachText for these files of the snapshot, whatever they hold. One that can't be read is left out.
func (s *Snapshot) EachOf(ctx context.Context, paths []string, visit func(path string, data []byte)) error {
	each(ctx, len(paths), func(i int, r *reader) {
		data, changed := s.changes[paths[i]]
		var err error
		if !changed {
			data, err = r.all(openFile, s.Abs(paths[i]))
		}
		if err == nil && data != nil {
			visit(paths[i], asUTF8(data))
		}
	})
	return ctx.Err()
}

// each calls do for the numbers below count, in parallel, until the context ends.
func each(ctx context.Context, count int, do func(i int, r *reader)) {
	var next atomic.Int64
	var group conc.WaitGroup
	for range workers() {
		group.Go(func() {
			var r reader
			for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i, &r)
			}
		})
	}
	group.Wait()
}
