//go:build unix

package proc

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestAChildInAnotherProcessGroupIsKilled(t *testing.T) {
	stage := newStage(t, "child")
	cmd := exec.Command("bash", "-c", `set -m; "$0" & read -r`, stage.cmd.Path)
	cmd.Env, cmd.Stdin = stage.cmd.Env, stage.cmd.Stdin
	tree := must(Start(cmd, io.Discard))
	awaitDeath := stage.awaitChild(t)
	stage.input.Close()

	if _, err := tree.Wait(t.Context()); err != nil {
		t.Error(err)
	}
	awaitDeath()
}

// The test holds the pipe as a daemon would. The early deadline makes the relay stop before it has read anything.
func TestAPipeHeldFromOutsideLosesNothingAndHangsNothing(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	if err := r.SetReadDeadline(time.Now()); err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	relay := startRelay(r, &out)
	must(w.WriteString("still in the pipe"))
	relay.finish()
	if out.String() != "still in the pipe" {
		t.Errorf("got %q", &out)
	}
}

func TestATreeHasASessionOfItsOwnAndSoNoTerminal(t *testing.T) {
	stage := newStage(t, "child")
	tree := must(Start(stage.cmd, io.Discard))
	t.Cleanup(func() { _, _ = tree.Wait(t.Context()) })
	if pid := stage.cmd.Process.Pid; must(unix.Getsid(pid)) != pid {
		t.Error("the program leads no session")
	}
}

func TestASignalIsReportedAsAShellWould(t *testing.T) {
	exit, _ := run(t, must(FindShell("")), "kill -TERM $$")
	if want := "exit code 143 (terminated)"; exit.String() != want {
		t.Errorf("got %q, want %q", exit, want)
	}
}
