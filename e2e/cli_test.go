package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/agent"
)

func TestWrongUsageExitsWith2(t *testing.T) {
	w := newWorld(t)
	for _, args := range [][]string{
		{"--bogus"},
		{"-p"},
		{"-p", " "},
		{"-p", "Hi", "--output-format", "xml"},
		{"-p", "Hi", "--permission-mode", "wild"},
		{"-p", "Hi", "--allow", "bash(ls"},
		{"-p", "Hi", "--effort", "lots"},
		{"-p", "Hi", "--max-turns", "-1"},
		{"-p", "Hi", "--max-cost", "NaN"},
		{"-p", "Hi", "-c", "-r", "abc"},
	} {
		contains(t, w.exits(2, args...).stderr, "cc4u: ", "--help")
	}
	equal(t, "requests", len(w.model.Requests()), 0)
}

func TestWaysToGiveThePrompt(t *testing.T) {
	for _, c := range []struct {
		args        []string
		stdin, want string
	}{
		{[]string{"-p", "help"}, "", "help"},
		{[]string{"-p", "- a list"}, "", "- a list"},
		{[]string{"-p", "--model", "m", "two", "words"}, "", "two words"},
		{[]string{"-p"}, "\uFEFF你好\r\n", "你好"},
		{[]string{"-p", "Review"}, "\xff\xfeo\x00k\x00", "Review\n\n<stdin>\nok\n</stdin>"},
	} {
		t.Run(c.want, func(t *testing.T) {
			w := newWorld(t, done)
			w.stdin = c.stdin
			w.run(c.args...)
			texts := w.model.Last().Blocks("text")
			equal(t, "prompt", texts[len(texts)-1].Text, c.want)
		})
	}
}

func TestHugePipedInputIsRefused(t *testing.T) {
	w := newWorld(t)
	w.stdin = strings.Repeat("x", 3<<20)
	contains(t, w.exits(1, "-p", "Hi").stderr, "over 2 MB")
}

func TestEventStream(t *testing.T) {
	w := newWorld(t, with(think("hm"), edit("a.txt", "old", "new")), done)
	w.write("a.txt", "old\n")
	out := w.run("-p", "Go", "--permission-mode", "accept-edits", "--output-format", "stream-json")

	var types []agent.EventType
	for line := range strings.Lines(out.stdout) {
		types = append(types, decode[agent.Event](t, line).Type)
	}
	equal(t, "events", fmt.Sprint(slices.Compact(types)),
		"[started prompt note user thinking_delta assistant tool_start tool_result text_delta assistant turn_end]")
	contains(t, events(t, out.stdout, agent.ToolFinished)[0].Diff, "-old\n+new\n")
	equal(t, "answer", events(t, out.stdout, agent.TurnEnded)[0].Outcome.Answer, "done")
	equal(t, "stderr", out.stderr, "")
}

func TestEscapeSequencesNeverReachTheTerminal(t *testing.T) {
	const title = "\x1b]0;owned\a\u009b"
	w := newWorld(t, with(say(title), read(title)), with(say("a"+title+"\rb")))
	out := w.run("-p", "Go")
	lacks(t, out.stdout+out.stderr, "\x1b", "\a", "\r", "\u009b")
	contains(t, out.stdout, `a\x1b]0;owned`)
}
