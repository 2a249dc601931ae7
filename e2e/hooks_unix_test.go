//go:build unix

package e2e

import (
	"os"
	"syscall"
	"testing"
)

func TestInterruptedHookLetsNoCallThrough(t *testing.T) {
	w := newWorld(t, with(write("a", "x")))
	must(t, syscall.Mkfifo(w.path("../started"), 0o600))
	w.hooks(onEvent("PreToolUse", "", runs("echo > ../started; sleep 600")))
	p := w.start("-p", "Go", "--permission-mode", "bypass")
	w.read("../started")
	must(t, p.cmd.Process.Signal(os.Interrupt))
	equal(t, "status", p.wait(), 130)
	equal(t, "a exists", w.exists("a"), false)
}

func TestWhatAHookLeavesRunningGoesOn(t *testing.T) {
	w := newWorld(t, done)
	must(t, syscall.Mkfifo(w.path("../sound"), 0o600))
	w.hooks(onEvent("Stop", "", runs("(echo ding > ../sound) &")))
	w.work()
	equal(t, "what it did after cc4u ended", w.read("../sound"), "ding\n")
}
