// Package txn changes drafts of several files in memory, and checks them once. It writes nothing.
package txn

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Check refuses a plan whose result is not fit to be written.
type Check func(context.Context, *Plan) error

// Txn is a change of a project that is being put together. A draft sees the other files as the latest Snapshot has them.
type Txn struct {
	base, latest  *model.Snapshot
	check         Check
	defaults      patch.Defaults
	files         map[string]*File // all that have been opened or written
	replacedDraft bool             // some file's text is newer than its last draft

	// Since the latest snapshot:
	drafts  map[string]*patch.Draft
	written map[string][]byte
}

// New returns a transaction with no changes.
func New(snapshot *model.Snapshot, check Check) *Txn {
	return &Txn{
		base: snapshot, latest: snapshot, check: check, defaults: patch.DefaultsOf(snapshot.Snapshot),
		files: map[string]*File{}, drafts: map[string]*patch.Draft{}, written: map[string][]byte{},
	}
}

// Open returns the draft of a text asset that the latest snapshot has. It is the same at each call until the next snapshot.
func (t *Txn) Open(path string) (*patch.Draft, error) {
	if d, ok := t.drafts[path]; ok {
		return d, nil
	}
	if err := t.requireOwn(path); err != nil {
		return nil, err
	}
	asset, err := t.latest.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist%s", path, t.latest.Offer(path))
	} else if err != nil {
		return nil, err
	}
	if t.files[path] == nil {
		t.files[path] = &File{Path: path, Old: project.Bytes(asset.File.Text), Data: project.Bytes(asset.File.Text), Before: asset}
	} else if file := t.files[path]; file.Before == nil && file.Old != nil { // its text has been replaced
		file.Before, _ = t.base.Load(path)
	}
	t.drafts[path] = patch.Open(asset, t.defaults)
	return t.drafts[path], nil
}

func (t *Txn) requireOwn(path string) error {
	if entry, exists := t.latest.Entry(project.AssetOf(path)); exists && !entry.Own {
		return fmt.Errorf("%s is in the package cache, which Unity overwrites; embed the package first", path)
	}
	return nil
}

// Create makes a new file. The next snapshot has it.
func (t *Txn) Create(path string, data []byte) error {
	if _, err := t.latest.ReadFile(path); t.files[path] != nil || !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s already exists; choose another name", path)
	}
	t.files[path] = &File{Path: path}
	return t.Replace(path, data)
}

// Replace gives new content to a file of which no draft is open. The next snapshot has it.
func (t *Txn) Replace(path string, data []byte) error {
	if t.files[path] == nil {
		old, err := t.latest.ReadFile(path)
		if err = cmp.Or(t.requireOwn(path), err); err != nil {
			return err
		}
		t.files[path] = &File{Path: path, Old: append([]byte{}, old...)}
	}
	t.replacedDraft = t.replacedDraft || t.files[path].After != nil
	t.files[path].Data = append([]byte{}, data...)
	t.written[path] = t.files[path].Data
	return nil
}

// Move gives another path to a file that is no text asset.
func (t *Txn) Move(from, to string) error {
	for _, snapshot := range []*model.Snapshot{t.base, t.latest} {
		if _, err := snapshot.ReadFile(to); !errors.Is(err, fs.ErrNotExist) && !strings.EqualFold(from, to) {
			return fmt.Errorf("%s already exists; choose another name", to)
		}
	}
	if t.files[from] == nil {
		data, err := t.latest.ReadFile(from)
		if err = cmp.Or(err, t.Replace(from, data)); err != nil {
			return err
		}
	}
	file := t.files[from]
	if file.Path = to; file.Old != nil {
		file.From = cmp.Or(file.From, from)
	}
	delete(t.files, from)
	t.files[to], t.written[from], t.written[to] = file, nil, file.Data
	return nil
}

// Snapshot returns the project with all changes so far. It ends the open drafts.
func (t *Txn) Snapshot() (*model.Snapshot, error) {
	var rendered []*yaml.File
	for path, draft := range t.drafts {
		asset, err := draft.Render()
		if err != nil {
			return nil, err
		}
		file := t.files[path]
		if file.After = asset; asset.File.Text != project.Text(file.Data) {
			file.Data, rendered = project.Bytes(asset.File.Text), append(rendered, asset.File)
		}
	}
	if len(t.written) > 0 {
		t.latest = t.latest.With(t.written)
	}
	if len(rendered) > 0 {
		t.latest = t.latest.WithParsed(rendered...)
	}
	t.drafts, t.written = map[string]*patch.Draft{}, map[string][]byte{}
	return t.latest, nil
}

// Plan returns what differs from the first snapshot, and has that checked.
func (t *Txn) Plan(ctx context.Context) (*Plan, error) {
	after, err := t.Snapshot()
	if err != nil {
		return nil, err
	}
	plan := &Plan{Before: t.base, After: after}
	for _, path := range slices.Sorted(maps.Keys(t.files)) {
		if file := *t.files[path]; file.Old == nil || file.From != "" || !bytes.Equal(file.Old, file.Data) {
			plan.Files = append(plan.Files, file)
		}
	}
	if len(t.files) > 1 || t.replacedDraft { // a draft may have been built on prefabs that have changed since
		for i := range plan.Files {
			plan.Files[i].reload(plan)
		}
	}
	if len(plan.Files) == 0 {
		return plan, nil
	}
	return plan, t.check(ctx, plan)
}

// reload leaves nil where a version of the file is no text asset.
func (f *File) reload(plan *Plan) {
	load := func(snapshot *model.Snapshot) *scene.Asset {
		asset, _ := snapshot.Load(f.Path)
		return asset
	}
	if f.Before != nil {
		f.Before = load(plan.Before)
	}
	if f.After != nil {
		f.After = load(plan.After)
	}
}
