//go:build unix

package e2e

import (
	"os"
	"slices"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/job"
	"cc4u/internal/llm/llmtest"
)

// startHeldJob returns once a job's grandchild runs. The model's replies follow when "gate" is written.
func startHeldJob(t *testing.T, replies ...reply) (w *world, p *process, awaitEnd func()) {
	w = newWorld(t, append([]reply{with(inBackground(holdOpen), bash("cat gate"))}, replies...)...)
	w.fifo("alive")
	w.fifo("gate")
	p = w.start("-p", "Go", "--permission-mode", "bypass")
	return w, p, w.watchAlive()
}

func TestNoJobOutlivesANormalExit(t *testing.T) {
	w, p, awaitEnd := startHeldJob(t, done)
	w.write("gate", "open")
	contains(t, p.await(agent.Warned).Text, "job 1 (mkfifo never;")
	equal(t, "status", p.wait(), 0)
	awaitEnd()
}

func TestNoJobOutlivesAKill(t *testing.T) {
	_, p, awaitEnd := startHeldJob(t)
	p.await(agent.ToolFinished)
	p.kill()
	awaitEnd()
}

func TestInterruptEndsAWaitAndItsJob(t *testing.T) {
	w, p, awaitEnd := startHeldJob(t, with(onJob("wait", 1)))
	w.write("gate", "open")
	for p.await(agent.ToolStarted).Tool != "job" {
		continue
	}
	must(t, p.cmd.Process.Signal(os.Interrupt))
	equal(t, "status", p.wait(), 130)
	awaitEnd()
}

func TestKillEndsAJobsTreeWhileCC4UGoesOn(t *testing.T) {
	w, p, awaitEnd := startHeldJob(t, with(onJob("kill", 1), bash("cat second-gate")), done)
	w.fifo("second-gate")
	w.write("gate", "open")
	awaitEnd()
	w.write("second-gate", "open")
	equal(t, "status", p.wait(), 0)
	contains(t, w.model.Last().Results()[2], "ended: killed")
	lacks(t, w.model.Last().Text(), jobAnnouncement)
}

func TestWaitingAgainIsNotRepeatingOneself(t *testing.T) {
	briefWait := with(call("job", input{"action": "wait", "id": 1, "timeout": 0.002}))
	w := newWorld(t, slices.Concat([]reply{with(inBackground("cat never"))}, slices.Repeat([]reply{briefWait}, 8), []reply{done})...)
	w.fifo("never")
	contains(t, w.work()[8], "still running after")
	lacks(t, w.model.Last().Text(), "You keep repeating")
}

func TestAJobKeepsATimeoutThatItIsGiven(t *testing.T) {
	w := newWorld(t, with(call("bash", input{"command": "cat never", "background": true, "timeout": 0.01}), onJob("wait", 1)), done)
	w.fifo("never")
	contains(t, w.work()[1], "timed out after 0.01 s")
}

func TestOnlySoManyJobsRunAtOnce(t *testing.T) {
	start := inBackground("cat never")
	w := newWorld(t, with(append(slices.Repeat([]llmtest.Part{start}, job.MaxRunning+1), onJob("kill", 1), start)...), done)
	w.fifo("never")
	results := w.work()
	contains(t, results[job.MaxRunning], "Error: ", "16 jobs are running")
	contains(t, results[job.MaxRunning+2], "Started job 17")
}
