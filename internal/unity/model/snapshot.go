// Package model is a Unity project at one moment, with all that is derived from its files:
// parsed assets, types, and who uses what.
package model

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// Snapshot works each thing out when it is first asked for, and then keeps it. It never changes, and is safe
// for concurrent use. Callers must not change what it returns.
type Snapshot struct {
	*project.Snapshot

	parsed sync.Map // path -> *parsedFile
	loader *scene.Loader
	types  *schema.Set
	index  atomic.Pointer[Index] // nil until it is asked for
	tags   func() *TagManager

	literals atomic.Pointer[scriptLiterals] // nil until they are asked for
	pathRefs atomic.Pointer[filePathRefs]   // likewise

	resolver    *resolver
	buildScenes func() []BuildScene
}

// parsedFile is parsed once, however many ask at the same time.
type parsedFile struct {
	once sync.Once
	file *yaml.File
	err  error
}

// Scan lists a project as it is now.
func Scan(ctx context.Context, p *project.Project) (*Snapshot, error) {
	files, err := p.Scan(ctx)
	if err != nil {
		return nil, err
	}
	return New(files), nil
}

// None returns a snapshot of no files, for an asset that is in no project.
func None() *Snapshot { return New(project.None()) }

// New returns a snapshot that has read nothing yet.
func New(files *project.Snapshot) *Snapshot { return newSnapshot(files, schema.New(files)) }

func newSnapshot(files *project.Snapshot, types *schema.Set) *Snapshot {
	s := &Snapshot{Snapshot: files, types: types}
	s.loader, s.tags = scene.NewLoader(s), sync.OnceValue(s.readTagManager)
	s.resolver, s.buildScenes = newResolver(s), sync.OnceValue(s.readBuildScenes)
	return s
}

// With returns the project with these files replaced or added, or removed where the value is nil.
// The data must never change again.
//
// Unchanged assets and scripts stay parsed. Hierarchies are built again when they are asked for,
// since through its references an asset can depend on any file.
func (s *Snapshot) With(changes map[string][]byte) *Snapshot {
	changed := make(map[string]bool, len(changes))
	for path := range changes {
		changed[s.UnityPath(path)] = true
	}
	files := s.Snapshot.With(changes)
	next := newSnapshot(files, s.types.With(files, slices.Sorted(maps.Keys(changed))))
	if index := s.index.Load(); index != nil {
		next.index.Store(index.with(files, changes))
	}
	if literals := s.literals.Load(); literals != nil {
		next.literals.Store(literals.with(files, changes))
	}
	if refs := s.pathRefs.Load(); refs != nil {
		next.pathRefs.Store(refs.with(next, changes))
	}
	for path, parsed := range s.parsed.Range {
		if !changed[path.(string)] {
			next.parsed.Store(path, parsed)
		}
	}
	return next
}

// WithParsed is With for files that are parsed already, and go by their names. None is copied or parsed again.
func (s *Snapshot) WithParsed(files ...*yaml.File) *Snapshot {
	changes := make(map[string][]byte, len(files))
	for _, file := range files {
		changes[file.Name] = project.Bytes(file.Text)
	}
	next := s.With(changes)
	for _, file := range files {
		parsed := &parsedFile{}
		parsed.once.Do(func() { parsed.file = file })
		next.parsed.Store(s.UnityPath(file.Name), parsed)
	}
	return next
}

// Parse returns a text asset or a .meta file. What can't be parsed gives a *yaml.Error.
func (s *Snapshot) Parse(path string) (*yaml.File, error) {
	entry, ok := s.parsed.Load(path)
	if !ok {
		entry, _ = s.parsed.LoadOrStore(path, &parsedFile{})
	}
	parsed := entry.(*parsedFile)
	parsed.once.Do(func() { parsed.file, parsed.err = s.Snapshot.Parse(path) })
	return parsed.file, parsed.err
}

// IsParsed reports whether Parse would cost nothing.
func (s *Snapshot) IsParsed(path string) bool {
	_, ok := s.parsed.Load(path)
	return ok
}

// Load returns an asset with its prefabs expanded.
func (s *Snapshot) Load(path string) (*scene.Asset, error) { return s.loader.Load(path) }

// Build is Load for a file that need be none of the project's, such as a draft. The result is not kept.
func (s *Snapshot) Build(file *yaml.File) (*scene.Asset, error) { return s.loader.Build(file) }

// Types returns the engine's classes and the project's scripts.
func (s *Snapshot) Types() *schema.Set { return s.types }

// ChangedScripts returns the scripts that may differ from those of another snapshot of the project, sorted.
// If the two come from different scans, their types must be loaded.
func (s *Snapshot) ChangedScripts(old *Snapshot) []string {
	if paths, known := s.Differences(old.Snapshot); known {
		return slices.DeleteFunc(paths, func(path string) bool { return !project.IsScript(path) })
	}
	return s.types.Changes(old.types)
}

// TypeOf returns an element's class, or nil if it or its script is unknown.
func (s *Snapshot) TypeOf(e *scene.Element) *schema.Type {
	switch {
	case e.Class != scene.ClassMonoBehaviour:
		return s.types.Class(e.Class)
	case e.Doc == nil && e.Stripped != nil: // its prefab can't be read, but Unity repeats the script here
		return s.types.Script(e.Stripped.Body.Get("m_Script").Ref())
	}
	return s.types.Script(e.Script())
}
