package exchange

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cc4u/internal/llm"
)

const (
	closeThink = "</think>"
	maxIndent  = 256 // bytes of white space before an opening tag
	lookAhead  = 2   // bytes after a closing tag that tell it from a mention
)

var thinkTagPairs = [][2]string{
	{"<think>", closeThink}, {"<thinking>", "</thinking>"}, {"<thought>", "</thought>"}, {"[THINK]", "[/THINK]"},
}

// thinkTags sets apart the reasoning that a server leaves at the start of a reply's text.
type thinkTags struct {
	show           func(llm.ProgressKind, string)
	reasonedApart  bool // the server sent reasoning in its own field, so the text doesn't begin inside any
	expectUnopened bool // the chat template opens the tag, so the text is shown as thinking until it is closed
	cut            bool // the reply ended before the model had finished

	finished   bool
	text       strings.Builder
	shown      int    // bytes of text
	closing    string // empty until it is known how the text begins
	opened     bool
	closed     bool
	start, end int // of the thought
	answer     int // where it starts
}

func lastThoughtWasUnopened(history []*llm.Message) bool {
	for _, m := range slices.Backward(history) {
		if m.Role == llm.Assistant {
			return m.Blocks[0].Name == llm.ThoughtUnopened && m.Blocks[0].IsThinking()
		}
	}
	return false
}

func (t *thinkTags) write(more string) {
	t.text.WriteString(more)
	t.advance(false)
}

// finish shows what was held back in case it began a tag.
func (t *thinkTags) finish() {
	t.advance(true)
	if !t.finished && !t.closed && !t.isThoughtToTheEnd() && t.showsAsThinking() { // it was the answer after all
		t.show(llm.MoreText, t.text.String())
	}
	t.finished = true
}

// split gives the same result for a text however it was cut into pieces.
func (t *thinkTags) split(text string) (thought llm.Block, answer string) {
	whole := thinkTags{show: func(llm.ProgressKind, string) {}, reasonedApart: t.reasonedApart, expectUnopened: t.expectUnopened, cut: t.cut}
	whole.text.WriteString(text)
	whole.advance(true)
	switch {
	case whole.closed:
		thought.Text, answer = text[whole.start:whole.end], text[whole.answer:]
	case whole.isThoughtToTheEnd():
		thought.Text = text[whole.start:]
	default:
		return thought, text
	}
	thought.Kind, thought.Name, thought.Text = llm.KindThinking, llm.ThoughtInText, strings.TrimSpace(thought.Text)
	if !whole.opened {
		thought.Name = llm.ThoughtUnopened
	}
	return thought, answer
}

func (t *thinkTags) showsAsThinking() bool { return t.opened || (t.expectUnopened && !t.reasonedApart) }

func (t *thinkTags) isThoughtToTheEnd() bool { return t.opened || (t.cut && t.showsAsThinking()) }

func (t *thinkTags) advance(final bool) {
	text := t.text.String()
	if t.closing == "" && !t.findOpening(text, final) {
		return
	}
	if !t.closed && !t.findClosing(text, final) {
		return
	}
	if t.shown == t.answer {
		t.answer = len(text) - len(strings.TrimLeftFunc(text[t.answer:], unicode.IsSpace))
		t.shown = t.answer
	}
	t.showUpTo(llm.MoreText, len(text))
}

// findOpening reports whether enough has come to tell if the text begins with a tag.
func (t *thinkTags) findOpening(text string, final bool) bool {
	rest := strings.TrimLeft(text, " \t\r\n")
	if indent := len(text) - len(rest); indent <= maxIndent {
		for _, pair := range thinkTagPairs {
			if strings.HasPrefix(rest, pair[0]) {
				t.opened, t.closing, t.start, t.shown = true, pair[1], indent+len(pair[0]), indent+len(pair[0])
				return true
			}
			if !final && strings.HasPrefix(pair[0], rest) {
				return false
			}
		}
	}
	t.closing = closeThink
	return true
}

// findClosing shows what comes before the closing tag, and reports whether that has come.
func (t *thinkTags) findClosing(text string, final bool) bool {
	kind := llm.MoreText
	if t.showsAsThinking() {
		kind = llm.MoreThinking
	}
	for {
		i := strings.Index(text[t.shown:], t.closing)
		if i < 0 {
			held := min(len(t.closing), len(text)-t.shown)
			for held > 0 && (final || !strings.HasSuffix(text, t.closing[:held])) {
				held--
			}
			t.showUpTo(kind, len(text)-held)
			return false
		}
		at, after := t.shown+i, t.shown+i+len(t.closing)
		switch {
		case !final && len(text) < after+lookAhead:
			return false
		case !t.closes(text[:at], text[after:]):
			t.showUpTo(kind, after)
			continue
		case kind == llm.MoreText && t.shown > 0: // too late to take back, so the answer starts a paragraph
			t.show(llm.MoreText, "\n\n")
			t.shown = 0
		}
		t.showUpTo(llm.MoreThinking, at)
		t.closed, t.end, t.answer, t.shown = true, at, after, after
		return true
	}
}

// closes tells a closing tag from a mention of one. Without an opening tag, it must
// stand between sentences and outside code.
func (t *thinkTags) closes(before, after string) bool {
	if t.opened {
		return !strings.HasSuffix(before, "`") || !strings.HasPrefix(after, "`")
	}
	goesOn := len(after) >= lookAhead && after[0] == ' ' && after[1] >= 'a' && after[1] <= 'z'
	if goesOn || strings.TrimSpace(before) == "" {
		return !goesOn
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(before, " "))
	betweenSentences := strings.ContainsRune("\n.!?。！？", last) || (t.expectUnopened && !strings.HasSuffix(before, " "))
	inCode := strings.Count(before, "```")%2 == 1 || strings.Count(before[strings.LastIndexByte(before, '\n')+1:], "`")%2 == 1
	return !t.reasonedApart && betweenSentences && !inCode && !strings.Contains(before, "<think")
}

func (t *thinkTags) showUpTo(kind llm.ProgressKind, end int) {
	t.show(kind, t.text.String()[t.shown:end])
	t.shown = end
}
