package scene

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// The limits are far above real projects. Prefabs that each place ten of the next would otherwise fill any memory.
const (
	MaxElements       = 5_000_000
	MaxPrefabNesting  = 64
	MaxHierarchyDepth = 1000
)

// Why an instance's source can't be read. A damaged source gives its error instead.
const (
	ProblemModel   = "model"
	ProblemUnknown = "not found"
	ProblemCycle   = "contains itself"
)

// Files is a project, at some moment.
type Files interface {
	PathOf(guid string) (string, bool)
	Parse(path string) (*yaml.File, error)
}

// Loader loads assets, and keeps each for the next that needs it. It is safe for concurrent use.
type Loader struct {
	files Files
	cache sync.Map // path -> *Asset
	unfit sync.Map // path -> error, or each reference into a binary terrain would read it again

	models sync.Map // path -> RootIDs
}

// NewLoader returns a loader that has read nothing.
func NewLoader(files Files) *Loader { return &Loader{files: files} }

// Load reads an asset of the project. A file that can't be parsed gives a *yaml.Error.
func (l *Loader) Load(path string) (*Asset, error) { return l.load(path, nil) }

// Build is Load for a file that is already parsed, and may be none of the project's. It is not kept.
func (l *Loader) Build(file *yaml.File) (*Asset, error) { return l.build(file, nil) }

// load lets two goroutines build the same asset: waiting for each other could deadlock on a cycle.
func (l *Loader) load(path string, loading []string) (*Asset, error) {
	if cached, ok := l.cache.Load(path); ok {
		return cached.(*Asset), nil
	}
	if err, ok := l.unfit.Load(path); ok {
		return nil, err.(error)
	}
	file, err := l.files.Parse(path)
	if err != nil {
		l.unfit.Store(path, err)
		return nil, err
	}
	asset, err := l.build(file, loading)
	if err != nil {
		return nil, err
	}
	cached, _ := l.cache.LoadOrStore(path, asset)
	return cached.(*Asset), nil
}

// source loads an instance's prefab. Only a limit is an error: any other problem makes the instance opaque.
func (l *Loader) source(in *Instance, loading []string) error {
	var known bool
	switch in.Path, known = l.files.PathOf(in.GUID); {
	case !known:
		in.Problem = ProblemUnknown
	case !project.IsPrefab(in.Path):
		in.Problem = ProblemModel
	case slices.Contains(loading, in.Path):
		in.Problem = ProblemCycle
	case len(loading) > MaxPrefabNesting:
		return tooLarge(loading[0], "prefabs nest deeper than the limit of %d", MaxPrefabNesting)
	default:
		source, err := l.load(in.Path, loading)
		problem, isParse := errors.AsType[*yaml.Error](err)
		switch {
		case isParse && problem.Problem == yaml.TooLarge:
			return err
		case err != nil:
			in.Problem = err.Error()
		case len(source.Roots) == 0:
			in.Problem = "has no objects"
		default:
			in.Source = source
		}
	}
	return nil
}

func tooLarge(path, format string, args ...any) error {
	return &yaml.Error{File: path, Problem: yaml.TooLarge, Cause: fmt.Sprintf(format, args...)}
}
