// Package edit changes a scene, a prefab or another text asset as the Editor would, touching no other byte.
// What it can't do safely it refuses: a refusal is far better than a damaged scene.
package edit

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Result is an edited asset that has been parsed and checked, but not written.
type Result struct {
	Before, After []byte
	Changes       []diff.Change

	current func() ([]byte, error)
}

// Save hands the new text to write, unless it is the old, or someone has changed the file meanwhile.
func (r Result) Save(write func([]byte) error) error {
	if bytes.Equal(r.Before, r.After) {
		return nil
	}
	if now, err := r.current(); err != nil || !bytes.Equal(now, r.Before) {
		return errors.New("the file changed while it was being edited, so nothing was written; try again")
	}
	return write(r.After)
}

// Apply does all the operations, in order, or none.
func Apply(ctx context.Context, snapshot *model.Snapshot, path string, ops []Op) (Result, error) {
	if len(ops) == 0 || len(ops) > MaxOps {
		return Result{}, fmt.Errorf("give from 1 to %d operations", MaxOps)
	}
	ed, err := open(ctx, snapshot, path)
	if err != nil {
		return Result{}, err
	}
	before := ed.asset
	for i, op := range ops {
		if err := ed.apply(op); err != nil {
			return Result{}, fmt.Errorf("nothing was changed: operation %d (%s): %w", i+1, op.Op, err)
		}
	}
	result := Result{
		Before: []byte(before.File.Text), After: []byte(ed.asset.File.Text), Changes: diff.Assets(before, ed.asset),
		current: func() ([]byte, error) { return snapshot.ReadFile(path) },
	}
	return result, ed.verify(before)
}

// editor is an asset part of the way through its operations. Every change replaces the asset,
// so an element must be looked up again by its ID after one.
type editor struct {
	ctx      context.Context
	snapshot *model.Snapshot
	scripts  *csharp.Index
	style    style
	ids      *rand.Rand // draws new fileIDs
	asset    *scene.Asset
	original *yaml.File // before the first operation
	// A shapeless value has no known form yet. An invented struct got its fields from the JSON alone.
	shapeless, invented map[*scene.Value]bool
	forced              bool  // the caller accepts what a removal breaks in other files
	err                 error // of a commit, which has no result of its own
}

func open(ctx context.Context, snapshot *model.Snapshot, path string) (*editor, error) {
	if entry, _ := snapshot.Entry(path); snapshot.Exists(path) && !entry.Own && !project.IsMeta(path) {
		return nil, fmt.Errorf("%s is in the package cache, which Unity overwrites; embed the package first", path)
	}
	ed := &editor{ctx: ctx, snapshot: snapshot, scripts: csharp.NewIndex(snapshot.Snapshot)}
	var err error
	if ed.asset, err = ed.snapshot.Load(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist%s", path, snapshot.Offer(path))
	} else if err != nil {
		return nil, err
	}
	ed.style, ed.original = styleOf(snapshot.Snapshot, ed.asset.File), ed.asset.File
	ed.ids = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	ed.shapeless, ed.invented = map[*scene.Value]bool{}, map[*scene.Value]bool{}
	return ed, nil
}

func (ed *editor) apply(op Op) error {
	kind, err := op.operation()
	if err != nil {
		return err
	}
	anchored := ed.usedAnchors()
	ed.forced = ed.forced || op.Force
	if err := kind.do(ed, op); err != nil {
		return err
	}
	ed.dropAnchors(anchored)
	return cmp.Or(ed.err, ed.ctx.Err())
}

// requireModern keeps structural changes out of files whose prefabs work by other rules.
func (ed *editor) requireModern() error {
	if strings.Contains(ed.asset.File.Text, "m_PrefabInternal:") {
		return errors.New("the file is in the format from before Unity 2018.3, in which only properties can be set; save it once in the Editor")
	}
	if ext := project.Ext(ed.asset.Path); ext != ".prefab" && ext != ".unity" {
		return errors.New("only a scene or a prefab has GameObjects")
	}
	return nil
}
