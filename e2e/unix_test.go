//go:build unix

package e2e

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm/llmtest"
)

func (w *world) fifo(name string) { must(w.t, syscall.Mkfifo(w.path(name), 0o600)) }

// holdOpen is a command whose grandchild keeps the FIFO "alive" open until it is ended.
const holdOpen = "mkfifo never; (sh -c 'echo started; cat never') > alive & wait"

// watchAlive returns once holdOpen's grandchild runs. The function waits until it has ended.
func (w *world) watchAlive() (awaitEnd func()) {
	alive, err := os.Open(w.path("alive"))
	must(w.t, err)
	_, err = io.ReadFull(alive, make([]byte, len("started\n")))
	must(w.t, err)
	return func() {
		defer alive.Close()
		_, err := io.ReadAll(alive)
		must(w.t, err)
	}
}

// The second call finishes before the first can, which only overlapping calls allow.
func TestReadOnlyCallsOverlapAndKeepTheirOrder(t *testing.T) {
	w := newWorld(t, with(bash("cat slow"), read("quick"), write("after", "x")), done)
	w.fifo("slow")
	w.write("quick", "second")
	p := w.start("-p", "Go", "--permission-mode", "accept-edits")
	equal(t, "first to finish", p.await(agent.ToolFinished).Tool, "read")
	equal(t, "the write overtook a read", w.exists("after"), false)
	w.write("slow", "first")
	equal(t, "status", p.wait(), 0)

	results := w.model.Last().Results()
	contains(t, results[0], "first")
	contains(t, results[1], "second")
}

func TestInterruptEndsTheProcessTree(t *testing.T) {
	w := newWorld(t, with(think("a"), bash(holdOpen), write("later", "x")), done)
	w.fifo("alive")
	p := w.start("-p", "Go", "--permission-mode", "bypass")
	awaitEnd := w.watchAlive()
	must(t, p.cmd.Process.Signal(os.Interrupt))
	equal(t, "reason", p.await(agent.TurnEnded).Outcome.Reason, agent.Interrupted)
	equal(t, "status", p.wait(), 130)
	awaitEnd()

	results := w.work("-c")
	contains(t, results[0], "Error: ", "interrupted")
	contains(t, results[1], "Error: not run")
	equal(t, "a later call ran", w.exists("later"), false)
}

func TestInterruptWhileTheModelWrites(t *testing.T) {
	w := newWorld(t, reply{Parts: []llmtest.Part{say("void")}, Fault: llmtest.Stall}, done)
	p := w.start("-p", "Go")
	p.await(agent.TextDelta)
	must(t, p.cmd.Process.Signal(os.Interrupt))
	equal(t, "status", p.wait(), 130)
	w.work("-c")
}

func TestKillInACallKeepsFinishedStepsAndEndsTheCommand(t *testing.T) {
	w := newWorld(t, with(think("a"), bash("echo kept-$((6*7))"), bash(holdOpen)), done)
	w.fifo("alive")
	p := w.start("-p", "Go", "--permission-mode", "bypass")
	awaitEnd := w.watchAlive()
	p.kill()
	awaitEnd()

	results := w.work("-c")
	contains(t, results[0], "kept-42")
	contains(t, results[1], "Error: ", "may or may not have taken effect")
}

func TestTimeoutEndsACommand(t *testing.T) {
	w := newWorld(t, with(call("bash", input{"command": "cat never", "timeout": 1})), done)
	w.fifo("never")
	contains(t, w.work()[0], "Error: ", "timed out")
}

func TestStateIsPrivateAndHoldsNoKey(t *testing.T) {
	w := newWorld(t, done)
	w.env["CC4U_HOME"] = ""
	w.work("--trust")
	files := 0
	must(t, filepath.Walk(w.home, func(path string, info os.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			files++
			equal(t, "access for others to "+path, info.Mode().Perm()&0o077, 0)
			lacks(t, w.read(path), "dummy-key")
		}
		return err
	}))
	if files == 0 {
		t.Error("nothing was stored under the home folder")
	}
}

func TestInstructionsLinkedOutOfTheProjectNeedTrust(t *testing.T) {
	w := newWorld(t, done, done)
	w.write("~/private", "outside text")
	must(t, os.Symlink(w.path("~/private"), w.path("AGENTS.md")))
	contains(t, w.run("-p", "Hi").stderr, "links out of a folder that is not trusted")
	lacks(t, w.model.Last().Text(), "outside text")
	w.run("-p", "Hi", "--trust")
	contains(t, w.model.Last().Text(), "outside text")
}
