package exchange

import (
	"strings"
	"testing"

	"cc4u/internal/llm"
)

func TestThinkTagsHoweverTheTextIsCut(t *testing.T) {
	for _, c := range []struct{ text, thought, answer string }{
		{"<think>a</think>b", "a", "b"},
		{" \n<think>\n想\n</think>\n\n答 <think>x</think>", "想", "答 <think>x</think>"},
		{"<think>\n\n</think>\n\nb", "", "b"},
		{"<think>is `</think>` a tag?</think> yes", "is `</think>` a tag?", "yes"},
		{"<think>never closed </thin", "never closed </thin", ""},
		{"<thinking>a</thinking>b", "a", "b"},
		{"<thought>a</thought>b", "a", "b"},
		{"[THINK]a[/THINK]b", "a", "b"},
		{"a\n</think>\n\nb", "a", "b"},
		{"好的。</think>答", "好的。", "答"},
		{"a\n</think>", "a", ""},
		{"</think>b", "", "b"},
		{text: "<thin"},
		{text: "  <thinker> a <"},
		{text: "`<think>` opens it"},
		{text: "It writes <think>a.</think> first."},
		{text: "It ends with </think>"},
		{text: "标签</think>表示结束"},
		{text: "</think> is the closing tag"},
		{text: "Like so:\n```\n</think>\n```"},
		{text: "Split at `.</think>`."},
	} {
		if c.thought == "" && c.answer == "" {
			c.answer = c.text
		}
		if thought, answer := new(thinkTags).split(c.text); thought.Text != c.thought || answer != c.answer {
			t.Errorf("%q was split into %q and %q", c.text, thought.Text, answer)
		}
		// Before a lone closing tag, text is shown as thinking only if the tag is expected.
		lone := c.thought != "" && strings.HasPrefix(c.text, c.thought)
		for size := 1; size <= len(c.text); size++ {
			if thought, answer := showInPieces(c.text, size, lone); thought != c.thought || answer != c.answer {
				t.Errorf("%q in pieces of %d was shown as %q and %q", c.text, size, thought, answer)
			}
		}
	}
}

func TestUnexpectedClosingTagStartsAParagraph(t *testing.T) {
	if thought, answer := showInPieces("Hm.</think>b", 1, false); thought != "Hm." || answer != "Hm.\n\nb" {
		t.Errorf("shown as %q and %q", thought, answer)
	}
}

func showInPieces(text string, size int, expectUnopened bool) (thought, answer string) {
	shown := map[llm.ProgressKind]string{}
	tags := thinkTags{show: func(kind llm.ProgressKind, text string) { shown[kind] += text }, expectUnopened: expectUnopened}
	for i := 0; i < len(text); i += size {
		tags.write(text[i:min(i+size, len(text))])
	}
	tags.finish()
	return strings.TrimSpace(shown[llm.MoreThinking]), shown[llm.MoreText]
}
