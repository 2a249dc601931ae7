package model

import (
	"sync"
	"sync/atomic"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Budget is how much text of prefabs a Reader holds before it lets go of them all.
type Budget int64

// The budgets.
const (
	FewPrefabs  Budget = 4 << 20  // for a pass that seldom expands a file
	ManyPrefabs Budget = 24 << 20 // for a search, which expands every file that has a use
)

// Reader is for one pass over many files, which the snapshot would all keep. It uses what the snapshot
// has parsed, adds nothing to that, and itself keeps only the latest prefabs. It is safe for concurrent use.
type Reader struct {
	snapshot *Snapshot
	budget   Budget
	prefabs  atomic.Pointer[prefabCache]
}

// prefabCache is a loader that counts what it has read.
type prefabCache struct {
	*Reader
	loader *scene.Loader
	size   atomic.Int64
}

// NewReader starts a pass.
func (s *Snapshot) NewReader(budget Budget) *Reader { return &Reader{snapshot: s, budget: budget} }

// PathOf is the snapshot's.
func (r *Reader) PathOf(guid string) (string, bool) { return r.snapshot.PathOf(guid) }

// Parse is the snapshot's, but keeps nothing.
func (r *Reader) Parse(path string) (*yaml.File, error) {
	if r.snapshot.IsParsed(path) {
		return r.snapshot.Parse(path)
	}
	return r.snapshot.Snapshot.Parse(path)
}

func (c *prefabCache) Parse(path string) (*yaml.File, error) {
	file, err := c.Reader.Parse(path)
	if err == nil {
		c.size.Add(int64(len(file.Text)))
	}
	return file, err
}

func (r *Reader) loader() *scene.Loader {
	cache := r.prefabs.Load()
	if cache == nil || cache.size.Load() > int64(r.budget) {
		cache = &prefabCache{Reader: r}
		cache.loader = scene.NewLoader(cache)
		r.prefabs.Store(cache)
	}
	return cache.loader
}

// File is a file that a pass has come to. It is parsed at most once, and is for one goroutine.
type File struct {
	Path string
	Data []byte

	reader   *Reader
	borrowed bool          // Data is in a buffer that the next file overwrites
	scratch  *yaml.Scratch // nil unless its nodes are too
	parsed   *yaml.File
	asset    *scene.Asset
	err      error
}

// Open reads a file. With an error, the File has no data.
func (r *Reader) Open(path string) (*File, error) {
	if r.snapshot.IsParsed(path) {
		if parsed, err := r.snapshot.Parse(path); err == nil {
			return &File{Path: path, Data: project.Bytes(parsed.Text), reader: r, parsed: parsed}, nil
		}
	}
	data, err := r.snapshot.ReadFile(path)
	return &File{Path: path, Data: data, reader: r}, err
}

// Visiting adapts visit to the snapshot's SearchTexts, EachScript and EachOf.
func (r *Reader) Visiting(visit func(*File)) func(path string, data []byte) {
	return func(path string, data []byte) { visit(&File{Path: path, Data: data, reader: r, borrowed: true}) }
}

// Glancing is Visiting for a visitor that keeps no node or element of a file, so that the next can be parsed into their memory.
func (r *Reader) Glancing(visit func(*File)) func(path string, data []byte) {
	scratches := sync.Pool{New: func() any { return new(yaml.Scratch) }}
	return r.Visiting(func(file *File) {
		file.scratch = scratches.Get().(*yaml.Scratch)
		defer scratches.Put(file.scratch)
		visit(file)
	})
}

// IsYAML reports whether the file is meant to be in Unity's format: a text asset or a .meta file.
func (f *File) IsYAML() bool { return project.IsMeta(f.Path) || yaml.Sniff(f.Data) == yaml.Asset }

// Parse returns the file's documents. Its error is a *yaml.Error.
func (f *File) Parse() (*yaml.File, error) {
	switch {
	case f.parsed != nil || f.err != nil:
	case f.reader.snapshot.IsParsed(f.Path):
		f.parsed, f.err = f.reader.snapshot.Parse(f.Path)
	case project.IsMeta(f.Path):
		f.parsed, f.err = yaml.ParseMeta(f.Path, textfile.String(f.Data))
	case f.scratch != nil:
		f.parsed, f.err = f.scratch.Parse(f.Path, string(f.Data))
	case f.borrowed:
		f.parsed, f.err = yaml.Parse(f.Path, string(f.Data))
	default:
		f.parsed, f.err = yaml.Parse(f.Path, project.Text(f.Data))
	}
	return f.parsed, f.err
}

// Asset returns a text asset with its prefabs expanded.
func (f *File) Asset() (*scene.Asset, error) {
	if f.parsed == nil && project.IsPrefab(f.Path) { // other files may place it, so let the loader keep it
		return f.reader.loader().Load(f.Path)
	}
	parsed, err := f.Parse()
	if err != nil {
		return nil, err
	}
	if f.asset == nil {
		f.asset, err = f.reader.loader().Build(parsed)
	}
	return f.asset, err
}
