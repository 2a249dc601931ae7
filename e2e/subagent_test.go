package e2e

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm/llmtest"
)

func delegate(kind, prompt string) llmtest.Part {
	return call("agent", input{"type": kind, "description": "a task", "prompt": prompt})
}

func toolNames(r *request) string {
	var names []string
	for _, t := range r.Tools {
		names = append(names, t.Name)
	}
	return strings.Join(names, " ")
}

func isSubAgent(r *request) bool { return !strings.Contains(toolNames(r), "agent") }

func TestSubAgentHasAFreshHistoryAndReturnsOnlyItsReport(t *testing.T) {
	w := newWorld(t,
		with(delegate("Code", "Make the file.")),
		with(say("inner chatter"), read("notes"), write("made", "x"), delegate("code", "Nest.")),
		with(say("I made it.")),
		done)
	w.write("notes", "inner detail")
	w.write("AGENTS.md", "Use tabs.")
	out := w.run("-p", "outer secret", "--permission-mode", "accept-edits", "--output-format", "stream-json")

	requests := w.model.Requests()
	contains(t, requests[2].Text(), "Make the file.", "Use tabs.", "inner detail", `no tool "agent"`)
	lacks(t, requests[2].Text(), "outer secret")
	contains(t, requests[3].Results()[0], "I made it.\n\n[3 tool calls, ")
	lacks(t, requests[3].Text(), "inner chatter", "inner detail")
	equal(t, "the file", w.read("made"), "x")
	contains(t, w.read(w.sessionFiles("agents/*")[0]), "inner chatter", "inner detail")

	sent := 0
	for _, r := range requests {
		sent += r.Tokens()
	}
	ends := events(t, out.stdout, agent.TurnEnded)
	equal(t, "turn_end events", len(ends), 1)
	equal(t, "the turn's input", ends[0].Outcome.Usage.AllInput(), sent)
	equal(t, "first inner event", events(t, out.stdout, agent.Delegated)[0].Inner.Type, agent.Started)

	w.script(done)
	resumed := decode[jsonResult](t, w.run("-c", "-p", "More", "--output-format", "json").stdout)
	equal(t, "the session's input", resumed.SessionUsage.AllInput(), sent+w.model.Last().Tokens())
}

func TestSubAgentsChangeNothingThatTheyMayNot(t *testing.T) {
	for _, c := range []struct{ kind, flags string }{
		{"explore", "--permission-mode bypass --allow bash"},
		{"plan", "--permission-mode bypass --allow edit"},
		{"code", "--permission-mode plan"},
		{"code", "--permission-mode ask"},
		{"code", "--permission-mode bypass --deny edit --deny bash(touch*)"},
	} {
		t.Run(c.kind+" "+c.flags, func(t *testing.T) {
			w := newWorld(t, with(delegate(c.kind, "Go.")), with(bash("cat notes"), write("a", "x"), bash("touch b"), bash("echo x > c")), done, done)
			w.write("notes", "readable")
			w.run(append([]string{"-p", "Go"}, strings.Fields(c.flags)...)...)
			equal(t, "a read", w.model.Requests()[2].Results()[0], "readable")
			equal(t, "a file was made", w.exists("a") || w.exists("b") || w.exists("c"), false)
		})
	}
}

func TestPlanModeKeepsTheFrozenTools(t *testing.T) {
	w := newWorld(t, with(think("a"), write("a", "x")), done, with(think("b"), write("a", "y")), done)
	contains(t, w.work("--permission-mode", "plan")[0], "Error: denied", "plan mode")
	w.work("-c")
	equal(t, "tools", toolNames(w.model.Last()), toolNames(w.model.Requests()[0]))
	equal(t, "the file", w.read("a"), "y")
}

func TestOwnSubAgentType(t *testing.T) {
	w := newWorld(t, with(delegate("reviewer", "Look.")), with(say("fine")), with(delegate("nobody", "Look.")), done)
	w.write(".claude/agents/reviewer.md", "---\nname: reviewer\ndescription: Reviews shaders\ntools: Read, Grep, Write\ndisallowedTools: Write\nmodel: haiku\n---\nBe strict.\n")
	results := w.work()

	main, sub := w.model.Requests()[0], w.model.Requests()[1]
	contains(t, main.Text(), "reviewer: Reviews shaders")
	contains(t, sub.System[0].Text, "Be strict.")
	equal(t, "model and tools", sub.Model+" "+toolNames(sub), "claude-haiku-5-5 read grep")
	contains(t, results[1], "Error: ", `"explore", "plan", "code", "reviewer"`)
}

// No sub-agent is answered until two wait, so the test ends only if they overlap.
func TestSubAgentsRunSideBySideUpToTheLimit(t *testing.T) {
	w := newWorld(t)
	w.userSettings(`{"maxAgents": 2}`)
	pair := make(chan struct{})
	w.model.SetScript(func(r *request) reply {
		switch {
		case isSubAgent(r):
			select {
			case pair <- struct{}{}:
			case <-pair:
			}
			texts := r.Blocks("text")
			return with(say("report " + texts[len(texts)-1].Text))
		case r.Number == 0:
			return with(delegate("explore", "1"), delegate("code", "2"), delegate("plan", "3"), delegate("code", "4"))
		}
		return done
	})
	out := w.run("-p", "Go", "--output-format", "stream-json")

	for i, result := range w.model.Last().Results() {
		contains(t, result, fmt.Sprint("report ", i+1))
	}
	running, most := 0, 0
	for _, e := range events(t, out.stdout, agent.Delegated) {
		switch e.Inner.Type {
		case agent.Started:
			running++
		case agent.TurnEnded:
			running--
		}
		most = max(most, running)
	}
	equal(t, "most at once", most, 2)
}

func TestSubAgentsThatEditOneFileLoseNoChange(t *testing.T) {
	w := newWorld(t)
	w.write("shared", "<1> <2> <3> <4>")
	var arrived sync.WaitGroup
	arrived.Add(4)
	w.model.SetScript(func(r *request) reply {
		switch {
		case r.Number == 0:
			return with(delegate("code", "1"), delegate("code", "2"), delegate("code", "3"), delegate("code", "4"))
		case isSubAgent(r) && len(r.Messages) == 1:
			arrived.Done()
			arrived.Wait()
			n := r.Blocks("text")[len(r.Blocks("text"))-1].Text
			return with(edit("shared", "<"+n+">", n))
		}
		return done
	})
	w.work()
	equal(t, "the file", w.read("shared"), "1 2 3 4")
}

func TestCostLimitCoversSubAgents(t *testing.T) {
	w := newWorld(t)
	w.userSettings(`{"models": {"m": {"price": {"output": 1000}}}}`)
	w.model.SetScript(func(r *request) reply {
		if r.Number == 0 {
			return with(delegate("code", "Go."))
		}
		return with(say(strings.Repeat("word", 400)), bash(fmt.Sprint("echo ", r.Number))) // a little over $0.40
	})
	out := w.exits(1, "-p", "Go", "--model", "m", "--max-cost", "1")
	contains(t, out.stderr, "the sub-agent did not finish", "--max-cost")
	equal(t, "requests", len(w.model.Requests()), 4)
}
