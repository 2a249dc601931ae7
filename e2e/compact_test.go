package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm/llmtest"
)

func isSummary(r *request) bool { return len(r.Tools) == 0 }

// summarizing answers requests for a summary with one reply, and others with the replies in order.
func summarizing(summary reply, replies ...reply) llmtest.Script {
	var next atomic.Int64
	return func(r *request) reply {
		if isSummary(r) {
			return summary
		}
		return replies[min(int(next.Add(1)), len(replies))-1]
	}
}

// pages writes files of about so many bytes, and returns a step that reads each.
func (w *world) pages(count, size int) []reply {
	steps := make([]reply, count)
	for i := range steps {
		name := fmt.Sprintf("page%d.txt", i)
		w.write(name, fmt.Sprintf("start-%d\n%send-%d\n", i, strings.Repeat("some ordinary words in a file\n", size/30), i))
		steps[i] = with(think("next"), read(name))
	}
	return steps
}

func (w *world) summaryRequests() (all []*request, text string) {
	for _, r := range w.model.Requests() {
		if isSummary(r) && !r.Overflowed {
			all, text = append(all, r), text+r.Text()
		}
	}
	return all, text
}

func (w *world) requireNoOverflow() {
	w.t.Helper()
	for i, r := range w.model.Requests() {
		if r.Overflowed {
			w.t.Fatalf("request %d has %d tokens, and exceeds the window", i, r.Tokens())
		}
	}
}

func TestThousandStepsInASmallWindow(t *testing.T) {
	for _, killAt := range []int{-1, 487} {
		t.Run(fmt.Sprint("killed at ", killAt), func(t *testing.T) {
			w := newWorld(t)
			w.model.SetWindow(40_000)
			reads := w.pages(50, 3000)
			w.write("page7.txt", strings.Repeat("一行很长的中文文字，用来填满窗口。\n", 2000))
			var step atomic.Int64
			reached := make(chan struct{})
			w.model.SetScript(func(r *request) reply {
				if isSummary(r) {
					return with(say("Stuff happened."))
				}
				switch n := int(step.Add(1)) - 1; {
				case n == killAt:
					close(reached)
					return reply{Parts: []llmtest.Part{think("hm")}, Fault: llmtest.Stall}
				case n == 0:
					return with(think("plan"), todo(input{"content": "Paint the tank", "status": "in_progress"}),
						call("task", input{"action": "create", "subject": "Ship level two"}), write("Assets/Tank.cs", "x"))
				case n < 1000:
					return with(think(strings.Repeat("thinking ", 20)), say(strings.Repeat("Going on. ", 20)), reads[n%50].Parts[1])
				}
				return with(think("finished"), say("done"))
			})
			flags := []string{"--context-window", "40000", "--permission-mode", "bypass", "-p"}
			if killAt < 0 {
				w.run(append(flags, "Never touch the red button.")...)
			} else {
				cmd := w.command(append(flags, "Never touch the red button.")...)
				must(t, cmd.Start())
				<-reached
				must(t, cmd.Process.Kill())
				_ = cmd.Wait()
				w.run(append(flags, "Go on.", "-c")...)
			}

			w.requireNoOverflow()
			equal(t, "steps", step.Load(), 1001)
			contains(t, w.model.Last().Text(), "Stuff happened.", "Never touch the red button.", "[>] Paint the tank", "Ship level two", "Assets/Tank.cs")
			log := w.read(w.sessionFiles("log.jsonl")[0])
			clearings, summaries := len(events(t, log, agent.Cleared)), len(events(t, log, agent.Compacted))
			t.Logf("%d clearings, %d summaries", clearings, summaries)
			if clearings == 0 || clearings+summaries > 150 {
				t.Errorf("%d clearings and %d summaries are not rare batches", clearings, summaries)
			}
		})
	}
}

func TestClearingKeepsTheLatestThreeAndSkills(t *testing.T) {
	w := newWorld(t)
	w.write(".cc4u/skills/paint/SKILL.md", "---\nname: paint\ndescription: Painting\n---\n"+strings.Repeat("Use red. ", 200))
	w.userSettings(`{"contextWindow": 100000, "clearAt": 0.15}`)
	reads := w.pages(12, 6000)
	w.model.SetScript(func(r *request) reply {
		switch saved := regexp.MustCompile(`It is in (.*) \]`).FindStringSubmatch(r.Text()); {
		case r.Number == 0:
			return with(think("first"), call("skill", input{"name": "paint"}))
		case saved == nil:
			return reads[r.Number-1]
		case !strings.Contains(r.LastText(), "end-0"):
			return with(think("again"), read(saved[1]))
		}
		return done
	})
	w.work()

	requests := w.model.Requests()
	cleared := requests[len(requests)-2]
	results := cleared.Results()
	contains(t, results[0], "Use red.")
	for i, result := range results[1:] {
		if i < len(results)-4 {
			contains(t, result, "Cleared", fmt.Sprintf(`read {"path":"page%d.txt"}`, i))
		} else {
			contains(t, result, fmt.Sprint("end-", i))
		}
	}
	equal(t, "thinking before the first change", len(cleared.Blocks("thinking")), 2)
}

