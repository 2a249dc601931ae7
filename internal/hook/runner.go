package hook

import (
	"context"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/sourcegraph/conc"
	"github.com/sourcegraph/conc/iter"
)

const maxAtOnce = 8

// Config is a session's hooks, and where they run.
type Config struct {
	Hooks   []Hook
	Root    string
	Env     []string
	EnvFile string // where a SessionStart hook may write exports for later commands
}

// Runner runs hooks. Any goroutine may use it.
type Runner struct {
	Config
	lifetime   context.Context
	end        context.CancelFunc
	background conc.WaitGroup

	mu   sync.Mutex
	late Outcome // of the hooks that nobody waited for
}

// NewRunner starts nothing. The caller must call Close.
func NewRunner(config Config) *Runner {
	r := &Runner{Config: config}
	r.lifetime, r.end = context.WithCancel(context.Background())
	return r
}

// Has reports whether an event has any hook.
func (r *Runner) Has(event Event) bool {
	return slices.ContainsFunc(r.Hooks, func(h Hook) bool { return h.Event == event })
}

// run is one hook with its input.
type run struct {
	hook     Hook
	input    Input
	standsIn bool // the input is not the call's own, so the hook can neither allow nor change the call
}

// Run runs the hooks of an event that is not about a call, and waits for those that are not async.
func (r *Runner) Run(ctx context.Context, in Input) Outcome {
	var runs []run
	for _, h := range r.Hooks {
		if h.Event == in.Event && h.If == "" && h.matches(in.subjects()...) {
			runs = append(runs, run{hook: h, input: in})
		}
	}
	return r.runAll(ctx, runs)
}

// RunForCall is Run for an event about a call. A hook on Edit or Write also sees each file that
// another tool changes, or unity_edit, move and delete would get past a hook that protects files. So it is with Read and unity_show.
func (r *Runner) RunForCall(ctx context.Context, in Input, call Call) Outcome {
	if !r.Has(in.Event) {
		return Outcome{}
	}
	in = call.describe(in)
	names, files := []string{"Edit", "Write"}, call.changedFiles()
	if call.Name == "unity_show" && in.Event == PreToolUse {
		names, files = []string{"Read"}, call.Action.Paths[1:] // after the project's folder
	}
	if in.Event == PostToolUse { // nothing can format what is gone
		files = slices.DeleteFunc(files, func(path string) bool { info, err := os.Stat(path); return err != nil || info.IsDir() })
	}
	var runs []run
	for _, h := range r.Hooks {
		if h.Event != in.Event || h.If != "" && !call.Meets(h.If) {
			continue
		}
		if h.matches(in.subjects()...) {
			runs = append(runs, run{hook: h, input: in})
		} else if i := slices.IndexFunc(names, func(name string) bool { return h.matches(name) }); i >= 0 {
			for _, path := range files {
				runs = append(runs, run{hook: h, input: asFileCall(in, names[i], path), standsIn: true})
			}
		}
	}
	return r.runAll(ctx, runs)
}

func (r *Runner) runAll(ctx context.Context, runs []run) (all Outcome) {
	var awaited []run
	for _, one := range distinct(runs) {
		if one.hook.Async {
			r.Go(func(ctx context.Context) Outcome { return r.runOne(ctx, one) })
		} else {
			awaited = append(awaited, one)
		}
	}
	mapper := iter.Mapper[run, Outcome]{MaxGoroutines: maxAtOnce}
	for _, o := range mapper.Map(awaited, func(one *run) Outcome { return r.runOne(ctx, *one) }) {
		all.add(o)
	}
	return all
}

// distinct runs a command once, though both the user's settings and the project's list it.
func distinct(runs []run) []run {
	seen := map[string]bool{}
	return slices.DeleteFunc(runs, func(one run) bool {
		one.hook.If = ""
		key := string(encode(one.hook.Handler)) + string(one.input.ToolInput)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

func (r *Runner) runOne(ctx context.Context, one run) Outcome {
	if ctx.Err() != nil {
		return Outcome{}
	}
	p := r.execute(ctx, one.hook, one.input)
	if ctx.Err() != nil { // an interruption is no fault of the hook's
		return Outcome{}
	}
	o := one.hook.interpret(p)
	if one.standsIn {
		if o.Input = nil; o.Permission == Allow {
			o.Permission = Undecided
		}
	}
	return o
}

// Go runs hooks in the background. It is too late for them to decide anything, so an objection is only a warning.
func (r *Runner) Go(work func(context.Context) Outcome) {
	r.background.Go(func() {
		o := work(r.lifetime)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.late.add(Outcome{Context: o.Context, Warnings: append(o.Warnings, o.Blocks...)})
	})
}

// Late returns what hooks in the background have said since the last call.
func (r *Runner) Late() (o Outcome) {
	r.mu.Lock()
	defer r.mu.Unlock()
	o, r.late = r.late, Outcome{}
	return o
}

// Close gives the hooks that still run a moment, and then kills them.
func (r *Runner) Close() {
	defer r.end()
	defer time.AfterFunc(exitTimeout, r.end).Stop()
	r.background.Wait()
}

func appendNew(list, more []string) []string {
	for _, text := range more {
		if !slices.Contains(list, text) {
			list = append(list, text)
		}
	}
	return list
}
