package app

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"cc4u/internal/hook"
	"cc4u/internal/permission"
	"cc4u/internal/tool"
)

// perform takes a call through its hooks, the rules and the user's approval, and runs it.
func (h *hooks) perform(ctx context.Context, w *worker, call tool.Call, action tool.Action) (tool.Result, error) {
	c := h.callOf(call, action)
	before, err := h.beforeCall(ctx, w, c)
	if err == nil && before.Input != nil { // the rules judge what will run, and not what was asked for
		c, err = h.amend(w, c, before)
		before.Context = append(before.Context, "A hook changed this call's input to "+fmt.Sprintf("%.500s", before.Input))
	}
	if err == nil {
		err = h.authorize(ctx, w, c, before)
	}
	if err != nil {
		return withNotes(tool.Result{}, err, before.Context)
	}
	w.touch(c.Action.Paths)
	started := time.Now()
	result, err := c.Action.Run(ctx)
	after := h.afterCall(ctx, w, c, result, err, time.Since(started))
	return withNotes(result, err, slices.Concat(before.Context, after.Blocks, after.Context))
}

// authorizeRedirect judges the call that a redirect amounts to. No hook can change where it leads.
func (h *hooks) authorizeRedirect(ctx context.Context, w *worker, call tool.Call, action tool.Action) error {
	c := h.callOf(call, action)
	before, err := h.beforeCall(ctx, w, c)
	if err != nil {
		return err
	}
	if before.Input != nil && before.Permission == hook.Allow { // what it allowed is not what would be fetched
		before.Permission = hook.Undecided
	}
	return h.authorize(ctx, w, c, before)
}

func (h *hooks) callOf(call tool.Call, action tool.Action) hook.Call {
	return hook.Call{Call: call, Action: action, PowerShell: h.powerShell, Meets: func(rule string) bool {
		return h.gate.rules.current().Meets(rule, call.Name, action)
	}}
}

func (h *hooks) beforeCall(ctx context.Context, w *worker, c hook.Call) (hook.Outcome, error) {
	onFiles := c.Action.Effect == tool.Read || c.Action.Effect == tool.Write
	if onFiles && decide(h.gate.policy(w), c.Name, c.Action).Verdict == permission.Denied {
		return hook.Outcome{}, nil // as in Claude Code, no hook hears of a file that is off limits
	}
	o := h.runForCall(ctx, w, h.input(hook.PreToolUse, w), c)
	return o, objection(ctx, o)
}

// objection makes an interruption one too, since it may have cut off a hook that would have objected.
func objection(ctx context.Context, o hook.Outcome) error {
	if why := o.Objection(); why != "" {
		return fmt.Errorf("denied: %s\nDo as the hook says, and don't work around it", why)
	}
	return ctx.Err()
}

func (h *hooks) amend(w *worker, c hook.Call, o hook.Outcome) (hook.Call, error) {
	call := w.Tools.Coerce(c.With(o.Input))
	action, err := w.Tools.Prepare(call)
	if err != nil {
		return c, fmt.Errorf("not run: a hook changed the input, and then %w", err)
	}
	return h.callOf(call, action), nil
}

// authorize lets a hook spare the user a question or raise one. A denial stays a denial, and what is asked in every mode is asked.
func (h *hooks) authorize(ctx context.Context, w *worker, c hook.Call, before hook.Outcome) error {
	policy := h.gate.confine(w, c.Action)
	decision := h.gate.judge(policy, c.Name, c.Action)
	switch {
	case before.Permission == hook.Ask && decision.Verdict != permission.Denied:
		decision = permission.Decision{Verdict: permission.NeedsApproval, Reason: strings.TrimSpace(decision.Reason + " " + before.Question)}
	case before.Permission == hook.Allow && decision.Verdict == permission.NeedsApproval:
		decision = h.gate.judge(policy.Approved(), c.Name, c.Action)
	}
	if decision.Verdict == permission.NeedsApproval {
		o := h.runForCall(ctx, w, h.input(hook.PermissionRequest, w), c)
		if err := objection(ctx, o); err != nil {
			return err
		}
		if o.Permission == hook.Allow && before.Permission != hook.Ask {
			decision = h.gate.judge(policy.Approved(), c.Name, c.Action)
		}
	}
	if decision.Verdict == permission.NeedsApproval && h.options.Approve != nil && h.runner.Has(hook.Notification) {
		h.runner.Go(func(ctx context.Context) hook.Outcome {
			return h.notify(ctx, "permission_prompt", "cc4u needs your permission to use "+c.ToolName())
		})
	}
	return h.gate.enforce(ctx, w, c.Call, c.Action, decision)
}

func (h *hooks) afterCall(ctx context.Context, w *worker, c hook.Call, result tool.Result, err error, took time.Duration) hook.Outcome {
	in := h.input(hook.PostToolUse, w)
	in.Milliseconds = new(took.Milliseconds())
	if err != nil {
		result = tool.Result{Text: err.Error(), IsError: true}
	}
	if result.IsError {
		in.Event, in.Error, in.IsInterrupt = hook.PostToolUseFailure, strings.TrimSpace(result.Text), new(false)
		if rest, ok := strings.CutPrefix(in.Error, "exit code "); ok { // as hooks look for it
			in.Error = "Exit code " + rest
		}
	} else if h.runner.Has(in.Event) {
		in.ToolResponse = c.Response(result.Text)
	}
	return h.runForCall(ctx, w, in, c)
}

// runForCall ends the turn if a hook says so, and with a sub-agent's the main agent's too.
func (h *hooks) runForCall(ctx context.Context, w *worker, in hook.Input, c hook.Call) hook.Outcome {
	o := h.tell(h.runner.RunForCall(ctx, in, c))
	for a := w.Agent; a != nil && o.Halt != ""; a = a.Parent {
		a.Halt(o.Halt)
	}
	return o
}

// withNotes adds what hooks said to a result or its error.
func withNotes(result tool.Result, err error, notes []string) (tool.Result, error) {
	if len(notes) == 0 {
		return result, err
	}
	text := "\n\n" + strings.Join(notes, "\n")
	if err != nil {
		return result, fmt.Errorf("%w%s", err, text)
	}
	result.Text += text
	return result, nil
}
