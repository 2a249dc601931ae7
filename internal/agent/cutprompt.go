package agent

import (
	"fmt"
	"math/bits"

	"cc4u/internal/llm"
)

// minCutTokens is below any server's window. A smaller count leaves out what the server had cached.
const minCutTokens = 1000

// inputCount is the size of a request, by the server's count and by our estimate.
type inputCount struct {
	counted, estimated int
	messages, rewrites int // of the history, until then
}

// warnOfCutPrompt notices a server that, like Ollama, drops what doesn't fit its window and says nothing.
// It comes before the reply joins the history.
func (t *turn) warnOfCutPrompt(usage llm.Usage) {
	if t.warnedOfCut {
		return
	}
	whole, latest, thinks := t.History.textTokens()
	before, now := t.lastInput, inputCount{usage.AllInput(), whole, len(t.History.Messages), t.History.size.rewrites}
	t.lastInput = now
	if thinks || before.rewrites != now.rewrites { // then a count may rightly fall
		before = inputCount{}
	}

	// The estimate errs high, so only a count far below it is a sign, or one that stops at a usual window.
	share, atLimit := 0.4, nearPowerOfTwo(now.counted)
	if atLimit {
		share = 0.7
	}
	fallsShort := func(unsure int) bool {
		return now.counted < before.counted+int(share*float64(now.estimated-before.estimated-unsure))
	}
	onlyUncached := !atLimit && latest < whole && now.counted <= latest+latest/10
	if now.counted < minCutTokens || onlyUncached || !fallsShort(0) { // which spares most steps a pass over the text
		return
	}
	if fallsShort(paddingTokens(t.History.Messages[before.messages:])) {
		t.warnedOfCut = true
		t.Record(Event{Type: Warned, Text: fmt.Sprintf(
			"the server read only %d tokens of about %d, so it seems to have cut the prompt, and the model may miss its instructions or your request; "+
				"give the server a larger window (for Ollama, OLLAMA_CONTEXT_LENGTH), and cc4u the same with --context-window", now.counted, whole)})
	}
}

// paddingTokens is the part of an estimate that comes from runs of one character, as in a table. A server counts next to nothing for those.
func paddingTokens(messages []*llm.Message) int {
	bytes := 0
	for _, m := range messages {
		for _, b := range m.Blocks {
			for _, text := range []string{b.Text, string(b.Input), llm.TextOf(b.Content)} {
				for i := 2; i < len(text); i++ {
					if text[i] == text[i-1] && text[i-1] == text[i-2] {
						bytes++
					}
				}
			}
		}
	}
	return bytes / llm.BytesPerToken
}

func nearPowerOfTwo(n int) bool {
	const slack = 8
	return bits.Len(uint(max(n-slack, 0))) != bits.Len(uint(n+slack))
}

// textTokens estimates what every server must count, in the whole request and since the model last spoke.
// Thinking and images are left out: servers differ in what they make of them.
func (h *History) textTokens() (whole, latest int, thinks bool) {
	var textOf func([]llm.Block) int
	textOf = func(blocks []llm.Block) (bytes int) {
		for i := range blocks {
			if b := &blocks[i]; b.IsThinking() {
				thinks = true
			} else {
				bytes += len(b.Text) + len(b.Input) + textOf(b.Content)
			}
		}
		return bytes
	}
	whole = h.FixedTokens()
	latest = whole
	for _, m := range h.Messages {
		tokens := textOf(m.Blocks) / llm.BytesPerToken
		if whole += tokens; m.Role == llm.Assistant {
			latest = 0
		}
		latest += tokens
	}
	return whole, latest, thinks
}
