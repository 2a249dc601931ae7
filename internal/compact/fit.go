package compact

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"cc4u/internal/llm"
)

// ResultRoom is what is left before a summary is due, or else as much as a summary can leave
// standing, so that the model always gets to read its results.
func (c *Compactor) ResultRoom() int {
	return max(c.summarizeAt()-c.Agent.History.Tokens(), c.usable()/3) * llm.BytesPerToken
}

// usable is what a request has room for beside the prompt and the notes, which no summary shrinks.
func (c *Compactor) usable() int {
	history := &c.Agent.History
	return max(0, c.limit-history.FixedTokens()-llm.Estimate(strings.Join(history.Notes(), "")))
}

// Fit keeps a result's head and tail, and saves the whole.
func (c *Compactor) Fit(text string, room int) string {
	if len(text) <= room {
		return text
	}
	note := fmt.Sprintf("\n[Cut to fit the context window. Ask for less, or read the whole in pages: %s ]\n", c.save(text))
	return head(text, room*3/4) + note + tail(text, room/4)
}

// head returns at most the first n bytes, in whole characters.
func head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}

// tail returns about the last n bytes, in whole characters.
func tail(text string, n int) string { return text[len(head(text, max(0, len(text)-n))):] }
