package e2e

import (
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm/llmtest"
)

func TestContinuePassesOverARunThatFailedBeforeAnyReply(t *testing.T) {
	refusal := llmtest.Fail(401, "authentication_error", "bad key")
	w := newWorld(t, refusal, done)
	w.exits(1, "-p", "apples")
	lacks(t, w.run("-c", "-p", "Again").stderr, "got no reply")
	contains(t, w.model.Last().Text(), "apples")

	w.script(refusal, done, done)
	failed := decode[jsonResult](t, w.exits(1, "-p", "pears", "--output-format", "json").stdout).SessionID
	contains(t, w.run("-c", "-p", "Again").stderr, failed+" got no reply")
	contains(t, w.model.Last().Text(), "apples")
	lacks(t, w.model.Last().Text(), "pears")
	w.work("-r", failed)
	contains(t, w.model.Last().Text(), "pears")
}

func TestContinueTakesUpARunThatWasKilledInItsFirstRequest(t *testing.T) {
	w := newWorld(t)
	w.newSession("apples")
	w.script(reply{Parts: []llmtest.Part{say("void")}, Fault: llmtest.Stall}, done)
	p := w.start("-p", "pears")
	p.await(agent.TextDelta)
	p.kill()
	w.work("-c")
	contains(t, w.model.Last().Text(), "pears")
}
