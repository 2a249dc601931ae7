package app

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/job"
	"cc4u/internal/llm"
	"cc4u/internal/tool"
	"cc4u/internal/unity/guard"
	"cc4u/internal/watch"
)

// maxUntracked bounds the list of what one call changed behind the checkpoints' back.
const maxUntracked = 200

// guardian decides whose work a change is: an agent's from the start of its call or job to the end, and otherwise the user's.
type guardian struct {
	start  sync.Once
	ready  chan struct{}   // closed when the first look is done
	ctx    context.Context // not a call's: an interrupted command must still be reviewed
	cancel context.CancelFunc

	// Once it is ready, the rest is under App.writing.
	unity    *guard.Guard // nil outside a Unity project, and after a failure
	sources  *watch.Sources
	failure  error
	jobs     []*job.Manager // that had a job running at the last look
	commands int            // running in the foreground
	reminded bool           // in this turn
}

// startGuard takes the first look in the background.
func (a *App) startGuard() {
	g := &a.guard
	g.start.Do(func() {
		g.ctx, g.cancel = context.WithCancel(context.Background())
		g.ready = make(chan struct{})
		go func() {
			defer close(g.ready)
			g.attempt(a.firstLook)
		}()
	})
}

func (a *App) firstLook() (err error) {
	g := &a.guard
	var except []string
	if a.project != nil {
		if g.unity, err = guard.New(g.ctx, a.project); err != nil {
			return err
		}
		except = slices.Clone(g.unity.Folders())
		for _, generated := range []string{"Library", "Temp", "Logs", "obj", "UserSettings"} {
			except = append(except, filepath.Join(a.project.Root, generated))
		}
	}
	g.sources = watch.NewSources(g.ctx, a.workspace.Root(), except...)
	return nil
}

// stop must not be called while an agent works.
func (g *guardian) stop() {
	if g.cancel != nil {
		g.cancel()
	}
}

func (g *guardian) isReady() bool {
	select {
	case <-g.ready:
		return true
	default:
		return false
	}
}

// attempt makes a failure cost the guard, and not the call.
func (g *guardian) attempt(work func() error) {
	defer func() {
		if cause := recover(); cause != nil {
			g.unity, g.failure = nil, fmt.Errorf("it crashed (%v), which is a bug in cc4u", cause)
		}
	}()
	if err := work(); err != nil {
		g.unity, g.failure = nil, err
	}
}

type runFunc = func(context.Context) (tool.Result, error)

// guarded has each change that a tool makes reviewed. A call that only reads is left as it is.
func (a *App) guarded(w *worker, t tool.Tool) tool.Tool {
	prepare := t.Prepare
	t.Prepare = func(call tool.Call) (tool.Action, error) {
		action, err := prepare(call)
		switch {
		case action.Remote != "":
			action.Run = a.guardedCommand(w, action.Run, false)
		case action.Effect == tool.Write:
			action.Run = a.guardedWrite(action)
		case action.Effect == tool.Execute && !a.policy(w).IsReadOnlyCommand(action.Command):
			action.Run = a.guardedCommand(w, action.Run, startsJob(llm.Block{Input: call.Input}))
		}
		return action, err
	}
	return t
}

// guardedWrite also keeps two agents from both reading a file and then each writing its own change of it.
func (a *App) guardedWrite(action tool.Action) runFunc {
	return func(ctx context.Context) (tool.Result, error) {
		if a.project == nil {
			a.writing.Lock()
			defer a.writing.Unlock()
			return action.Run(ctx)
		}
		if err := a.awaitGuard(ctx); err != nil {
			return tool.Result{}, err
		}
		a.writing.Lock()
		defer a.writing.Unlock()
		earlier := a.catchUp()
		result, err := action.Run(ctx)
		return withReports(result, err, earlier, a.guard.review(guard.Step{Paths: action.Paths}))
	}
}

func (a *App) guardedCommand(w *worker, run runFunc, inBackground bool) runFunc {
	return func(ctx context.Context) (result tool.Result, err error) {
		if err := a.awaitGuard(ctx); err != nil {
			return tool.Result{}, err
		}
		earlier := a.beginCommand()
		defer func() {
			report := a.endCommand(w.jobs, inBackground)
			result.Untracked = untracked(earlier.Changed, report.Changed)
			result, err = withReports(result, err, earlier, report)
		}()
		return run(ctx)
	}
}

func (a *App) awaitGuard(ctx context.Context) error {
	a.startGuard()
	select {
	case <-a.guard.ready:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (a *App) beginCommand() guard.Report {
	a.writing.Lock()
	defer a.writing.Unlock()
	report := a.catchUp()
	if a.guard.commands == 0 {
		a.guard.changedSources()
	}
	a.guard.commands++
	return report
}

// endCommand leaves commands that overlap to the last of them: one that is under way may be half through a move.
func (a *App) endCommand(jobs *job.Manager, inBackground bool) guard.Report {
	a.writing.Lock()
	defer a.writing.Unlock()
	g := &a.guard
	if (inBackground || jobs.Count() > 0) && !slices.Contains(g.jobs, jobs) {
		g.jobs = append(g.jobs, jobs)
	}
	if g.commands--; g.commands > 0 || inBackground {
		return guard.Report{}
	}
	report := g.review(guard.Step{Apply: a.workspace.ApplyUnrecorded})
	report.Changed = append(report.Changed, g.changedSources()...)
	return report
}

// catchUp deals with what changed between steps, and reports it if a job may have done it.
// Repairs get no checkpoint: a rewind would move a .meta back, and not the asset that a command moved.
func (a *App) catchUp() guard.Report {
	return a.guard.catchUp(guard.Step{Apply: a.workspace.ApplyUnrecorded})
}

func (g *guardian) catchUp(ofJobs guard.Step) guard.Report {
	switch {
	case g.unity == nil || g.commands > 0:
	case len(g.jobs) > 0:
		g.jobs = slices.DeleteFunc(g.jobs, func(jobs *job.Manager) bool { return jobs.Count() == 0 })
		return g.review(ofJobs)
	default:
		g.attempt(func() error { return g.unity.Accept(g.ctx) })
	}
	return guard.Report{}
}

func (g *guardian) review(step guard.Step) (report guard.Report) {
	if g.unity != nil {
		g.attempt(func() (err error) {
			report, err = g.unity.Review(g.ctx, step)
			return err
		})
	}
	return report
}

func (g *guardian) changedSources() (paths []string) {
	if g.sources != nil {
		for _, c := range g.sources.Changes(g.ctx) {
			paths = append(paths, c.Path)
		}
	}
	return paths
}

func untracked(lists ...[]string) []string {
	paths := slices.Concat(lists...)
	slices.Sort(paths)
	paths = slices.Compact(paths)
	return paths[:min(len(paths), maxUntracked)]
}

// withReports adds to a result or its error what jobs did before the call, and what the call did.
func withReports(result tool.Result, err error, ofJobs, ofCall guard.Report) (tool.Result, error) {
	var text strings.Builder
	if report := ofJobs.String(); report != "" {
		text.WriteString("\n\nWhile a background job ran:\n" + report)
	}
	if report := ofCall.Without(result.Text).String(); report != "" {
		text.WriteString("\n\n" + report)
	}
	if err != nil {
		return result, fmt.Errorf("%w%s", err, &text)
	}
	result.Text, result.Notice = result.Text+text.String(), strings.TrimSpace(result.Notice+text.String())
	return result, nil
}
