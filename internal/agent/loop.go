package agent

import (
	"context"
	"errors"
	"fmt"
	"time"

	"cc4u/internal/llm"
)

// maxUnfinished is how many replies in a row may stop short and be asked to go on.
const maxUnfinished = 3

// Run takes one turn. However it ends, the history is valid for the next.
func (a *Agent) Run(ctx context.Context, prompt string) Outcome {
	started := time.Now()
	a.mu.Lock()
	a.turnUsage = llm.Usage{}
	a.mu.Unlock()

	a.Record(Event{Type: UserSaid, Text: prompt})
	t := turn{Agent: a}
	err := t.loop(ctx)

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
	unfinished int
}

func (t *turn) loop(ctx context.Context) error {
	for {
		if err := t.mayGoOn(ctx); err != nil {
			return err
		}
		reply, err := t.ask(ctx)
		if err != nil {
			return err
		}
		t.outcome.Steps++
		t.Record(Event{Type: Replied, Content: reply.Blocks, Stop: reply.Stop, Usage: &reply.Usage})

		calls := llm.OfKind(reply.Blocks, llm.KindToolUse)
		switch {
		case reply.Stop == llm.StopRefusal:
			for _, call := range calls {
				t.finish(toolCall(call), failure("not run, because the reply ended in a refusal."))
			}
			return &stop{Refused, "the model declined to go on; rephrase the request, or start a new session"}
		case len(calls) > 0:
			t.outcome.Answer, t.unfinished = "", 0
			t.outcome.ToolCalls += len(calls)
			err = t.checkRepeats(calls, t.runCalls(ctx, calls, reply))
		case reply.Stop.Cut() || reply.Stop == llm.StopPause:
			t.outcome.Answer += llm.TextOf(reply.Blocks)
			err = t.resume(reply.Stop)
		default:
			t.outcome.Answer += llm.TextOf(reply.Blocks)
			_, err := t.status()
			return err
		}
		if err != nil {
			return err
		}
	}
}

func (t *turn) mayGoOn(ctx context.Context) error {
	used, err := t.status()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return err
	case t.Limits.Steps > 0 && t.outcome.Steps >= t.Limits.Steps:
		return &stop{MaxTurns, fmt.Sprintf("stopped at the limit of %d turns (--max-turns); continue with -c", t.Limits.Steps)}
	case t.Limits.Cost > 0 && used.Cost.USD >= t.Limits.Cost:
		return &stop{MaxCost, fmt.Sprintf("stopped after $%.4f, at the limit of $%g (--max-cost); continue with -c", used.Cost.USD, t.Limits.Cost)}
	}
	return nil
}

func (t *turn) ask(ctx context.Context) (*llm.Reply, error) {
	reply, err := t.Provider.Stream(ctx, t.Request(), t.showProgress)
	if llm.FailureOf(err) == llm.StaleThinking {
		// Sending no thinking is always valid, and better than a session that can never go on.
		t.Record(Event{Type: Retried, Text: "the provider refused earlier thinking; going on without it"})
		t.Record(Event{Type: ThinkingDropped})
		reply, err = t.Provider.Stream(ctx, t.Request(), t.showProgress)
	}
	return reply, err
}

// Request returns what the model would be sent now.
func (a *Agent) Request() *llm.Request {
	h := &a.History
	return &llm.Request{Model: a.Model, Effort: a.Effort, System: h.System, Tools: h.Tools, Messages: h.Messages}
}

func (a *Agent) showProgress(p llm.Progress) {
	types := [...]EventType{llm.MoreText: TextDelta, llm.MoreThinking: ThinkingDelta, llm.Retrying: Retried}
	a.Record(Event{Type: types[p.Kind], Text: p.Text})
}

// resume asks for the rest of a reply that stopped short.
func (t *turn) resume(why llm.StopReason) error {
	if t.unfinished++; t.unfinished > maxUnfinished {
		return fmt.Errorf("%d replies in a row stopped short (%s); ask for less at once", t.unfinished, why)
	}
	t.Record(Event{Type: Noted, Text: "Your reply was cut off. Go on from exactly where it stopped, and repeat nothing."})
	return nil
}
