package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/agent"
	"cc4u/internal/app"
	"cc4u/internal/llm"
	"cc4u/internal/ui/markdown"
	"cc4u/internal/ui/style"
)

const (
	foldedKept     = 50
	diffRows       = 24
	errorRows      = 3
	userRows       = 30
	userOutputRows = 200 // of a !command
)

// transcript is what the events so far leave to be shown in the live part.
type transcript struct {
	status   app.Status
	replayed bool
	reply    markdown.Stream
	speaking bool
	thought  strings.Builder
	activity string // such as a summary, which has no events of its own
	waiting  string // how far a slow model is with the prompt
	running  []*call
	todos    []agent.Todo
	steering []string // said, but not yet read by the model
	outcome  *agent.Outcome
	folded   []folded // the latest last

	lastAnswer string // as the model wrote it
}

// call is a tool call that is running.
type call struct {
	id, label string
	detail    string // its latest output, or what its sub-agent is doing
	steps     int    // of its sub-agent
	diffShown bool   // for approval
}

// folded is what Ctrl-O expands.
type folded struct{ title, text, diff string }

func textOf(e agent.Event) string { return llm.TextOf(e.Content) }

// show turns an event into finished rows, or into the state of the live part.
func (m *model) show(e agent.Event) {
	if e.Usage != nil {
		m.status.Usage = m.status.Usage.Plus(*e.Usage)
	}
	m.waiting = ""
	switch e.Type {
	case agent.Waiting:
		m.waiting = e.Text
	case agent.UserSaid:
		m.showUser(e.Text)
	case agent.ThinkingDelta:
		m.thought.WriteString(e.Text)
	case agent.TextDelta:
		m.showText(e.Text)
	case agent.Replied:
		m.endReply()
		m.lastAnswer = cmp.Or(strings.TrimSpace(textOf(e)), m.lastAnswer)
		m.status.Context = e.Usage.AllInput() + e.Usage.Output
	case agent.ToolStarted:
		m.running = append(m.running, &call{id: e.CallID, label: style.Line(e.Tool + " " + e.Title)})
	case agent.ToolOutput:
		m.call(e.CallID).detail = e.Text
	case agent.ToolFinished:
		m.showResult(e)
	case agent.Delegated:
		m.showSubAgent(e)
	case agent.TodosSet:
		m.todos = e.Todos
	case agent.Rewound:
		m.rewound(e)
	case agent.TurnEnded:
		m.showEnd(e.Outcome)
	default:
		m.showNotice(e)
	}
}

func (m *model) showNotice(e agent.Event) {
	switch e.Type {
	case agent.Retried:
		m.endReply()
		m.say(style.Magenta, e.Text)
	case agent.Warned:
		m.activity = ""
		m.say(style.Magenta, e.Text)
	case agent.Compacting:
		m.activity = "Summarising"
	case agent.Compacted:
		m.activity = ""
		m.fold(folded{title: "summary", text: e.Text})
		m.say(style.Dim, "The conversation was summarised. Ctrl-O shows the summary.")
	case agent.Cleared:
		m.say(style.Dim, fmt.Sprintf("%d old tool results were cleared to save room.", len(e.Stubs)))
	case agent.Noted:
		if first, _, _ := strings.Cut(e.Text, "\n"); e.Topic == "" && !strings.HasPrefix(first, app.UserCommandNote) {
			m.fold(folded{title: "note to the model", text: e.Text})
			m.print(m.theme.Paint(style.Dim, style.Fit("- "+style.Safe(first), m.width-1)))
		}
	}
}

func (m *model) showUser(text string) {
	if i := slices.Index(m.steering, text); i >= 0 {
		m.steering = slices.Delete(m.steering, i, i+1)
	}
	m.print("")
	lines := strings.Split(style.Safe(text), "\n")
	for i, line := range lines[:min(len(lines), userRows)] {
		prefix := "  "
		if i == 0 {
			prefix = m.theme.Paint(style.Cyan, "> ")
		}
		m.print(style.Hang(prefix, m.theme.Paint(style.Bold, style.Fit(line, 10*m.width)), m.width-1)...)
	}
	if len(lines) > userRows {
		m.say(style.Dim, fmt.Sprintf("(%d more lines)", len(lines)-userRows))
	}
	m.print("")
}

func (m *model) showText(text string) {
	if !m.speaking {
		if text = strings.TrimLeft(text, " \r\n"); text == "" {
			return
		}
		m.endThought()
		m.speaking = true
		m.print("")
	}
	m.print(m.reply.Write(text)...)
}

func (m *model) endThought() {
	if thought := strings.TrimSpace(m.thought.String()); thought != "" {
		m.fold(folded{title: "thinking", text: thought})
		m.print(m.theme.Paint(style.Dim, style.Fit("~ "+style.Line(thought), m.width-1)))
	}
	m.thought.Reset()
}

