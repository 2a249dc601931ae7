//go:build unix

package supervise

import (
	"io"
	"os"
	"os/exec"
	"syscall"
)

// parentPipe is the child's end of a pipe that only the parent can write to, and never does.
const parentPipe = 3

func run(child *exec.Cmd) error {
	theirs, ours, err := os.Pipe()
	if err != nil {
		return err
	}
	defer ours.Close()
	defer theirs.Close()
	child.ExtraFiles = []*os.File{theirs}
	return child.Run()
}

func afterParentEnds(do func()) {
	syscall.CloseOnExec(parentPipe)
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(parentPipe, "parent"))
		do()
	}()
}
