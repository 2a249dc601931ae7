// Package agent is the loop: ask the model, run the tools it calls, and ask again until it is done.
package agent

import (
	"context"
	"sync"
	"time"

	"cc4u/internal/llm"
	"cc4u/internal/tool"
)

// Agent holds one conversation. Policy comes in through its functions.
type Agent struct {
	Provider llm.Provider
	Model    llm.Model
	Effort   string
	// Images, which may be nil, returns those that go with a message of the user's.
	Images func(message string) []llm.Block
	Tools  tool.Registry
	Limits Limits
	Window Window
	Inbox  *Inbox
	Small  bool   // the model is one that needs a nudge to make a call
	Parent *Agent // of a sub-agent, whose spending counts toward that agent's limit

	// Authorize returns the reason, for the model, why an action may not run.
	Authorize func(ctx context.Context, call tool.Call, action tool.Action) error
	// Perform, which may be nil, stands in for Authorize and the action's Run, for a call whose input is valid.
	Perform func(ctx context.Context, call tool.Call, action tool.Action) (tool.Result, error)
	// Admit, which may be nil, returns why a message from the inbox may not reach the model.
	Admit func(ctx context.Context, text string) error
	// Attach records what a message of the user's stands for, such as a file that it names. It may be nil.
	Attach func(ctx context.Context, message string) error
	// BeforeStep is called before each request. It may be nil.
	BeforeStep func()
	// BeforeStop may return a note that makes a model which wants to stop go on. It may be nil.
	BeforeStop func(ctx context.Context, answer string) string
	// OnEvent gets every event, one at a time and in order. Its error ends the turn:
	// work that can't be recorded isn't done.
	OnEvent func(Event) error

	// History may be read between turns, and by the loop's own goroutine while no tool runs.
	History History

	raisedOutput int  // replaces a guessed Model.MaxOutput that has cut a reply
	warnedOfCut  bool // of a prompt

	mu        sync.Mutex
	turnUsage llm.Usage
	recordErr error
	halt      error // why this turn must end
}

// Window keeps a conversation within the model's context window.
type Window interface {
	// MakeRoom may rewrite the history before a request. Overflowed is set if the last one didn't fit.
	MakeRoom(ctx context.Context, overflowed bool) error
	// ResultRoom is how many bytes the results of the last reply may take together.
	ResultRoom() int
	// Fit shortens a result that is longer than room.
	Fit(text string, room int) string
}

// Limits end a runaway turn. Zero means no limit.
type Limits struct {
	Steps int
	Cost  float64
}

// Record adds an event to the history and passes it on. Any goroutine may call it.
func (a *Agent) Record(e Event) {
	a.mu.Lock()
	defer a.mu.Unlock()
	e.Time = time.Now()
	a.History.Apply(e)
	if e.Usage != nil {
		a.turnUsage = a.turnUsage.Plus(*e.Usage)
	}
	if err := a.OnEvent(e); err != nil && a.recordErr == nil {
		a.recordErr = err
	}
}

// Inform tells the model how a topic stands, unless it already knows.
// A new message, unlike a changed system prompt, keeps the cache and earlier thinking valid.
func (a *Agent) Inform(topic, text string) {
	known := a.History.Standing(topic)
	if text == "" && known != "" {
		text = "The earlier note on " + topic + " no longer holds."
	}
	if text != known {
		a.Record(Event{Type: Noted, Topic: topic, Text: text})
	}
}

// Repair answers the calls that a killed process left open. It comes first after a replay.
func (a *Agent) Repair() {
	for _, call := range a.History.unanswered() {
		a.finish(toolCall(call), failure(
			"cc4u was stopped before this call finished. It may or may not have taken effect; check before you repeat it."))
	}
}

// Err says why events no longer reach the log, if they don't.
func (a *Agent) Err() error {
	_, err := a.status()
	return err
}

// Halted is the error of work that a hook has ended.
func Halted(why string) error { return &stop{ByHook, why} }

// Halt ends the turn before its next call or request. Any goroutine may call it.
func (a *Agent) Halt(why string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.halt = Halted(why)
}

func (a *Agent) halted() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.halt
}

// status returns what the turn has used, and whether events still reach the log.
func (a *Agent) status() (llm.Usage, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.turnUsage, a.recordErr
}
