//go:build unix

package proc

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// group is the id of a session, of its first process group, and of the program that leads both.
type group int

// startGroup gives cmd a session of its own. A session has no terminal, so a password prompt fails at once.
func startGroup(cmd *exec.Cmd) (group, error) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setsid = true
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	g := group(cmd.Process.Pid)
	orphans.watch(g)
	return g, nil
}

// kill ends every process group of the session: timeout(1) and job control make groups of their own.
// It kills groups rather than processes, since that can't miss one that is being forked.
func (g group) kill() {
	killProcessGroup(int(g))
	for _, pid := range allProcesses() {
		if session, err := unix.Getsid(pid); err != nil || session != int(g) {
			continue
		}
		if pgid, err := unix.Getpgid(pid); err == nil {
			killProcessGroup(pgid)
		}
	}
	orphans.forget(g)
}

func (g group) release() { orphans.forget(g) }

func killProcessGroup(pgid int) {
	_ = unix.Kill(-pgid, unix.SIGKILL) // usually the group is already empty
}