func (m *model) endReply() {
	m.endThought()
	if m.speaking {
		m.print(append(m.reply.Close(), "")...)
	}
	m.speaking = false
}

// call returns a running call, or a stand-in for one that began before what is shown.
func (m *model) call(id string) *call {
	if i := slices.IndexFunc(m.running, func(c *call) bool { return c.id == id }); i >= 0 {
		return m.running[i]
	}
	return &call{}
}

func (m *model) showResult(e agent.Event) {
	c, text := m.call(e.CallID), strings.TrimRight(textOf(e), "\n")
	m.running = slices.DeleteFunc(m.running, func(other *call) bool { return other == c })
	if e.Tool == "todo" && !e.IsError {
		return // the live part shows the list
	}
	label := cmp.Or(c.label, e.Tool)
	m.fold(folded{label, text, e.Diff})
	lines := strings.Split(style.Safe(strings.TrimSpace(strings.TrimSuffix(text, e.Text))), "\n")
	mark, size := m.theme.Paint(style.Green, "+"), ""
	if e.IsError {
		mark = m.theme.Paint(style.Red, "x")
	} else if len(lines) > 1 && e.Diff == "" {
		size = fmt.Sprintf("  (%d lines)", len(lines))
	}
	name, rest, _ := strings.Cut(style.Safe(label), " ")
	m.print(style.Fit(mark+" "+m.theme.Paint(style.Bold, name)+" "+rest, m.width-1-len(size)) + m.theme.Paint(style.Dim, size))
	switch {
	case strings.HasPrefix(e.CallID, app.UserCallPrefix):
		m.printIndented(lines, userOutputRows)
	case e.IsError:
		if hidden := len(lines) - 1 - errorRows; hidden > 1 { // the cause comes first, and a command's own at its end
			lines = slices.Replace(lines, 1, 1+hidden, fmt.Sprintf("(%d lines; Ctrl-O shows all)", hidden))
		}
		for _, line := range lines {
			m.print(style.Hang("  ", m.theme.Paint(style.Red, style.Fit(line, 3*m.width)), m.width-1)...)
		}
	case e.Diff != "" && !c.diffShown:
		m.printIndented(m.diffLines(e.Diff), diffRows)
	}
	for line := range strings.Lines(style.Safe(e.Text)) {
		m.print(style.Hang("  ", m.theme.Paint(style.Magenta, strings.TrimSpace(line)), m.width-1)...)
	}
}

// diffLines fits a diff for printIndented.
func (m *model) diffLines(diff string) []string { return m.theme.Diff(diff, m.width-3) }

func (m *model) printIndented(lines []string, most int) {
	for _, line := range lines[:min(len(lines), most)] {
		for _, row := range style.Rows(line, m.width-3) {
			m.print("  " + row)
		}
	}
	if len(lines) > most {
		m.print(m.theme.Paint(style.Dim, fmt.Sprintf("  (%d more lines; Ctrl-O shows all)", len(lines)-most)))
	}
}

func (m *model) showSubAgent(e agent.Event) {
	switch c := m.call(e.CallID); e.Inner.Type {
	case agent.ToolStarted:
		c.steps++
		c.detail = fmt.Sprintf("call %d: %s %s", c.steps, e.Inner.Tool, style.Line(e.Inner.Title))
	case agent.Waiting, agent.Retried, agent.Warned:
		c.detail = e.Inner.Text
	case agent.ToolFinished:
		if e.Inner.Diff != "" { // a change to the project is the user's business, whoever made it
			m.fold(folded{e.Title, textOf(*e.Inner), e.Inner.Diff})
			m.print(style.Fit(m.theme.Paint(style.Green, "+ ")+style.Line("["+e.Title+"] "+strings.SplitN(textOf(*e.Inner), "\n", 2)[0]), m.width-1))
		}
	}
}

func (m *model) showEnd(outcome *agent.Outcome) {
	m.endReply()
	m.outcome, m.activity = outcome, ""
	switch outcome.Reason {
	case agent.Done:
	case agent.Interrupted:
		m.say(style.Magenta, "Interrupted.")
	default:
		m.say(style.Red, strings.TrimSuffix(outcome.Error, "; continue with -c"))
	}
}

func (m *model) fold(f folded) {
	if m.folded = append(m.folded, f); len(m.folded) > foldedKept {
		m.folded = slices.Delete(m.folded, 0, 1)
	}
}

// expand prints the latest thing that was folded, and next time the one before.
func (m *model) expand() {
	if len(m.folded) == 0 {
		return
	}
	f := m.folded[len(m.folded)-1]
	m.folded = m.folded[:len(m.folded)-1]
	m.print("")
	m.say(style.Bold, f.title)
	var lines []string
	if f.text != "" {
		lines = strings.Split(style.Safe(f.text), "\n")
	}
	if f.diff != "" && !strings.Contains(f.text, f.diff) {
		lines = append(lines, m.diffLines(f.diff)...)
	}
	m.printIndented(lines, len(lines))
	m.print("")
}
