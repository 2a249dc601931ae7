package e2e

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
	"cc4u/internal/llm/llmtest"
)

// Each reply depends on what the tools really returned.
func TestFixesAFailingProgram(t *testing.T) {
	w := newWorld(t)
	w.write("sum.sh", "total=$((2 - 3))\n[ $total = 5 ] || { echo \"wrong: $total\" >&2; exit 3; }\necho \"sum is $total\"\n")
	w.model.SetScript(func(r *request) reply {
		switch last := r.LastText(); {
		case r.Number == 0:
			return with(think("Run it first."), say("Let me run it."), bash("sh sum.sh"))
		case strings.HasPrefix(last, "Error: exit code 3") && strings.Contains(last, "wrong: -1"):
			return with(think(""), read("sum.sh"))
		case r.Number == 2 && strings.Contains(last, "$((2 - 3))"):
			return with(edit("sum.sh", "2 - 3", "2 + 3"), bash("sh sum.sh"))
		default:
			results := r.Results()
			return with(say("It now prints: " + results[len(results)-1]))
		}
	})

	out := w.run("-p", "Fix sum.sh", "--permission-mode", "accept-edits", "--allow", "bash(sh sum.sh)")

	equal(t, "stdout", out.stdout, "It now prints: sum is 5\n")
	contains(t, out.stderr, "Let me run it.", "> bash sh sum.sh", "> edit sum.sh", "tokens:")
	contains(t, w.read("sum.sh"), "2 + 3")
}

func promptBytes(t testing.TB, r *request) int {
	system, err := json.Marshal(r.System)
	must(t, err)
	tools, err := json.Marshal(r.Tools)
	must(t, err)
	return len(system) + len(tools)
}

func TestOutsideUnityPromptAndToolsFitIn8KB(t *testing.T) {
	w := newWorld(t, done)
	w.work()
	lacks(t, toolNames(w.model.Last()), "unity")
	if size := promptBytes(t, w.model.Last()); size > 8000 {
		t.Errorf("system prompt and tools take %d bytes", size)
	}
}

// The server refuses thinking whose text, signature or prefix has changed.
func TestThinkingGoesBackAsItCame(t *testing.T) {
	w := newWorld(t,
		with(think("先看 <a> & \"b\"\n"), llmtest.Redacted(), say(" \n"), bash("echo one")),
		with(think(""), bash("echo two")),
		with(think("last"), say("done")))
	w.work()
	w.script(done)
	w.work("-c")

	equal(t, "thinking blocks", len(w.model.Last().Blocks("thinking")), 3)
	equal(t, "redacted blocks", len(w.model.Last().Blocks("redacted_thinking")), 1)
}

func TestEachRequestReadsThePreviousFromTheCache(t *testing.T) {
	var many []llmtest.Part // more blocks than a cache mark looks back
	for range 15 {
		many = append(many, read("small.txt"))
	}
	w := newWorld(t, with(read("big.txt")), with(read("small.txt")), with(many...), done)
	w.write("big.txt", strings.Repeat("some words\n", 1000))
	w.write("small.txt", "x")
	w.work()
	w.script(done)
	w.work("-c")

	requests := w.model.Requests()
	for i := 2; i < len(requests); i++ {
		equal(t, fmt.Sprint("cache read of request ", i), requests[i].Usage.CacheRead, requests[i-1].Tokens())
	}
}

type jsonResult struct {
	SessionID string `json:"session_id"`
	Model     string `json:"model"`
	agent.Outcome
}

func TestUsageAndCostAddUpPerTurnAndSession(t *testing.T) {
	late := done
	late.LateUsage = true
	w := newWorld(t, with(read("big.txt")), with(bash("true")), done)
	w.write("big.txt", strings.Repeat("some words\n", 1000))
	w.userSettings(`{"models": {"m": {"price": {"input": 1, "output": 1000, "cacheRead": 10, "cacheWrite": 100}}}}`)

	first := decode[jsonResult](t, w.run("-p", "One", "--model", "m", "--output-format", "json").stdout)
	w.script(late)
	second := decode[jsonResult](t, w.run("-c", "-p", "Two", "--output-format", "json").stdout)

	var billed llm.Usage
	for _, r := range w.model.Requests() {
		billed = billed.Plus(llm.Usage{Input: r.Usage.Input, CacheRead: r.Usage.CacheRead, CacheWrite: r.Usage.CacheWrite})
	}
	total := second.SessionUsage
	equal(t, "input", [3]int{total.Input, total.CacheRead, total.CacheWrite}, [3]int{billed.Input, billed.CacheRead, billed.CacheWrite})
	equal(t, "output", total.Output, first.Usage.Output+second.Usage.Output)
	equal(t, "second turn's input", second.Usage.AllInput(), w.model.Last().Tokens())
	equal(t, "microdollars", int(math.Round(total.Cost.USD*1e6)), total.Input+1000*total.Output+10*total.CacheRead+100*total.CacheWrite)
	equal(t, "first turn", fmt.Sprint(first.Reason, first.Answer, first.Steps, first.ToolCalls), fmt.Sprint(agent.Done, "done", 3, 2))
	equal(t, "session and model", second.SessionID+second.Model, first.SessionID+"m")
}

