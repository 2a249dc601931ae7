package headless

import (
	"fmt"
	"io"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
	"cc4u/internal/llm/catalog"
	"cc4u/internal/ui/termtext"
)

const titleWidth, agentWidth, errorWidth = 120, 30, 400

// progress tells a person what the agent is doing, a line for each thing.
type progress struct {
	w       io.Writer
	prefix  string // names the sub-agent
	session string
	claude  bool
}

func (p *progress) show(e agent.Event) {
	switch e.Type {
	case agent.Started:
		p.session, p.claude = e.SessionID, catalog.IsClaude(e.Model)
	case agent.Replied:
		p.narrate(e.Content)
	case agent.ToolStarted:
		p.line("> " + termtext.Line(e.Tool+" "+e.Title, titleWidth))
	case agent.ToolFinished:
		if e.IsError {
			p.line("  " + termtext.Line(llm.TextOf(e.Content), errorWidth))
		}
		p.line(termtext.Escape(e.Text))
	case agent.TodosSet:
		p.line(termtext.Escape(agent.FormatTodos(e.Todos)))
	case agent.Cleared:
		p.line(fmt.Sprintf("cc4u: cleared %d old tool results", len(e.Stubs)))
	case agent.Compacting:
		p.line("cc4u: summarising the conversation")
	case agent.Delegated:
		if e.Inner.Type != agent.TurnEnded && e.Inner.Type != agent.TodosSet {
			inner := progress{w: p.w, prefix: "  [" + termtext.Line(e.Title, agentWidth) + "] "}
			inner.show(*e.Inner)
		}
	case agent.Waiting, agent.Retried, agent.Warned:
		p.line("cc4u: " + termtext.Escape(e.Text))
	case agent.TurnEnded:
		if e.Outcome.Usage.AllInput() > 0 {
			p.line(p.summary(e.Outcome))
		}
	}
}

// narrate shows Claude's words between calls, which its later models put in a last block of thinking.
func (p *progress) narrate(reply []llm.Block) {
	thoughts := llm.OfKind(reply, llm.KindThinking)
	if !p.claude || len(thoughts) == 0 || llm.TextOf(reply) != "" || len(llm.OfKind(reply, llm.KindToolUse)) == 0 {
		return
	}
	if text := termtext.Line(thoughts[len(thoughts)-1].Text, errorWidth); text != "" {
		p.line("~ " + text)
	}
}

func (p *progress) summary(o *agent.Outcome) string {
	u := o.Usage
	text := fmt.Sprintf("tokens: %d in, %d cache read, %d cache write, %d out; cost %v; session %s",
		u.Input, u.CacheRead, u.CacheWrite, u.Output, u.Cost, p.session)
	if o.SessionUsage.AllInput() != u.AllInput() {
		text += fmt.Sprintf(" (so far %d in, %d out, cost %v)", o.SessionUsage.AllInput(), o.SessionUsage.Output, o.SessionUsage.Cost)
	}
	return text
}

func (p *progress) line(text string) {
	if text != "" {
		fmt.Fprintln(p.w, p.prefix+text)
	}
}
