// Package headless prints the event stream for scripts, and for people who watch them.
package headless

import (
	"encoding/json"
	"io"

	"cc4u/internal/agent"
)

// Printer shows events.
type Printer interface {
	Show(agent.Event)
	// Err is the first failure to write to standard output.
	Err() error
}

// StreamJSON prints each event as one line of JSON.
func StreamJSON(stdout io.Writer) Printer { return &streamPrinter{out: checked{w: stdout}} }

type streamPrinter struct{ out checked }

func (p *streamPrinter) Show(e agent.Event) { p.out.json(e) }
func (p *streamPrinter) Err() error         { return p.out.err }

// JSON prints one object when the turn ends, and progress on stderr.
func JSON(stdout, stderr io.Writer) Printer {
	return &resultPrinter{out: checked{w: stdout}, progress: progress{w: stderr}}
}

type resultPrinter struct {
	out      checked
	progress progress
	result   result
}

type result struct {
	SessionID string `json:"session_id"`
	Model     string `json:"model"`
	*agent.Outcome
}

func (p *resultPrinter) Show(e agent.Event) {
	p.progress.show(e)
	switch e.Type {
	case agent.Started:
		p.result.SessionID, p.result.Model = e.SessionID, e.Model
	case agent.TurnEnded:
		p.result.Outcome = e.Outcome
		p.out.json(p.result)
	}
}

func (p *resultPrinter) Err() error { return p.out.err }

// checked remembers a failed write: an answer that didn't arrive is no success.
type checked struct {
	w   io.Writer
	err error
}

func (c *checked) text(text string) {
	if c.err == nil {
		_, c.err = io.WriteString(c.w, text)
	}
}

func (c *checked) json(value any) {
	if c.err == nil {
		encoder := json.NewEncoder(c.w)
		encoder.SetEscapeHTML(false)
		c.err = encoder.Encode(value)
	}
}