func TestUnknownModelRunsAtUnknownCost(t *testing.T) {
	w := newWorld(t, done)
	out := w.run("-p", "Hi", "--model", "mystery", "--output-format", "json")
	contains(t, out.stdout, `"cost_usd":null`)
	contains(t, out.stderr, "cost unknown")
	contains(t, w.exits(1, "-p", "Hi", "--model", "mystery", "--max-cost", "1").stderr, "price of mystery is unknown")
}

func TestRunawaysEnd(t *testing.T) {
	counting := func(r *request) reply { return with(bash(fmt.Sprint("echo ", r.Number))) }
	for name, c := range map[string]struct {
		script   llmtest.Script
		flags    []string
		reason   agent.Reason
		message  string
		requests int
	}{
		"turns":    {counting, []string{"--max-turns", "3"}, agent.MaxTurns, "--max-turns", 3},
		"cost":     {counting, []string{"--max-cost", "0.000001"}, agent.MaxCost, "--max-cost", 1},
		"one call": {func(*request) reply { return with(bash("echo same")) }, nil, agent.Repeating, "repeated the same calls", 5},
		"a cycle":  {func(r *request) reply { return with(bash(fmt.Sprint("echo ", r.Number%2))) }, nil, agent.Repeating, "repeated", 10},
		"refusal":  {func(*request) reply { return reply{Parts: []llmtest.Part{bash("echo no")}, Stop: "refusal"} }, nil, agent.Refused, "declined", 1},
		"endless":  {func(*request) reply { return reply{Parts: []llmtest.Part{say("on and on")}, Stop: "max_tokens"} }, nil, agent.Failed, "stopped short", 4},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.model.SetScript(c.script)
			out := w.exits(1, append([]string{"-p", "Go", "--output-format", "json"}, c.flags...)...)
			equal(t, "reason", decode[jsonResult](t, out.stdout).Reason, c.reason)
			equal(t, "requests", len(w.model.Requests()), c.requests)
			contains(t, out.stderr, c.message)

			w.script(done)
			w.work("-c")
		})
	}
}

func TestRepeatingIsWarnedOfAndChangingResultsAreProgress(t *testing.T) {
	same, grow := with(bash("echo same")), with(bash("echo x >> log; wc -l < log"))
	w := newWorld(t, same, same, same, grow, grow, grow, grow, grow, grow, done)
	w.work()
	equal(t, "warnings", strings.Count(w.model.Last().Text(), "You keep repeating"), 1)
}

func TestBadCallsAreExplainedToTheModel(t *testing.T) {
	w := newWorld(t, with(
		call("teleport", input{}),
		call("bash", `{"command": "touch a`),
		call("bash", `[]`),
		call("bash", input{}),
		call("bash", input{"command": true}),
		call("read", input{"url": "a"}),
	), done)
	results := w.work()
	for i, want := range []string{`no tool "teleport"`, "not a valid JSON object", "not a valid JSON object", `"command" is required`, "must be a string", `no parameter "url"`} {
		contains(t, results[i], "Error: ", want)
		equal(t, "is_error", w.model.Last().Blocks("tool_result")[i].IsError, true)
	}
}

func TestCallCutByTheOutputLimitNeverRuns(t *testing.T) {
	w := newWorld(t, reply{Parts: []llmtest.Part{write("whole", "x"), write("half", "y")}, Stop: "max_tokens"}, done)
	contains(t, w.work()[1], "Error: not run", "output limit")
	equal(t, "files", [2]bool{w.exists("whole"), w.exists("half")}, [2]bool{true, false})
}

func TestUnfinishedRepliesAreContinued(t *testing.T) {
	w := newWorld(t,
		reply{Parts: []llmtest.Part{think("cut in the middle")}, Stop: "max_tokens"},
		reply{Parts: []llmtest.Part{say("one two ")}, Stop: "max_tokens"},
		reply{Parts: []llmtest.Part{say("two ")}, Stop: "pause_turn"},
		with(say("three")))
	equal(t, "answer", w.run("-p", "Count").stdout, "one two three\n")
}
