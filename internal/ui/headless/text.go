package headless

import (
	"io"
	"strings"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
	"cc4u/internal/ui/termtext"
)

// Text prints the answer alone on stdout, once it is known to be the answer, and all else on stderr.
func Text(stdout, stderr io.Writer) Printer {
	return &textPrinter{out: checked{w: stdout}, progress: progress{w: stderr}}
}

type textPrinter struct {
	out      checked
	progress progress
}

func (p *textPrinter) Show(e agent.Event) {
	switch {
	case e.Type == agent.Replied && len(llm.OfKind(e.Content, llm.KindToolUse)) > 0:
		p.progress.line(termtext.Escape(strings.TrimSpace(llm.TextOf(e.Content))))
	case e.Type == agent.TurnEnded && e.Outcome.Answer != "":
		p.out.text(termtext.Escape(strings.TrimRight(e.Outcome.Answer, "\r\n")) + "\n")
	}
	p.progress.show(e)
}

func (p *textPrinter) Err() error { return p.out.err }

// Live is Text for a terminal: the model's words appear as they arrive.
func Live(stdout, stderr io.Writer) Printer {
	return &livePrinter{out: checked{w: stdout}, progress: progress{w: stderr}}
}

type livePrinter struct {
	out      checked
	progress progress
	midLine  bool
}

func (p *livePrinter) Show(e agent.Event) {
	switch e.Type {
	case agent.TextDelta:
		p.out.text(termtext.Escape(e.Text))
		p.midLine = !strings.HasSuffix(e.Text, "\n")
	case agent.ThinkingDelta:
	default:
		if p.midLine {
			p.out.text("\n")
			p.midLine = false
		}
		p.progress.show(e)
	}
}

func (p *livePrinter) Err() error { return p.out.err }
