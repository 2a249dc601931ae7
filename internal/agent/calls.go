package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/llm"
	"cc4u/internal/tool"
)

const (
	maxConcurrentCalls = 8    // so that a reply with a hundred searches doesn't start a hundred at once
	minResultRoom      = 1000 // bytes
)

// runCalls answers every call. Neighbouring concurrent calls overlap; any other runs alone.
// Each result is recorded as it finishes, so a crash loses none that was done.
func (a *Agent) runCalls(ctx context.Context, calls []llm.Block, reply *llm.Reply) []tool.Result {
	results := make([]tool.Result, len(calls))
	slots := make(chan struct{}, maxConcurrentCalls)
	var running sync.WaitGroup
	room := max(a.Window.ResultRoom()/len(calls), minResultRoom)
	for i, block := range calls {
		call := toolCall(block)
		live := a.liveOutputOf(call)
		call.Room, call.Live = room, live
		call, action := a.prepare(call, reply)
		run := func() {
			results[i] = a.run(ctx, call, action)
			live.close()
			fitted := results[i]
			fitted.Text = a.Window.Fit(fitted.Text, room)
			a.finish(call, fitted)
		}
		if action.Concurrent {
			slots <- struct{}{}
			running.Go(func() {
				defer func() { <-slots }()
				run()
			})
			continue
		}
		running.Wait()
		run()
	}
	running.Wait()
	return results
}

func (a *Agent) liveOutputOf(call tool.Call) *liveOutput {
	return &liveOutput{report: func(tail string) { a.Record(Event{Type: ToolOutput, CallID: call.ID, Text: tail}) }}
}

// RunForUser makes a call that is the user's and not the model's, so it needs no approval and joins no history.
// It returns the result, cut to fit the window.
func (a *Agent) RunForUser(ctx context.Context, call tool.Call) string {
	live := a.liveOutputOf(call)
	call.Live = live
	call, action := a.prepare(call, &llm.Reply{})
	a.Record(Event{Type: ToolStarted, CallID: call.ID, Tool: call.Name, Title: action.Title})
	var result tool.Result
	err := surviving(func() (err error) {
		result, err = action.Run(ctx)
		return err
	})
	if live.close(); err != nil {
		result = failure(err.Error())
	}
	a.finish(call, result)
	return a.Window.Fit(result.Text, max(a.Window.ResultRoom(), minResultRoom))
}

// RunAhead makes one of several calls whose results go with a message of the user's. It is judged as the model's would be.
func (a *Agent) RunAhead(ctx context.Context, call tool.Call, of int) tool.Result {
	call.Room = max(a.Window.ResultRoom()/of, minResultRoom)
	call, action := a.prepare(call, &llm.Reply{})
	result := a.run(ctx, call, action)
	result.Text = a.Window.Fit(result.Text, call.Room)
	a.finish(call, result)
	return result
}

// prepare returns the call as it was meant. One that can't be made gets an action that only says why.
func (a *Agent) prepare(call tool.Call, reply *llm.Reply) (tool.Call, tool.Action) {
	var action tool.Action
	err := surviving(func() (err error) {
		call = a.Tools.Coerce(call)
		switch {
		case !slices.Contains(reply.Unusable, call.ID):
			action, err = a.Tools.Prepare(call)
			return err
		case reply.Stop.Cut():
			return errors.New("not run: your reply reached the output limit inside this call's input; do it in smaller pieces")
		default:
			return errors.New("not run: the input was not a valid JSON object; send the call again")
		}
	})
	if err != nil {
		action = tool.Action{Invalid: true, Concurrent: true, Run: func(context.Context) (tool.Result, error) { return tool.Result{}, err }}
	}
	return call, action
}

func (a *Agent) run(ctx context.Context, call tool.Call, action tool.Action) tool.Result {
	a.Record(Event{Type: ToolStarted, CallID: call.ID, Tool: call.Name, Title: action.Title})
	if err := cmp.Or(a.Err(), a.halted()); err != nil {
		return failure("not run: " + err.Error())
	}
	if ctx.Err() != nil {
		return failure("not run: the user interrupted the turn.")
	}
	var result tool.Result
	err := surviving(func() (err error) {
		if a.Perform != nil && !action.Invalid {
			result, err = a.Perform(ctx, call, action)
		} else if err = a.Authorize(ctx, call, action); err == nil {
			result, err = action.Run(ctx)
		}
		return err
	})
	switch {
	case err != nil && ctx.Err() != nil:
		return failure("the user interrupted this call.")
	case err != nil:
		return failure(err.Error())
	}
	return result
}

// surviving makes a bug in one tool cost one call, not the session. A tool starts its goroutines
// in a conc.WaitGroup, which brings their panics here, with a stack that the model has no use for.
func surviving(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			summary, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
			err = fmt.Errorf("the tool crashed (%s), which is a bug in cc4u; try another way", summary)
		}
	}()
	return f()
}

// finish records a result in a form that every provider takes and understands.
func (a *Agent) finish(call tool.Call, r tool.Result) {
	text := r.Text
	switch {
	case r.IsError:
		text = "Error: " + text // some endpoints drop is_error
	case strings.TrimSpace(text) == "":
		text = "(no output)" // a blank text block is rejected
	}
	a.Record(Event{
		Type: ToolFinished, CallID: call.ID, Tool: call.Name, Text: r.Notice,
		Content: append([]llm.Block{llm.Text(text)}, r.Images...), IsError: r.IsError, Diff: r.Diff, Files: r.Files, Untracked: r.Untracked,
	})
}

func failure(text string) tool.Result { return tool.Result{Text: text, IsError: true} }

func toolCall(b llm.Block) tool.Call { return tool.Call{ID: b.ID, Name: b.Name, Input: b.Input} }