func TestProviderThatNeedsThinkingKeepsItThroughARewrite(t *testing.T) {
	w := newWorld(t)
	w.model.UnbindThinking()
	w.env["DEEPSEEK_BASE_URL"], w.env["DEEPSEEK_API_KEY"] = w.model.URL, "dummy-key"
	w.userSettings(`{"provider": "deepseek", "contextWindow": 100000, "clearAt": 0.15}`)
	w.model.SetScript(summarizing(with(say("Summary.")), append(w.pages(12, 6000), with(think("full"), call("compact", input{})), done)...))
	w.work()

	contains(t, w.model.Requests()[12].Text(), "Cleared")
	contains(t, w.model.Last().Text(), "Summary.")
	for _, r := range w.model.Requests() {
		equal(t, "thinking blocks", len(r.Blocks("thinking")), len(r.Blocks("tool_use")))
	}
}

func TestSummaryCarriesStateOverAndHeedsTheFocus(t *testing.T) {
	w := newWorld(t)
	w.write("AGENTS.md", "Use tabs.")
	w.write(".cc4u/skills/paint/SKILL.md", "---\nname: paint\ndescription: Painting\n---\nUse red.")
	w.model.SetScript(summarizing(with(say("A summary.")), append(append(
		[]reply{with(call("skill", input{"name": "paint"}), todo(input{"content": "Paint"}), todo(input{"content": ""}), write("Tank.cs", "x"))},
		w.pages(4, 9000)...), done)...))
	w.run("-p", "First wish", "--permission-mode", "bypass")
	w.run("-c", "-p", "Second wish")

	contains(t, w.run("-c", "-p", "/compact the shader bug").stderr, "summarising")
	summaries, seen := w.summaryRequests()
	equal(t, "requests for a summary", len(summaries), 1)
	contains(t, seen, "First wish", "start-0", "end-3", "Second wish", "focus", "the shader bug")
	equal(t, "cache written for a summary", summaries[0].Usage.CacheWrite, 0)

	w.run("-c", "-p", "Third wish")
	text := w.model.Last().Text()
	contains(t, text, "A summary.", "First wish", "Second wish", "Third wish", "Use tabs.", "Use red.", "[ ] Paint", "Tank.cs", w.sessionFiles("log.jsonl")[0])
	lacks(t, text, "start-0", "/compact")

	w.script(with(call("grep", input{"pattern": "start-0", "path": w.sessionFiles("log.jsonl")[0]})), done)
	w.run("-c", "-p", "Look it up")
	contains(t, w.model.Last().LastText(), "start-0")
}

func TestCompactToolWaitsForItsSiblings(t *testing.T) {
	w := newWorld(t)
	w.model.SetScript(summarizing(with(say("A summary.")),
		append(w.pages(4, 9000), with(think("full"), call("compact", input{"focus": "page sizes"}), bash("echo sibling")), done)...))
	results := w.work()
	_, seen := w.summaryRequests()
	contains(t, seen, "page sizes")
	equal(t, "the sibling's result", results[len(results)-1], "sibling\n")
	lacks(t, w.model.Last().Text(), "start-0")
}

func TestBadSummaryReplacesNothing(t *testing.T) {
	for cause, summary := range map[string]reply{
		"it was empty": with(think("hm"), say(" ")),
		"declined":     {Parts: []llmtest.Part{say("No.")}, Stop: "refusal"},
		"output limit": {Parts: []llmtest.Part{say("Half of it")}, Stop: "max_tokens"},
		"Nope":         llmtest.Fail(400, "invalid_request_error", "Nope"),
	} {
		t.Run(cause, func(t *testing.T) {
			w := newWorld(t)
			w.model.SetScript(summarizing(summary, append(w.pages(2, 3000), with(think("full"), call("compact", input{})), done)...))
			w.work()
			contains(t, w.model.Last().Text(), "start-0", "Compaction failed", cause)
			contains(t, w.exits(1, "-c", "-p", "/compact").stderr, "nothing was replaced", cause)
			w.work("-c")
			equal(t, "thinking blocks", len(w.model.Last().Blocks("thinking")), 3)
		})
	}
}

// cc4u believes in a large window here, and learns better from the server.
func TestOverflowIsSummarisedInParts(t *testing.T) {
	w := newWorld(t)
	w.userSettings(`{"models": {"claude-sonnet-5-5": {"maxOutput": 2000}}}`)
	w.script(append(w.pages(20, 9000), done)...)
	w.work()

	w.model.SetWindow(16_000)
	w.model.SetScript(func(r *request) reply {
		if isSummary(r) { // it repeats every mark that it is shown
			return with(say("Saw " + strings.Join(regexp.MustCompile(`start-\d+;?`).FindAllString(r.Text(), -1), " ")))
		}
		return done
	})
	w.work("-c")

	if parts, _ := w.summaryRequests(); len(parts) < 3 {
		t.Errorf("%d parts", len(parts))
	}
	for i := range 19 {
		contains(t, w.model.Last().Text(), fmt.Sprintf("start-%d ", i))
	}
}

