package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/txn"
)

// assumedRelease stands in where a project doesn't say.
const assumedRelease project.Release = 600000

// batch is one call, part of the way through its operations. It edits one file at a time.
type batch struct {
	ctx      context.Context
	options  Options
	file     string // as typed: that of the operations which name none
	version  project.Release
	ids      *rand.Rand            // draws new fileIDs
	builtins func() []*schema.Type // the components of the engine and of its packages

	txn       *txn.Txn
	snapshot  *model.Snapshot // with every change but those to the current file
	editors   map[string]*editor
	current   *editor
	located   map[string]string // the paths of typed names
	labels    map[string]label
	copies    copies
	renames   renames
	origins   []string // the files whose objects have been copied or moved to another
	summaries []string // of the operations that had a query
	forced    bool     // the caller accepts what a removal breaks in other files
	err       error    // of a commit, which has no result of its own

	// Of the operation under way:
	step     int // from 1
	made     label
	warnings []string
	shifted  []string
	outdated error
}

func newBatch(ctx context.Context, snapshot *model.Snapshot, file string, options Options) *batch {
	b := &batch{
		ctx: ctx, options: options, file: file, snapshot: snapshot, builtins: sync.OnceValue(snapshot.Types().Components),
		version: cmp.Or(snapshot.Project.Release(), assumedRelease), ids: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		editors: map[string]*editor{}, located: map[string]string{}, labels: map[string]label{},
		copies: copies{contents: map[string][]byte{}}, renames: renames{changes: map[string][]diff.Change{}},
	}
	b.txn = txn.New(snapshot, b.verify)
	return b
}

func (b *batch) apply(op Op) error {
	kind, err := op.operation()
	if err == nil {
		err = b.requireFreeLabel(op.As)
	}
	if err != nil {
		return err
	}
	b.step, b.forced = b.step+1, b.forced || op.Force
	b.made, b.warnings, b.shifted, b.outdated = label{}, nil, nil, nil
	switch {
	case op.Where != "":
		err = b.applyWhere(kind, op)
	case op.Is("copy"):
		err = b.copyAsset(op)
	case op.Is("rename"):
		err = b.rename(op)
	default:
		err = b.applyInFile(kind, op)
	}
	// A wrong address is the likely cause of any other error.
	if err := cmp.Or(b.outdated, b.refuseShifted(), err, b.err); err != nil {
		return err
	}
	if b.current != nil {
		b.current.endStep()
	}
	if op.As != "" {
		b.labels[labelName(op.As)] = b.made
	}
	return cmp.Or(b.err, b.ctx.Err())
}

func (b *batch) applyInFile(kind operation, op Op) error {
	ed, err := b.editorFor(op)
	if err != nil {
		return err
	}
	if err = kind.do(ed, op); op.Is("set") {
		err = ed.withSettingsAdvice(err)
	}
	return err
}

// enter makes a file the current one, and lets it see every change so far. Only the current editor may commit,
// and whoever comes back to one must look its elements up again.
func (b *batch) enter(path string) (*editor, error) {
	if b.current != nil && b.current.path == path {
		return b.current, nil
	}
	if err := b.leave(); err != nil {
		return nil, err
	}
	if hides := b.snapshot.Project.Hides; hides != nil && hides(b.snapshot.Abs(path)) {
		return nil, fmt.Errorf("denied: a rule forbids reading %s", path)
	}
	draft, err := b.txn.Open(path)
	if err != nil {
		return nil, err
	}
	if b.editors[path] == nil {
		b.editors[path] = newEditor(b, draft.Asset())
	}
	b.current = b.editors[path]
	b.current.draft, b.current.asset = draft, draft.Asset()
	return b.current, nil
}

// leave ends the work on the current file, if there is one, and brings the snapshot up to date.
func (b *batch) leave() (err error) {
	if b.current != nil {
		b.current.endStep()
	}
	if b.current = nil; b.err != nil {
		return b.err
	}
	b.snapshot, err = b.txn.Snapshot()
	return err
}

var errNotCurrent = errors.New("internal error: a file was changed without being entered")

// finish judges what only all the operations together can tell.
func (b *batch) finish() error {
	b.warnings = nil
	b.warnOfAbsentPackages()
	for _, path := range slices.Sorted(maps.Keys(b.editors)) {
		b.editors[path].adviseOnMaterials()
		if err := cmp.Or(b.editors[path].requireRotations(), b.editors[path].warnOfNoCamera(), b.editors[path].warnOfUnboundCurves()); err != nil {
			return err
		}
	}
	return nil
}

// warn tells the caller of something that the operation did, and that may not be what was meant.
func (b *batch) warn(format string, args ...any) { b.note(fmt.Sprintf(format, args...)) }

// note is warn for a text that may be empty.
func (b *batch) note(text string) {
	const most = 5 // every item of a long list may give one
	switch {
	case text == "" || slices.Contains(b.warnings, text):
	case len(b.warnings) < most:
		b.warnings = append(b.warnings, text)
	case len(b.warnings) == most:
		b.warnings = append(b.warnings, "there are more warnings")
	}
}
