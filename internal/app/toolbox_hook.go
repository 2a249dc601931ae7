package app

import (
	"context"
	"encoding/json"
	"fmt"

	"cc4u/internal/hook"
	"cc4u/internal/llm"
	"cc4u/internal/mcp/register"
	"cc4u/internal/mcp/server"
	"cc4u/internal/tool"
	"cc4u/internal/unity/guard"
)

func guardTool() server.Tool {
	return server.Tool{Hidden: true, Effect: tool.Write, Spec: llm.ToolSpec{Name: register.GuardTool, Schema: []byte(`{"type": "object"}`)}}
}

// hookedTurn is a turn of another agent, as far as its hooks have told.
type hookedTurn struct {
	running map[string]bool // by call ID; a call that was denied stays until the turn ends
}

// answerHook lets the guard follow another agent's own tools. Its result is what a hook would print.
func (b *toolbox) answerHook(ctx context.Context, input json.RawMessage) (tool.Result, error) {
	var in struct {
		Event hook.Event `json:"event"`
		Call  string     `json:"call"`
	}
	err := json.Unmarshal(input, &in)
	if err != nil {
		return tool.Result{}, fmt.Errorf("%s takes an event and a call: %w", register.GuardTool, err)
	}
	var out hook.Output
	switch in.Event {
	case hook.UserPromptSubmit: // a turn that is interrupted has no Stop
		b.turn = nil
		b.app.guard.begin()
		b.app.guard.reminded = false
	case hook.PreToolUse:
		err = b.beforeCall(ctx, in.Call)
	case hook.PostToolUse, hook.PostToolUseFailure:
		if report := b.afterCall(in.Call).String(); report != "" {
			out.Specific = hook.Specific{Event: in.Event, Context: report}
		}
	case hook.Stop:
		out = b.beforeStop(ctx)
	default:
		err = fmt.Errorf("%s has nothing to do on the event %q; run cc4u mcp install to set it up", register.GuardTool, in.Event)
	}
	if failure := b.settleGuard(); failure != nil {
		out.SystemMessage = fmt.Sprintf("cc4u could not review a change; run cc4u check. The guard failed: %v", failure)
	}
	text, _ := json.Marshal(out) // it holds only text
	return tool.Result{Text: string(text)}, err
}

// beforeCall takes what has changed meanwhile for the user's work, unless another call may have done it.
func (b *toolbox) beforeCall(ctx context.Context, id string) error {
	g := &b.app.guard
	if err := g.await(ctx); err != nil {
		return err
	}
	if b.turn == nil {
		b.turn = &hookedTurn{running: map[string]bool{}}
	}
	if len(b.turn.running) == 0 {
		g.catchUp(guard.Step{})
	}
	b.turn.running[id] = true
	return nil
}

// afterCall blames nothing on a call whose start it missed.
func (b *toolbox) afterCall(id string) guard.Report {
	g := &b.app.guard
	if b.turn == nil || !b.turn.running[id] || !g.isReady() {
		return guard.Report{}
	}
	delete(b.turn.running, id)
	return g.review(g.repairs())
}

// beforeStop sends the model back once, and after that tells the user.
func (b *toolbox) beforeStop(ctx context.Context) (out hook.Output) {
	g := &b.app.guard
	if note := g.remindOfBreakage(ctx, ""); note != "" {
		return hook.Output{Decision: "block", Reason: note}
	}
	if remaining := g.remaining(guard.Step{}); len(remaining) > 0 {
		out.SystemMessage = "This turn left the Unity project broken:\n" + remaining.String()
	}
	b.turn, g.reminded = nil, false
	return out
}
