// Package compile finds a project's C# errors without starting the Editor: it replays the Editor's
// last build on the scripts as they are now, or reads what the Editor logged.
package compile

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"cc4u/internal/unity/install"
	"cc4u/internal/unity/project"
)

const lockRetry = 100 * time.Millisecond

// Run compiles what has changed since the Editor's last build. Whatever keeps it from knowing
// is in the report; the error is the context's.
func Run(ctx context.Context, snapshot *project.Snapshot, host install.Host) (*Report, error) {
	report := newReport()
	if err := replay(ctx, snapshot, host, report); err != nil {
		report.doubt(err)
	}
	return report, ctx.Err()
}

func replay(ctx context.Context, snapshot *project.Snapshot, host install.Host, report *Report) error {
	if problems := snapshot.Problems(); len(problems) > 0 {
		return fmt.Errorf("part of the project can't be read: %w", problems[0])
	}
	last, err := lastBuild(snapshot.Project.Root)
	if err != nil {
		return err
	}
	editor, err := host.Find(snapshot.Project.Version())
	if err != nil {
		return err
	}
	compiler, err := editor.Compiler()
	if err != nil {
		return err
	}
	cache, err := host.Folder("compile", snapshot.Project.Root)
	if err != nil {
		return err
	}
	lock := flock.New(filepath.Join(cache, "lock"))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return err
	}
	defer lock.Close()

	if err := checkSetup(snapshot, last, cache); err != nil {
		return err
	}
	assemblies, err := plan(snapshot, last, report)
	if err != nil {
		return err
	}
	b := builder{csc{compiler, host.Env, snapshot, cache}, assemblies, report}
	for _, name := range slices.Sorted(maps.Keys(assemblies)) {
		b.build(ctx, assemblies[name])
	}
	return nil
}

// builder brings assemblies up to date, each after those that it refers to.
type builder struct {
	csc        csc
	assemblies map[string]*assembly
	report     *Report
}

func (b builder) build(ctx context.Context, a *assembly) {
	if a.state != unvisited || ctx.Err() != nil {
		return
	}
	a.state = broken // until shown otherwise, which also ends a cycle
	fresh := map[string]bool{}
	for _, name := range a.response.dependencies() {
		dependency := b.assemblies[name]
		if dependency == nil {
			continue
		}
		switch b.build(ctx, dependency); dependency.state {
		case rebuilt:
			fresh[name] = true
		case broken:
			b.report.Skipped = append(b.report.Skipped, a.name)
			return
		}
	}
	if len(fresh) == 0 && !a.changed() {
		a.state = current
		return
	}
	errs, err := b.csc.compile(ctx, a, fresh)
	if err != nil {
		b.report.doubt(fmt.Errorf("%s: %w", a.name, err))
		return
	}
	b.report.Compiled = append(b.report.Compiled, a.name)
	if b.report.fail(errs); len(errs.list) == 0 {
		a.state = rebuilt
	}
}
