package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"cc4u/internal/proc"
)

type options struct {
	only     []string
	out      string
	settings string
	maxTurns int
	timeout  time.Duration
	flags    []string // for cc4u
}

// runner plays tasks under one set of conditions.
type runner struct {
	options
	home       home
	binary     string
	build      string
	conditions []string
	results    *results
}

// unfinishedError is a run that says nothing about the model, and so is not recorded.
type unfinishedError struct {
	cause   string
	noReply bool // so the next task would fare no better
}

func (e unfinishedError) Error() string { return e.cause }

func runTasks(ctx context.Context, from sources, opts options, out io.Writer) error {
	if opts.maxTurns <= 0 || opts.timeout <= 0 {
		return errors.New("--max-turns and --timeout must be positive")
	}
	tasks, err := selectTasks(from.tasks, opts.only)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(opts.out, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(opts.out, "lock"))
	if locked, err := lock.TryLock(); !locked {
		return cmp.Or(err, fmt.Errorf("another run is using %s", opts.out))
	}
	defer lock.Close()
	r, err := newRunner(ctx, from.binary, opts)
	if err != nil {
		return err
	}

	table := newReport(out, tasks)
	defer table.printTotals(r.build)
	for _, t := range tasks {
		done, err := r.resultOf(ctx, t)
		if ctx.Err() != nil {
			return errors.New("interrupted; the same command goes on from here")
		}
		if unfinished, ok := errors.AsType[unfinishedError](err); ok && !unfinished.noReply {
			table.printUnfinished(t.name, unfinished.cause)
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		table.printResult(done)
	}
	if len(table.results) < len(tasks) {
		return errors.New("some tasks did not finish; the same command tries them again")
	}
	return nil
}

// modelVariables choose a model as flags do.
var modelVariables = []string{"CC4U_PROVIDER", "CC4U_MODEL", "CC4U_EFFORT", "ANTHROPIC_MODEL"}

func newRunner(ctx context.Context, binary string, opts options) (*runner, error) {
	dir, err := filepath.Abs(opts.out)
	if err != nil {
		return nil, err
	}
	r := &runner{options: opts, home: home(filepath.Join(dir, "home"))}
	r.conditions = append([]string{"--max-turns", strconv.Itoa(opts.maxTurns), "--timeout", opts.timeout.String(), "--"}, opts.flags...)
	for _, name := range modelVariables {
		if value := os.Getenv(name); value != "" {
			r.conditions = append(r.conditions, name+"="+value)
		}
	}
	settings := []byte("{}")
	if opts.settings != "" {
		if settings, err = os.ReadFile(opts.settings); err != nil {
			return nil, err
		}
		r.conditions = append(r.conditions, "settings "+digest(settings))
	}
	if r.results, err = openResults(dir); err != nil {
		return nil, err
	}
	if err := r.results.admit(r.conditions); err != nil {
		return nil, err
	}

	if err := os.MkdirAll(r.home.cc4uDir(), 0o700); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(r.home.cc4uDir(), "settings.json"), settings, 0o600); err != nil {
		return nil, err
	}
	if r.binary, err = r.home.binary(ctx, binary); err != nil {
		return nil, err
	}
	r.build, err = fileDigest(r.binary)
	return r, err
}

// resultOf plays the task, unless it has a result and is unchanged since.
func (r *runner) resultOf(ctx context.Context, t *task) (result, error) {
	if done, ok := r.results.finished[t.name]; ok && done.TaskDigest == t.digest {
		return done, nil
	}
	done, err := r.play(ctx, t, r.results.taskDir(t.name))
	if err != nil {
		return result{}, err
	}
	return done, r.results.save(done)
}

var errTimeout = errors.New("timeout")

// play leaves the project and the events in dir.
func (r *runner) play(ctx context.Context, t *task, dir string) (result, error) {
	if err := os.RemoveAll(dir); err != nil {
		return result{}, err
	}
	p := project{dir: filepath.Join(dir, "project"), home: r.home, binary: r.binary}
	if err := p.prepare(ctx, t); err != nil {
		return result{}, err
	}
	run, stderr, err := r.converse(ctx, p, t.Prompt, filepath.Join(dir, "events.jsonl"))
	done := result{Task: t.name, counts: run.counts, Model: run.model, Conditions: r.conditions, TaskDigest: t.digest, Build: r.build}
	unfinished := func(cause string) error { return unfinishedError{cause: cause, noReply: run.Steps == 0} }
	switch end := run.outcome; {
	case errors.Is(err, errTimeout) && run.providerWasAnswering():
		done.Faults = []string{"stopped at the timeout of " + r.timeout.String()}
	case errors.Is(err, errTimeout):
		return done, unfinished("the provider did not answer before the timeout")
	case err != nil:
		return done, err
	case end == nil:
		return done, unfinished(cmp.Or(stderr, "cc4u ended with no outcome"))
	case end.Reason == "interrupted", end.Reason == "error" && !run.gaveUpOnModel():
		return done, unfinished(end.Error)
	case end.Reason != "done":
		done.Faults = []string{end.Error}
	default:
		done.Answer = end.Answer
	}
	faults, err := p.judge(ctx, t, done.Answer)
	done.Faults = append(done.Faults, faults...)
	done.Solved = len(done.Faults) == 0
	return done, err
}

// converse runs cc4u in the current folder, so that a path among the user's flags means what they meant.
func (r *runner) converse(ctx context.Context, p project, prompt, eventsPath string) (run transcript, stderr string, err error) {
	events, err := os.Create(eventsPath)
	if err != nil {
		return run, "", err
	}
	defer events.Close()
	args := append([]string{"--permission-mode", "accept-edits", "--max-turns", strconv.Itoa(r.maxTurns)}, r.flags...)
	// The tree is ended as a whole by Wait, so the command itself must not watch the context.
	cmd := r.home.command(context.WithoutCancel(ctx), r.binary, append(args, "-C", p.dir, "--output-format", "stream-json", "-p", prompt)...)
	cmd.Stdout = events

	ctx, cancel := context.WithTimeoutCause(ctx, r.timeout, errTimeout)
	defer cancel()
	var log proc.LogTail
	started := time.Now()
	tree, err := proc.Start(cmd, &log)
	if err != nil {
		return run, "", err
	}
	_, waitErr := tree.Wait(ctx)
	stream, err := os.ReadFile(eventsPath)
	run = readTranscript(stream)
	run.Seconds = time.Since(started).Round(time.Millisecond).Seconds()
	return run, strings.TrimSpace(log.String()), cmp.Or(err, waitErr)
}
