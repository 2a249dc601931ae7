package agent

import (
	"slices"
	"strings"

	"cc4u/internal/llm"
)

// History is a conversation as the model sees it. It changes only through Apply, so replaying
// a session's events gives back the very messages that were sent.
type History struct {
	System   string
	Tools    []llm.ToolSpec
	Messages []*llm.Message
	Usage    llm.Usage // of the whole session
	Turn     int       // the number of the latest, even if it was rewound
	// RefusedTurn is the number of the turn in which the latest reply came, if that was a refusal.
	RefusedTurn int

	turn     int // the latest that is still in the conversation
	size     sizer
	standing []Event     // the latest note on each topic
	calls    []llm.Block // of the last reply, until all are answered
	results  []llm.Block // in the order of calls, whatever order they finish in
}

// Skip takes in an event that a rewind cut out, for what can't be taken back:
// its tokens are spent, its turn's number is used, and thinking that was refused would be again.
func (h *History) Skip(e Event) {
	if e.Usage != nil {
		h.Usage = h.Usage.Plus(*e.Usage)
	}
	h.Turn = max(h.Turn, e.Turn)
	if e.Type == ThinkingDropped {
		h.rewrite(0, false)
	}
}

// Apply takes in one event.
func (h *History) Apply(e Event) {
	h.Skip(e)
	switch e.Type {
	case PromptFrozen:
		h.System, h.Tools = e.Text, e.Tools
		h.size.grow(h.FixedTokens())
	case UserSaid:
		h.add(llm.User, append(slices.Clone(e.Content), llm.Text(e.Text))...) // models do best with images first
		h.turn = max(h.turn, e.Turn)
	case Attached:
		h.add(llm.User, e.Content...)
	case Noted:
		h.add(llm.User, h.noteBlock(e.Text, e.Topic))
		h.keepStanding(e)
	case Replied:
		h.add(llm.Assistant, e.Content...)
		h.size.measure(e.Usage)
		if h.RefusedTurn = 0; e.Stop == llm.StopRefusal {
			h.RefusedTurn = h.turn
		}
		h.calls = llm.OfKind(e.Content, llm.KindToolUse)
		h.results = make([]llm.Block, len(h.calls))
	case ToolFinished:
		h.answer(e)
	case Cleared:
		h.rewrite(h.clear(e.Stubs), e.KeepsThinking)
	case Compacted:
		h.compact(e.Text, e.Kept)
		h.rewrite(0, e.KeepsThinking)
	}
}

// Offers reports whether the model was told of a tool.
func (h *History) Offers(tool string) bool {
	return slices.ContainsFunc(h.Tools, func(t llm.ToolSpec) bool { return t.Name == tool })
}

// Notes returns the latest note on each topic.
func (h *History) Notes() []string {
	notes := make([]string, len(h.standing))
	for i, note := range h.standing {
		notes[i] = note.Text
	}
	return notes
}

// Standing returns the latest note on a topic.
func (h *History) Standing(topic string) string {
	if i := h.standingIndex(topic); i >= 0 {
		return h.standing[i].Text
	}
	return ""
}

func (h *History) standingIndex(topic string) int {
	return slices.IndexFunc(h.standing, func(e Event) bool { return e.Topic == topic })
}

func (h *History) keepStanding(note Event) {
	switch i := h.standingIndex(note.Topic); {
	case note.Topic == "":
	case i >= 0:
		h.standing[i] = note
	default:
		h.standing = append(h.standing, note)
	}
}

// noteBlock marks only news as cc4u's: a small model copies any mark that opens the conversation into its replies.
// A session whose system prompt explains a tag keeps it, since its thinking is bound to what was sent.
func (h *History) noteBlock(text, topic string) llm.Block {
	switch {
	case strings.Contains(h.System, "<cc4u> tags"):
		return llm.Text("<cc4u>\n" + text + "\n</cc4u>")
	case topic == "":
		return llm.Text("An automatic note, not from the user: " + text)
	}
	return llm.Text(text)
}

func (h *History) add(role llm.Role, blocks ...llm.Block) {
	if len(blocks) > 0 {
		h.Messages = append(h.Messages, &llm.Message{Role: role, Blocks: blocks})
		h.size.grow(llm.EstimateBlocks(blocks))
	}
}

func (h *History) answer(e Event) {
	i := slices.IndexFunc(h.calls, func(call llm.Block) bool { return call.ID == e.CallID })
	if i < 0 {
		return
	}
	h.results[i] = llm.Block{Kind: llm.KindToolResult, ID: e.CallID, Content: e.Content, IsError: e.IsError}
	if len(h.unanswered()) == 0 {
		h.add(llm.User, h.results...)
		h.calls, h.results = nil, nil
	}
}

func (h *History) unanswered() []llm.Block {
	var open []llm.Block
	for i, call := range h.calls {
		if h.results[i].Kind == "" {
			open = append(open, call)
		}
	}
	return open
}
