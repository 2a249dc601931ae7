package main

import (
	"bytes"
	"encoding/json"
)

// event is the part of a line of cc4u's stream-json that matters here; see docs/running.md.
type event struct {
	Type     string
	Provider string
	Model    string
	Tool     string
	IsError  bool `json:"is_error"`
	Usage    *usage
	Inner    *event            `json:"event"`
	Content  []json.RawMessage `json:"content"`
	Outcome  *outcome
}

type outcome struct{ Reason, Error, Answer string }

type usage struct {
	Input      int      `json:"input_tokens"`
	CacheRead  int      `json:"cache_read_tokens"`
	CacheWrite int      `json:"cache_write_tokens"`
	Output     int      `json:"output_tokens"`
	Cost       *float64 `json:"cost_usd"`
}

// counts are what one task, or several, took. Calls and tokens include those of sub-agents.
type counts struct {
	Steps        int      `json:"steps"`
	Calls        int      `json:"calls"`
	FailedCalls  []string `json:"failed_calls"` // the tool of each
	InputTokens  int      `json:"input_tokens"` // cached or not
	OutputTokens int      `json:"output_tokens"`
	Cost         float64  `json:"cost_usd"`
	Unpriced     bool     `json:"unpriced,omitempty"` // some tokens are not in Cost
	Seconds      float64  `json:"seconds"`
}

func (c *counts) add(other counts) {
	c.Steps += other.Steps
	c.Calls += other.Calls
	c.FailedCalls = append(c.FailedCalls, other.FailedCalls...)
	c.InputTokens += other.InputTokens
	c.OutputTokens += other.OutputTokens
	c.Cost += other.Cost
	c.Unpriced = c.Unpriced || other.Unpriced
	c.Seconds += other.Seconds
}

// transcript is what a stream of events adds up to. It is counted as it goes, since a run that is cut off has no outcome.
type transcript struct {
	counts
	model    string
	outcome  *outcome
	lastSign string // the type of the last event that shows whether the provider is answering
}

func readTranscript(stream []byte) transcript {
	var t transcript
	for line := range bytes.Lines(stream) {
		var e event
		if json.Unmarshal(line, &e) != nil {
			break // cc4u was ended in the middle of this line
		}
		switch e.Type {
		case "started":
			t.model = e.Provider + "/" + e.Model
		case "assistant":
			t.Steps++
			t.lastSign = e.Type
		case "retry":
			if t.lastSign = e.Type; len(e.Content) > 0 { // the request succeeded, and cc4u dropped the reply
				t.Steps++
				t.lastSign = "assistant"
			}
		case "text_delta", "thinking_delta", "tool_result", "note":
			t.lastSign = e.Type
		case "turn_end":
			t.outcome = e.Outcome
		}
		t.countUsage(e.Usage)
		t.countCall(e)
	}
	return t
}

func (t *transcript) countUsage(u *usage) {
	if u == nil {
		return
	}
	t.InputTokens += u.Input + u.CacheRead + u.CacheWrite
	t.OutputTokens += u.Output
	if u.Cost == nil {
		t.Unpriced = true
	} else {
		t.Cost += *u.Cost
	}
}

func (t *transcript) countCall(e event) {
	for e.Inner != nil {
		e = *e.Inner
	}
	if e.Type == "tool_result" {
		t.Calls++
		if e.IsError {
			t.FailedCalls = append(t.FailedCalls, e.Tool)
		}
	}
}

// gaveUpOnModel tells an error that followed from a whole reply, such as one more that was cut short, from a failed request.
func (t *transcript) gaveUpOnModel() bool { return t.lastSign == "assistant" }

// providerWasAnswering tells a slow model from a server that is silent or failing.
func (t *transcript) providerWasAnswering() bool {
	return t.lastSign != "retry" && (t.Steps > 0 || t.lastSign == "text_delta" || t.lastSign == "thinking_delta")
}
