// Package edit changes a scene, a prefab or another text asset as the Editor would, touching no other byte.
// What it can't do safely it refuses: a refusal is far better than a damaged scene.
package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/txn"
	"cc4u/internal/unity/yaml"
)

// Options say what to do about an address that may not mean what its writer thought.
type Options struct {
	// RefuseShifted refuses an address whose meaning an earlier operation has changed. Without it that is a warning.
	RefuseShifted bool
	// Seen, if set, refuses an address whose meaning has changed since the caller was shown it. Save keeps it up to date.
	Seen *Seen
}

// Result is an edited asset that has been checked, but not written.
type Result struct {
	Changes  []diff.Change
	Warnings []string

	plan   *txn.Plan
	seen   *Seen
	placed []int64
}

// Save hands the new text to write, unless it is the old, or someone has changed the file meanwhile.
func (r Result) Save(write func([]byte) error) error {
	if len(r.plan.Files) == 0 {
		return nil
	}
	if err := r.plan.RequireUnchanged(); err != nil {
		return err
	}
	file := r.plan.Files[0]
	if err := write(file.Data); err != nil {
		return err
	}
	for _, id := range r.placed { // the changes tell the caller their addresses
		if e := file.After.Element(id); e != nil && r.seen != nil {
			r.seen.note(file.Path, elementsBelow(e))
		}
	}
	return nil
}

// Apply does all the operations, in order, or none.
func Apply(ctx context.Context, snapshot *model.Snapshot, path string, ops []Op, options Options) (Result, error) {
	if len(ops) == 0 || len(ops) > MaxOps {
		return Result{}, fmt.Errorf("give from 1 to %d operations", MaxOps)
	}
	ed, err := open(ctx, snapshot, path)
	if err != nil {
		return Result{}, err
	}
	ed.options = options
	result := Result{seen: options.Seen}
	for i, op := range ops {
		if err := ed.apply(op); err != nil {
			return Result{}, fmt.Errorf("nothing was changed: operation %d (%s): %w", i+1, op.Op, err)
		}
		for _, warning := range slices.Concat(ed.addresses.shifted, ed.warnings) {
			result.Warnings = append(result.Warnings, fmt.Sprintf("operation %d (%s): %s", i+1, op.Op, warning))
		}
	}
	ed.warnings = nil
	if err := ed.requireRotations(); err != nil {
		return Result{}, err
	}
	result.Warnings = append(result.Warnings, ed.warnings...)
	if result.plan, err = ed.txn.Plan(ctx); err != nil {
		return Result{}, err
	}
	for _, file := range result.plan.Files {
		result.Changes = append(result.Changes, diff.Assets(diff.Asset{Asset: file.Before, Project: snapshot}, diff.Asset{Asset: file.After, Project: snapshot})...)
	}
	result.placed = ed.addresses.placed
	return result, nil
}

// editor is an asset part of the way through its operations. After a change, an element must be looked up again by its ID.
type editor struct {
	ctx      context.Context
	snapshot *model.Snapshot
	options  Options
	version  version
	ids      *rand.Rand // draws new fileIDs

	txn       *txn.Txn
	draft     *patch.Draft
	asset     *scene.Asset // the draft's; its File is the original
	before    *scene.Asset // before the first operation
	original  *yaml.File   // before's
	addresses addresses
	// What the original's text tells of the Editor that saved it.
	hasOldPrefabs, usesRootOrder func() bool

	builtins    func() []*schema.Type // the components of the engine and of its packages
	quaternions []quaternionAt        // those that were set in parts
	warnings    []string              // of the current operation
	forced      bool                  // the caller accepts what a removal breaks in other files
	err         error                 // of a commit, which has no result of its own
}

func open(ctx context.Context, snapshot *model.Snapshot, path string) (*editor, error) {
	ed := &editor{
		ctx: ctx, snapshot: snapshot, builtins: sync.OnceValue(snapshot.Types().Components),
		version: cmp.Or(parseVersion(snapshot.Project.Version()), newest), ids: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		addresses: addresses{arrivals: map[int64]arrival{}, names: map[int64]string{}},
	}
	ed.txn = txn.New(snapshot, ed.verify)
	var err error
	if ed.draft, err = ed.txn.Open(path); err != nil {
		return nil, err
	}
	ed.asset = ed.draft.Asset()
	ed.before, ed.original = ed.asset, ed.asset.File
	ed.hasOldPrefabs = sync.OnceValue(func() bool { return strings.Contains(ed.original.Text, "m_PrefabInternal:") })
	ed.usesRootOrder = sync.OnceValue(func() bool { return usesRootOrder(ed.before) })
	return ed, nil
}

func (ed *editor) apply(op Op) error {
	kind, err := op.operation()
	if err != nil {
		return err
	}
	ed.forced, ed.warnings = ed.forced || op.Force, nil
	ed.addresses.beginStep()
	err = kind.do(ed, op)
	// A wrong address is the likely cause of any other error.
	if err := cmp.Or(ed.addresses.outdated, ed.refuseShifted(), err, ed.err); err != nil {
		return err
	}
	ed.dropAnchors()
	ed.endStep()
	return cmp.Or(ed.err, ed.ctx.Err())
}

// warn tells the caller of something that the operation did, and that may not be what was meant.
func (ed *editor) warn(format string, args ...any) { ed.note(fmt.Sprintf(format, args...)) }

// note is warn for a text that may be empty.
func (ed *editor) note(text string) {
	const most = 5 // every item of a long list may give one
	switch {
	case text == "" || slices.Contains(ed.warnings, text):
	case len(ed.warnings) < most:
		ed.warnings = append(ed.warnings, text)
	case len(ed.warnings) == most:
		ed.warnings = append(ed.warnings, "there are more warnings")
	}
}

// commit makes edits, unless an earlier commit has failed.
func (ed *editor) commit(edits ...patch.Edit) {
	if ed.err == nil {
		ed.err = ed.draft.Commit(edits...)
		ed.asset = ed.draft.Asset()
	}
}

// requireModern keeps structural changes out of files whose prefabs work by other rules.
func (ed *editor) requireModern() error {
	if ed.hasOldPrefabs() {
		return errors.New("the file is in the format from before Unity 2018.3, in which only properties can be set; save it once in the Editor")
	}
	if ext := project.Ext(ed.asset.Path); ext != ".prefab" && ext != ".unity" {
		return errors.New("only a scene or a prefab has GameObjects")
	}
	return nil
}
