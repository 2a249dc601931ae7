//go:build linux || darwin

package sandbox

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// janitorScript waits, as a small shell, until its input closes, and only then becomes cc4u.
const janitorScript = `while read -r line; do :; done; exec "$0"`

// choresVariable makes a cc4u process a janitor, and lists what it is to clear.
const choresVariable = "CC4U_JANITOR"

func init() {
	var l leftovers
	if chores := os.Getenv(choresVariable); chores != "" && json.Unmarshal([]byte(chores), &l) == nil {
		awaitEnd(os.NewFile(3, "status"))
		l.clearAfterCrash()
		os.Exit(0)
	}
}

// clearAfterCrash can't leave a placeholder to whoever holds it. That may still be the dying process,
// since the kernel can close the lifeline before it drops the locks.
func (l leftovers) clearAfterCrash() {
	l.clear()
	var waiting sync.WaitGroup
	for _, path := range l.Placeholders { // each by itself, since another session may hold one for long
		waiting.Go(func() { removePlaceholderOnceFree(path) })
	}
	waiting.Wait()
}

// janitor clears up if this process dies, even of SIGKILL: the kernel then closes the lifeline.
type janitor struct {
	cmd      *exec.Cmd
	lifeline *os.File
}

// hireJanitor takes the status file of the command that must have ended first, if there is one.
func hireJanitor(l leftovers, status *os.File) (*janitor, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	chores, err := json.Marshal(l)
	if err != nil {
		return nil, err
	}
	input, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer input.Close()
	cmd := exec.Command("/bin/sh", "-c", janitorScript, self)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.ExtraFiles = "/", []string{choresVariable + "=" + string(chores)}, input, []*os.File{status}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of reach of signals to our own group
	if err := cmd.Start(); err != nil {
		lifeline.Close()
		return nil, fmt.Errorf("starting the process that clears up after a crash: %w", err)
	}
	return &janitor{cmd, lifeline}, nil
}

func (j *janitor) dismiss() {
	if j != nil {
		_ = j.cmd.Process.Kill()
		_ = j.cmd.Wait()
		j.lifeline.Close()
	}
}
