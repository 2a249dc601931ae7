package app

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"cc4u/internal/agent"
	"cc4u/internal/hook"
	"cc4u/internal/permission"
	"cc4u/internal/session"
	"cc4u/internal/tool"
)

const (
	maxStopBlocks = 8 // in one turn, so that a hook which always objects can't spend without end
	idleAfter     = time.Minute
)

// hooks runs the user's hooks at the points of a session. Those around a call are in hooks_call.go.
type hooks struct {
	*place
	runner     *hook.Runner
	gate       *gate
	session    hook.Input // what every event is told
	powerShell bool

	promptID   atomic.Pointer[string]
	started    chan hook.Outcome // of SessionStart; closed after it
	summarized bool              // since SessionStart last ran
	endIdle    context.CancelFunc
}

// open starts the SessionStart hooks, which only the first prompt waits for.
func (h *hooks) open(s *session.Session, found []hook.Hook) {
	config := hook.Config{Hooks: found, Root: h.workspace.Root()}
	if len(config.Hooks) > 0 {
		config.Env = h.settings.ChildEnv()
	}
	h.runner, h.endIdle = hook.NewRunner(config), func() {}
	h.session = hook.Input{SessionID: s.ID, TranscriptPath: s.LogPath(), Cwd: config.Root}
	h.promptID.Store(new(""))
	h.started = make(chan hook.Outcome, 1)
	if !h.runner.Has(hook.SessionStart) {
		close(h.started)
		return
	}
	h.runner.EnvFile = filepath.Join(s.Dir(), "environment.sh")
	// Without this line, each script that a command starts would read the file again.
	if err := os.WriteFile(h.runner.EnvFile, []byte("unset BASH_ENV\n"), 0o600); err != nil {
		h.warn(err.Error())
	}
	in := h.input(hook.SessionStart, nil)
	if in.Source = "startup"; h.options.Continue || h.options.Resume != "" {
		in.Source = "resume"
	}
	h.runner.Go(func(ctx context.Context) hook.Outcome {
		defer close(h.started)
		h.started <- h.runner.Run(ctx, in)
		return hook.Outcome{}
	})
}

// commandEnv has bash read what the SessionStart hooks exported.
func (h *hooks) commandEnv() []string {
	if h.runner.EnvFile == "" || os.Getenv("BASH_ENV") != "" {
		return os.Environ()
	}
	return append(os.Environ(), "BASH_ENV="+filepath.ToSlash(h.runner.EnvFile))
}

// close must not be called while an agent works.
func (h *hooks) close() {
	h.endIdle()
	in := h.input(hook.SessionEnd, nil)
	in.Reason = "other"
	h.tell(h.runner.Run(context.Background(), in))
	h.runner.Close()
	h.tell(h.runner.Late())
}

// input takes a nil worker for an event of the session as a whole.
func (h *hooks) input(event hook.Event, w *worker) hook.Input {
	in := h.session
	in.Event, in.PromptID = event, *h.promptID.Load()
	if w == nil {
		return in
	}
	in.PermissionMode = claudeModeName(h.gate.rules.mode())
	if event != hook.UserPromptSubmit {
		in.Model = w.Model.ID
	}
	if w.Parent != nil {
		in.AgentID, in.AgentType = strings.TrimSuffix(filepath.Base(w.transcript), ".jsonl"), hook.AgentType(w.kind.Name)
	}
	return in
}

func claudeModeName(mode permission.Mode) string {
	switch mode {
	case permission.Ask:
		return "default"
	case permission.AcceptEdits:
		return "acceptEdits"
	case permission.Bypass:
		return "bypassPermissions"
	}
	return string(mode)
}

// tell shows the user what is meant for them, and returns the outcome.
func (h *hooks) tell(o hook.Outcome) hook.Outcome {
	for _, warning := range o.Warnings {
		h.warn(warning)
	}
	return o
}

// inform also gives the model what is meant for it.
func (h *hooks) inform(w *worker, o hook.Outcome) {
	for _, text := range h.tell(o).Context {
		w.Record(agent.Event{Type: agent.Noted, Text: text})
	}
}

