package agent

import (
	"context"
	"errors"
	"fmt"

	"cc4u/internal/llm"
)

const maxUnfinished = 3 // replies in a row that may stop short and be asked to go on

// lapses are the replies since the last call that were neither a call nor an answer.
type lapses struct {
	unfinished        int
	empty, callAsText bool
}

// follow records a reply, does what it asks for, and reports whether that ends the turn.
func (t *turn) follow(ctx context.Context, reply *llm.Reply) (done bool, err error) {
	calls, text := llm.OfKind(reply.Blocks, llm.KindToolUse), llm.TextOf(reply.Blocks)
	if name, ok := t.wroteCallAsText(reply); ok {
		return false, t.remindToCall(name, reply)
	}
	t.Record(Event{Type: Replied, Content: reply.Blocks, Stop: reply.Stop, Usage: &reply.Usage})
	raised := reply.Stop == llm.StopMaxTokens && t.raiseOutput()
	switch {
	case reply.Stop == llm.StopRefusal:
		for _, call := range calls {
			t.finish(toolCall(call), failure("not run, because the reply ended in a refusal."))
		}
		return true, &stop{Refused, "the model declined to go on; rephrase the request, which will not be sent again"}
	case len(calls) > 0:
		t.outcome.Answer, t.lapses = "", lapses{}
		t.outcome.ToolCalls += len(calls)
		return false, t.checkRepeats(calls, t.runCalls(ctx, calls, reply))
	case reply.Stop.Cut() || reply.Stop == llm.StopPause:
		t.outcome.Answer += text
		return false, t.askForRest(reply.Stop, text, raised)
	}

	answer := t.outcome.Answer + text
	t.outcome.Answer = ""
	switch {
	case t.readInbox(ctx) || t.reminded(ctx, answer): // news may change the model's answer
		return false, nil
	case answer != "":
		t.outcome.Answer = answer
	case !t.lapses.empty:
		t.lapses.empty = true
		t.Record(Event{Type: Noted, Text: "Your reply was empty. Go on with the task or, if it is done, tell the user the result."})
		return false, nil
	case t.outcome.ToolCalls == 0:
		return true, errors.New("the model gave two empty replies; rephrase the request, or try another model")
	default:
		t.Record(Event{Type: Warned, Text: "the model ended its turn without an answer"})
	}
	return true, t.Err()
}

func (t *turn) wroteCallAsText(reply *llm.Reply) (name string, ok bool) {
	text := llm.TextOf(reply.Blocks)
	if reply.Stop.Cut() || len(llm.OfKind(reply.Blocks, llm.KindToolUse)) > 0 || t.lapses.callAsText && speaksOfExample(text) {
		return "", false
	}
	return callInText(text, t.Tools)
}

// remindToCall never runs what the model wrote, since text can be a quotation from a file.
// The reply stays out of the history, or the model would copy it.
func (t *turn) remindToCall(name string, reply *llm.Reply) error {
	t.Record(Event{Type: Retried, Text: "the model wrote a call of " + name + " as text, which was not run", Content: reply.Blocks})
	t.Record(Event{Type: Spent, Text: "broken reply", Usage: &reply.Usage})
	if t.lapses.callAsText {
		return errors.New("the model keeps writing its calls as text; " +
			"check that the server has tool calling turned on, with a chat template made for it, or try another model")
	}
	t.lapses.callAsText = true
	if t.Small { // it would repeat the reason instead of acting on it
		t.nudge(name)
	} else {
		t.Record(Event{Type: Noted, Text: "Your reply was dropped, since it wrote a call as text. " +
			"Call the function " + name + " now. If that was only an example for the user, answer again and call it an example."})
	}
	return nil
}

func (t *turn) reminded(ctx context.Context, answer string) bool {
	if t.BeforeStop == nil {
		return false
	}
	note := t.BeforeStop(ctx, answer)
	if note != "" {
		t.Record(Event{Type: Noted, Text: note})
	}
	return note != ""
}

// askForRest follows a reply that stopped short. A thought that was lost is not held against the model if it now has more room.
func (t *turn) askForRest(why llm.StopReason, text string, raised bool) error {
	if !raised || text != "" {
		t.lapses.unfinished++
	}
	if t.lapses.unfinished > maxUnfinished {
		return fmt.Errorf("%d replies in a row stopped short (%s); ask for less at once", t.lapses.unfinished, why)
	}
	note := "Your reply was cut off. Go on from exactly where it stopped, and repeat nothing."
	if text == "" && why.Cut() {
		note = "Your reply reached the output limit while you were thinking, and is lost. Think briefly, and take the next step."
	}
	t.Record(Event{Type: Noted, Text: note})
	return nil
}

func (a *Agent) maxOutput() int { return max(a.Model.MaxOutput, a.raisedOutput) }

// raiseOutput doubles the output limit, as far as the model's ceiling and the window allow.
func (a *Agent) raiseOutput() bool {
	before, model := a.maxOutput(), a.Model
	model.MaxOutput = min(2*before, model.OutputCeiling)
	a.raisedOutput = model.ReplyBudget()
	return a.maxOutput() > before
}
