// Package edit makes and changes scenes, prefabs and other text assets as the Editor would, touching no other byte.
// What it can't do safely it refuses: a refusal is far better than a damaged scene.
package edit

import (
	"context"
	"fmt"
	"slices"

	"cc4u/internal/unity/model"
)

// Options say what the names of files mean, and what to do about an address that may not mean what its writer thought.
type Options struct {
	// Dir is the absolute folder from which a typed path is tried first. It may be empty.
	Dir string
	// Locate, if set, finds an existing file in place of the snapshot's own Locate.
	Locate func(snapshot *model.Snapshot, name string) (string, error)
	// CheckNewName, if set, refuses the absolute path of a file that is to be made.
	CheckNewName func(abs string) error

	// RefuseShifted refuses an address whose meaning an earlier operation has changed. Without it that is a warning.
	RefuseShifted bool
	// Seen, if set, refuses an address whose meaning has changed since the caller was shown it. Save keeps it up to date.
	Seen *Seen
}

// Apply does all the operations, in order, or none. File is the typed name of the one for those that name none, and may be empty.
func Apply(ctx context.Context, snapshot *model.Snapshot, file string, ops []Op, options Options) (Result, error) {
	return ApplyToEach(ctx, snapshot, []string{file}, ops, options)
}

// ApplyToEach is Apply with the operations repeated for each of one or more files. Each file has its own labels.
func ApplyToEach(ctx context.Context, snapshot *model.Snapshot, files []string, ops []Op, options Options) (Result, error) {
	if len(ops) == 0 || len(ops)*len(files) > MaxOps {
		return Result{}, fmt.Errorf("give from 1 to %d operations", MaxOps)
	}
	if i := slices.IndexFunc(ops, Op.NeedsNoFile); i >= 0 && len(files) > 1 {
		return Result{}, fmt.Errorf("operation %d (%s) finds its own files, and so can't be repeated for each of several; give one file, or none", i+1, ops[i].Op)
	}
	b := newBatch(ctx, snapshot, files[0], options)
	var warnings []string
	for _, b.file = range files {
		clear(b.labels)
		for i, op := range ops {
			place := fmt.Sprintf("operation %d (%s)", i+1, op.Op)
			if len(files) > 1 {
				place += " on " + b.file
			}
			if err := b.apply(op); err != nil {
				return Result{}, fmt.Errorf("nothing was changed: %s: %w", place, err)
			}
			for _, warning := range slices.Concat(b.shifted, b.warnings) {
				warnings = append(warnings, place+": "+warning)
			}
		}
	}
	if err := b.finish(); err != nil {
		return Result{}, err
	}
	plan, err := b.txn.Plan(ctx)
	if err != nil {
		return Result{}, err
	}
	b.warnOfPitfalls(plan)
	return b.result(plan, append(warnings, b.warnings...)), nil
}
