package agent

import (
	"context"
	"errors"
	"fmt"
	"time"

	"cc4u/internal/llm"
)

const (
	minReplyTokens = 1024
	maxOverflows   = 2 // times that room is made for one request which doesn't fit
)

// Run takes one turn. However it ends, the history is valid for the next.
func (a *Agent) Run(ctx context.Context, prompt string) Outcome {
	a.recordSaid(prompt, a.History.Turn+1)
	return a.take(ctx, func(t *turn) error {
		if err := a.attach(ctx, prompt); err != nil {
			return err
		}
		return t.loop(ctx)
	})
}

func (a *Agent) attach(ctx context.Context, message string) error {
	if a.Attach == nil {
		return nil
	}
	return a.Attach(ctx, message)
}

func (a *Agent) recordSaid(text string, turn int) {
	e := Event{Type: UserSaid, Text: text, Turn: turn}
	if a.Images != nil {
		e.Content = a.Images(text)
	}
	a.Record(e)
}

// Wake takes a turn with no prompt, if the inbox has something for the model.
func (a *Agent) Wake(ctx context.Context) {
	if a.readInbox(ctx) {
		a.take(ctx, func(t *turn) error { return t.loop(ctx) })
	}
}

// Do counts and reports other work, such as a summary that the user asked for, as a turn.
func (a *Agent) Do(ctx context.Context, work func() error) Outcome {
	return a.take(ctx, func(*turn) error { return work() })
}

func (a *Agent) take(ctx context.Context, work func(*turn) error) Outcome {
	started := time.Now()
	a.mu.Lock()
	a.turnUsage, a.halt = llm.Usage{}, nil
	a.mu.Unlock()

	t := &turn{Agent: a}
	err := work(t)

	out := t.outcome
	out.Reason = Done
	if stopped, ok := errors.AsType[*stop](err); ok {
		out.Reason, out.Error = stopped.reason, stopped.message
	} else if err != nil && ctx.Err() != nil {
		out.Reason, out.Error = Interrupted, "interrupted"
	} else if err != nil {
		out.Reason, out.Error = Failed, err.Error()
	}
	out.Usage, _ = a.status()
	out.SessionUsage = a.History.Usage
	out.Milliseconds = time.Since(started).Milliseconds()
	a.Record(Event{Type: TurnEnded, Outcome: &out})
	return out
}

// stop ends a turn on purpose.
type stop struct {
	reason  Reason
	message string
}

func (s *stop) Error() string { return s.message }

// turn is the state of one Run.
type turn struct {
	*Agent
	outcome    Outcome
	repeats    repeatDetector
	lapses     lapses
	lastInput  inputCount
	windowFull bool // the last reply ran into the end of the window
}

func (t *turn) loop(ctx context.Context) error {
	for {
		if err := t.mayGoOn(ctx); err != nil {
			return err
		}
		if t.BeforeStep != nil {
			t.BeforeStep()
		}
		t.readInbox(ctx)
		t.nudgeIfDue()
		reply, err := t.ask(ctx)
		if err != nil {
			return err
		}
		t.outcome.Steps++
		t.warnOfCutPrompt(reply.Usage)
		t.windowFull = reply.Stop == llm.StopWindowFull
		if done, err := t.follow(ctx, reply); done || err != nil {
			return err
		}
	}
}

func (t *turn) mayGoOn(ctx context.Context) error {
	used, err := t.status()
	advice := "; continue with -c"
	if t.Parent != nil {
		advice = ""
		used, _ = t.Parent.status()
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return err
	case t.halted() != nil:
		return t.halted()
	case t.Limits.Steps > 0 && t.outcome.Steps >= t.Limits.Steps:
		return &stop{MaxTurns, fmt.Sprintf("stopped at the limit of %d turns (--max-turns)%s", t.Limits.Steps, advice)}
	case t.Limits.Cost > 0 && used.Cost.USD >= t.Limits.Cost:
		return &stop{MaxCost, fmt.Sprintf("stopped after $%.4f, at the limit of $%g (--max-cost)%s", used.Cost.USD, t.Limits.Cost, advice)}
	}
	return nil
}

// ask gets a reply, and mends the history where the provider refuses it.
func (t *turn) ask(ctx context.Context) (*llm.Reply, error) {
	overflowed, overflows, dropped := t.windowFull, 0, false
	for {
		if err := t.Window.MakeRoom(ctx, overflowed); err != nil {
			return nil, err
		}
		h := &t.History
		request := &llm.Request{Model: t.Model, Effort: t.Effort, System: h.System, Tools: h.Tools, Messages: h.Messages}
		// After a failed summary the input may have eaten into the reply's room.
		request.Model.MaxOutput = min(t.maxOutput(), max(t.Model.Window*49/50-h.Tokens(), minReplyTokens))
		reply, err := t.Provider.Stream(ctx, request, t.ShowProgress)
		failure := llm.FailureOf(err)
		overflowed = failure == llm.Overflow
		switch {
		case overflowed && overflows < maxOverflows:
			overflows++
		case failure == llm.StaleThinking && !dropped:
			// Sending no thinking is always valid, and better than a session that can never go on.
			dropped = true
			t.Record(Event{Type: Retried, Text: "the provider refused earlier thinking; going on without it"})
			t.Record(Event{Type: ThinkingDropped})
		default:
			return reply, err
		}
	}
}

// ShowProgress records news of a reply that is on its way.
func (a *Agent) ShowProgress(p llm.Progress) {
	switch p.Kind {
	case llm.MoreText:
		a.Record(Event{Type: TextDelta, Text: p.Text})
	case llm.MoreThinking:
		a.Record(Event{Type: ThinkingDelta, Text: p.Text})
	case llm.Waiting:
		a.Record(Event{Type: Waiting, Text: p.Text})
	case llm.Retrying:
		a.Record(Event{Type: Retried, Text: p.Text})
	case llm.Wasted:
		a.Record(Event{Type: Spent, Text: "broken reply", Usage: &p.Usage})
	}
}
