// Package txn changes drafts of several files in memory, and renders and checks them once. It writes nothing.
package txn

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Check refuses a plan whose result is not fit to be written.
type Check func(context.Context, *Plan) error

// Txn is a change of a project that is being put together. Each draft sees the other files as the snapshot has them.
type Txn struct {
	snapshot *model.Snapshot
	check    Check
	defaults patch.Defaults
	drafts   map[string]draft
	added    map[string][]byte
}

type draft struct {
	*patch.Draft
	before *scene.Asset // nil for a new file
}

// New returns a transaction with no changes.
func New(snapshot *model.Snapshot, check Check) *Txn {
	return &Txn{snapshot, check, patch.DefaultsOf(snapshot.Snapshot), map[string]draft{}, map[string][]byte{}}
}

// Open returns the draft of a text asset, which is the same at each call.
func (t *Txn) Open(path string) (*patch.Draft, error) {
	if d, ok := t.drafts[path]; ok {
		return d.Draft, nil
	}
	if entry, _ := t.snapshot.Entry(path); t.snapshot.Exists(path) && !entry.Own && !project.IsMeta(path) {
		return nil, fmt.Errorf("%s is in the package cache, which Unity overwrites; embed the package first", path)
	}
	asset, err := t.snapshot.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist%s", path, t.snapshot.Offer(path))
	} else if err != nil {
		return nil, err
	}
	t.drafts[path] = draft{patch.Open(asset, t.defaults), asset}
	return t.drafts[path].Draft, nil
}

// Create returns the draft of a new text asset, which has no objects yet.
func (t *Txn) Create(path string) (*patch.Draft, error) {
	if err := t.requireFree(path); err != nil {
		return nil, err
	}
	file, err := yaml.Parse(path, patch.Header)
	if err != nil {
		return nil, err
	}
	asset, err := t.snapshot.Build(file)
	if err != nil {
		return nil, err
	}
	t.drafts[path] = draft{Draft: patch.Open(asset, t.defaults)}
	return t.drafts[path].Draft, nil
}

// Add makes a new file that is no text asset, such as a .meta file.
func (t *Txn) Add(path string, data []byte) error {
	if err := t.requireFree(path); err != nil {
		return err
	}
	t.added[path] = append([]byte{}, data...)
	return nil
}

func (t *Txn) requireFree(path string) error {
	_, drafted := t.drafts[path]
	_, err := t.snapshot.ReadFile(path)
	if drafted || t.added[path] != nil || !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s already exists; choose another name", path)
	}
	return nil
}

// Plan renders the drafts, and has the result checked if it differs from the snapshot.
func (t *Txn) Plan(ctx context.Context) (*Plan, error) {
	plan := &Plan{Before: t.snapshot, After: t.snapshot}
	var rendered []*yaml.File
	for _, path := range slices.Sorted(maps.Keys(t.drafts)) {
		d := t.drafts[path]
		after, err := d.Render()
		if err != nil {
			return nil, err
		}
		if d.before == nil || d.before.File.Text != after.File.Text {
			rendered = append(rendered, after.File)
			plan.Files = append(plan.Files, File{Path: path, Data: project.Bytes(after.File.Text), Before: d.before, After: after})
		}
	}
	for _, path := range slices.Sorted(maps.Keys(t.added)) {
		plan.Files = append(plan.Files, File{Path: path, Data: t.added[path]})
	}
	if len(plan.Files) == 0 {
		return plan, nil
	}
	if len(t.added) > 0 {
		plan.After = plan.After.With(t.added)
	}
	plan.After = plan.After.WithParsed(rendered...)
	if err := t.check(ctx, plan); err != nil {
		return nil, err
	}
	return plan, nil
}
