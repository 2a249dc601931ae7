//go:build unix

package e2e

import (
	"fmt"
	"os"
	"testing"

	"cc4u/internal/agent"
)

func TestFinishedJobWakesAnIdleAgent(t *testing.T) {
	w := newWorld(t, with(call("bash", input{"command": "cat gate", "background": true})), with(say("started")), with(say("it ended")))
	w.fifo("gate")
	p := w.startInteractive("--permission-mode", "bypass", "Build")
	equal(t, "first answer", p.await(agent.TurnEnded).Outcome.Answer, "started")
	w.write("gate", "build succeeded")
	equal(t, "second answer", p.await(agent.TurnEnded).Outcome.Answer, "it ended")
	contains(t, w.model.Last().LastText(), "build succeeded")
	must(t, p.stdin.Close())
	equal(t, "status", p.wait(), 0)
}

func TestInterruptEndsASubAgentButNotTheSession(t *testing.T) {
	w := newWorld(t, with(delegate("code", "Go.")), with(bash(holdOpen)), done)
	w.fifo("alive")
	p := w.startInteractive("--permission-mode", "bypass", "Delegate")
	awaitEnd := w.watchAlive()
	must(t, p.cmd.Process.Signal(os.Interrupt))
	equal(t, "reason", p.await(agent.TurnEnded).Outcome.Reason, agent.Interrupted)
	awaitEnd()

	fmt.Fprintln(p.stdin, "Go on")
	equal(t, "answer", p.await(agent.TurnEnded).Outcome.Answer, "done")
	contains(t, w.model.Last().Results()[0], "did not finish: interrupted")
	must(t, p.stdin.Close())
	equal(t, "status", p.wait(), 0)
}

func TestRunningJobOutlastsASummary(t *testing.T) {
	w := newWorld(t)
	w.fifo("never")
	background := with(call("bash", input{"command": "cat never", "background": true}))
	w.model.SetScript(summarizing(with(say("A summary.")), append(append([]reply{background}, w.pages(4, 9000)...), with(call("compact", input{})), done)...))
	w.work()
	contains(t, w.model.Last().Messages[0].Content[0].Text, "A summary.", "cat never")
	w.work("-c")
	contains(t, w.model.Last().LastText(), "No background job from before is still running")
}