// attach puts a worker's calls and its stops under the hooks.
func (h *hooks) attach(w *worker) {
	if len(h.runner.Hooks) == 0 {
		return
	}
	w.Perform = func(ctx context.Context, call tool.Call, action tool.Action) (tool.Result, error) {
		return h.perform(ctx, w, call, action)
	}
	own := w.BeforeStop
	w.BeforeStop = func(ctx context.Context, answer string) string {
		if own != nil {
			if note := own(ctx, answer); note != "" {
				return note
			}
		}
		return h.beforeStop(ctx, w, answer)
	}
	if w.Parent == nil {
		w.Window = hookedWindow{w.Window, h, w}
		w.Admit = func(ctx context.Context, text string) error { return h.admit(ctx, w, text) }
	}
}

// admit returns why a message of the user's may not reach the model.
func (h *hooks) admit(ctx context.Context, w *worker, text string) error {
	select {
	case o := <-h.started:
		if h.inform(w, o); o.Halt != "" {
			return agent.Halted(o.Halt)
		}
	case <-ctx.Done():
		return ctx.Err()
	}
	h.promptID.Store(new(rand.Text()))
	in := h.input(hook.UserPromptSubmit, w)
	in.Prompt = &text
	o := h.runner.Run(ctx, in)
	if why := o.Objection(); why != "" {
		h.tell(o)
		return agent.Halted("your message was not sent: " + why)
	}
	h.inform(w, o)
	return ctx.Err()
}

func (h *hooks) startSubAgent(ctx context.Context, w *worker) {
	in := h.input(hook.SubagentStart, w)
	in.PermissionMode, in.Model = "", ""
	h.inform(w, h.runner.Run(ctx, in))
}

// beforeStop returns the note that sends the model back to work, if any.
func (h *hooks) beforeStop(ctx context.Context, w *worker, answer string) string {
	in := h.input(hook.Stop, w)
	if w.Parent != nil {
		in.Event, in.AgentTranscriptPath = hook.SubagentStop, w.transcript
	}
	in.StopHookActive, in.LastMessage = new(w.stopBlocks > 0), &answer
	o := h.tell(h.runner.Run(ctx, in))
	note := strings.Join(append(o.Blocks, o.Context...), "\n")
	switch {
	case o.Halt != "":
		h.warn(o.Halt)
	case note != "" && w.stopBlocks >= maxStopBlocks:
		h.warn(fmt.Sprintf("stopping after %d objections, though %s", maxStopBlocks, note))
	case note != "":
		w.stopBlocks++
		return "Before you stop, " + note
	}
	return ""
}

func (h *hooks) notify(ctx context.Context, kind, message string) hook.Outcome {
	in := h.input(hook.Notification, nil)
	in.NotificationType, in.Message = kind, message
	return h.runner.Run(ctx, in)
}

// follow sees each event of the main agent while it is recorded, and so may record none.
func (h *hooks) follow(w *worker, e agent.Event) {
	h.endIdle()
	h.summarized = h.summarized || e.Type == agent.Compacted
	if e.Type != agent.TurnEnded {
		return
	}
	w.stopBlocks = 0
	if h.options.Approve == nil || !h.runner.Has(hook.Notification) {
		return
	}
	idle, end := context.WithTimeout(context.Background(), idleAfter)
	h.endIdle = end
	h.runner.Go(func(ctx context.Context) hook.Outcome {
		if <-idle.Done(); errors.Is(idle.Err(), context.Canceled) {
			return hook.Outcome{}
		}
		return h.notify(ctx, "idle_prompt", "cc4u is waiting for your input")
	})
}

// hookedWindow has the last word before each request of the main agent: a summary drops what hooks have said.
type hookedWindow struct {
	agent.Window
	hooks  *hooks
	worker *worker
}

func (v hookedWindow) MakeRoom(ctx context.Context, overflowed bool) error {
	h := v.hooks
	if err := v.Window.MakeRoom(ctx, overflowed); err != nil {
		return err
	}
	if h.summarized {
		h.summarized = false
		in := h.input(hook.SessionStart, nil)
		in.Source = "compact"
		h.inform(v.worker, h.runner.Run(ctx, in))
	}
	h.inform(v.worker, h.runner.Late())
	return nil
}
