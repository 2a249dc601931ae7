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
		for size := 1; size <= len(c.text); size++ {
			shown := map[llm.ProgressKind]string{}
			tags := thinkTags{show: func(kind llm.ProgressKind, text string) { shown[kind] += text }}
			for i := 0; i < len(c.text); i += size {
				tags.write(c.text[i:min(i+size, len(c.text))])
			}
			tags.finish()
			text := shown[llm.MoreText]
			if before, _, _ := strings.Cut(c.text, closeThink); !tags.opened && c.thought != "" {
				_, rest, shownAlready := strings.Cut(text, "\n\n") // a lone closing tag may come too late
				if shownAlready && strings.HasPrefix(before, text[:1]) {
					text = strings.TrimLeft(rest, "\n")
				}
			}
			if text != c.answer || strings.TrimSpace(shown[llm.MoreThinking]) != c.thought {
				t.Errorf("%q in pieces of %d was shown as %#v", c.text, size, shown)
			}
			if thought, answer := tags.split(c.text); thought.Text != c.thought || answer != c.answer {
				t.Fatalf("%q was split into %q and %q", c.text, thought.Text, answer)
			}
		}
	}
}
