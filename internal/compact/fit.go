package compact

import (
	"fmt"
	"unicode/utf8"

	"cc4u/internal/llm"
)

const minResultBytes = 400

// Fit keeps the results of one reply within a third of a request, so that the model gets to read them
// before they are summarised away. In a large window it does nothing: the tools' own limits are lower.
func (c *Compactor) Fit(text string, siblings int) string {
	room := max(c.limit/3*llm.BytesPerToken/siblings, minResultBytes)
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