func TestOverflowThatNoSummaryCuresEndsClearly(t *testing.T) {
	w := newWorld(t, done)
	w.model.SetWindow(1000)
	contains(t, w.exits(1, "-p", "Hi").stderr, "does not fit the window", "--context-window")
}

func TestHugeResultsOfOneReplyFitASmallWindow(t *testing.T) {
	w := newWorld(t)
	w.model.SetWindow(16_000)
	w.pages(2, 45_000)
	w.script(with(bash("cat page0.txt"), read("page1.txt")), with(write("page1.txt", "x")), done)
	results := w.work("--context-window", "16000")
	w.requireNoOverflow()
	first := w.model.Requests()[1].Results()
	contains(t, first[0], "start-0", "Cut to fit", "end-0")
	contains(t, first[1], "start-1", "continue with offset=")
	contains(t, results[len(results)-1], "Error: ") // the model hasn't seen what it would overwrite
}

func TestEveryResultIsReadBeforeItIsSummarised(t *testing.T) {
	w := newWorld(t)
	w.model.SetWindow(16_000)
	w.write("AGENTS.md", strings.Repeat("A rule of the house.\n", 1200))
	w.model.SetScript(summarizing(with(say("A summary.")), append(w.pages(30, 3000), done)...))
	contains(t, w.run("-p", "Go", "--context-window", "16000").stderr, "take over half of the context window")
	w.requireNoOverflow()
	read := ""
	for _, r := range w.model.Requests() {
		if !isSummary(r) {
			read += r.LastText()
		}
	}
	for i := range 30 {
		contains(t, read, fmt.Sprintf("start-%d\n", i))
	}
}

func TestLongNewMessageOutlastsTheSummaryThatItCauses(t *testing.T) {
	for size, whole := range map[int]bool{75_000: true, 200_000: false} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			w := newWorld(t)
			w.model.SetWindow(40_000)
			w.userSettings(`{"contextWindow": 40000}`)
			w.model.SetScript(summarizing(with(say("A summary.")), append(w.pages(4, 9000), done)...))
			w.work()
			w.stdin = strings.Repeat("x", size)
			out := w.run("-c", "-p", "Find it")
			w.requireNoOverflow()
			contains(t, w.model.Last().Text(), "A summary.", "Find it", w.stdin[:50_000])
			equal(t, "sent whole", strings.Contains(w.model.Last().Text(), w.stdin), whole)
			equal(t, "warned", strings.Contains(out.stderr, "without its middle"), !whole)
		})
	}
}

func TestOneFailedSummaryCostsNoOverflowLater(t *testing.T) {
	w := newWorld(t)
	w.model.SetWindow(40_000)
	var summaries atomic.Int64
	w.model.SetScript(func(r *request) reply {
		switch {
		case isSummary(r) && summaries.Add(1) == 1:
			return with(say(""))
		case isSummary(r):
			return with(say("A summary."))
		case r.Number < 100:
			return with(say(strings.Repeat("Many words. ", 300)), bash(fmt.Sprint("echo ", r.Number)))
		}
		return done
	})
	w.work("--context-window", "40000")
	w.requireNoOverflow()
}

func TestCompactAskedForOnTheLastTurnHappensAfterAResume(t *testing.T) {
	w := newWorld(t)
	w.model.SetScript(summarizing(with(say("A summary.")), with(call("compact", input{"focus": "shaders"})), done))
	w.exits(1, "-p", "Go", "--max-turns", "1")
	w.work("-c")
	w.work("-c")
	summaries, seen := w.summaryRequests()
	equal(t, "summaries", len(summaries), 1)
	contains(t, seen, "focus", "shaders")
}

// BenchmarkClearingPolicies reports tokens, not time: docs/performance.md has the method.
func BenchmarkClearingPolicies(b *testing.B) {
	billed := func(settings string) (tokens float64) {
		w := newWorld(b)
		w.userSettings(settings)
		w.model.SetScript(summarizing(with(say("A summary.")), append(w.pages(200, 6000), done)...))
		w.work()
		for _, r := range w.model.Requests() {
			tokens += r.Usage.Billed()
		}
		return tokens
	}
	for b.Loop() {
		never, always, ours := billed(`{"clearAt": 1}`), billed(`{"clearAt": 1e-9, "clearAtLeast": 1e-9}`), billed(`{}`)
		b.ReportMetric(never, "tokens/never")
		b.ReportMetric(always, "tokens/always")
		b.ReportMetric(ours, "tokens/ours")
		if ours >= min(never, always) {
			b.Error("the default policy is not the cheapest")
		}
	}
}
