//go:build unix

package proc

import (
	"fmt"
	"io"
	"os/exec"
	"slices"
	"sync"
	"syscall"
)

// watchdogScript remembers the last list of groups it was sent, and kills them when its input closes.
const watchdogScript = `while read -r line; do groups=$line; done; [ -z "$groups" ] || kill -s KILL -- $groups`

// watchdog kills the running groups when this process dies, even of SIGKILL: the kernel then closes
// the pipe to a small shell that outlives us. One shell serves all groups, so each costs only two writes.
// Linux's parent-death signal would reach a group's leader alone, and macOS has none.
type watchdog struct {
	mu     sync.Mutex
	groups []group
	input  io.Writer // nil until the first group starts
}

// orphans is global because the death that it watches for is the whole process's.
var orphans watchdog

func (w *watchdog) watch(g group) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.groups = append(w.groups, g)
	// A command is worth running unwatched, so a failure only means another try with the next one.
	if w.input == nil || w.send() != nil {
		_ = w.start()
	}
}

func (w *watchdog) forget(g group) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.groups = slices.DeleteFunc(w.groups, func(other group) bool { return other == g })
	if w.input != nil {
		_ = w.send() // a dead watchdog has nothing to forget
	}
}

func (w *watchdog) start() error {
	cmd := exec.Command("/bin/sh", "-c", watchdogScript)
	cmd.Dir, cmd.Env = "/", []string{}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of reach of signals to our own group
	input, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	_ = cmd.Process.Release() // it ends after us, so nobody here waits for it
	w.input = input
	return w.send()
}

func (w *watchdog) send() error {
	var line []byte
	for _, g := range w.groups {
		line = fmt.Appendf(line, " -%d", g)
	}
	_, err := w.input.Write(append(line, '\n'))
	return err
}
