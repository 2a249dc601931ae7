// Package proc runs a program so that it can be ended with everything it started,
// and finds the shell that commands are written for.
package proc

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// killGrace bounds the wait for what was killed: a process stuck in a driver may never go.
const killGrace = 2 * time.Second

// Tree is a running program and its descendants.
type Tree struct {
	cmd    *exec.Cmd
	group  group
	output *relay
	flush  func() // passes on what the relay's writer still holds
}

// Start runs cmd away from the user's terminal, and copies what it prints to out.
// Standard output and standard error share one pipe, so they keep their order, unless cmd has a Stdout of its own.
// A write to out must not fail. The caller must call Wait.
func Start(cmd *exec.Cmd, out io.Writer) (*Tree, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer w.Close()
	if cmd.Stderr = w; cmd.Stdout == nil {
		cmd.Stdout = w
	}
	group, err := startGroup(cmd)
	if err != nil {
		r.Close()
		return nil, err
	}
	return &Tree{cmd: cmd, group: group, output: startRelay(r, out), flush: func() {}}, nil
}

// Wait waits until the program exits or ctx is done, and then kills what is left of the tree.
// In the second case it returns ctx's cause. In both, the output is complete and out is no longer used.
func (t *Tree) Wait(ctx context.Context) (Exit, error) { return t.wait(ctx, t.group.kill) }

// WaitAndRelease is Wait, but what a program leaves running when it exits by itself goes on, even after cc4u.
func (t *Tree) WaitAndRelease(ctx context.Context) (Exit, error) { return t.wait(ctx, t.group.release) }

func (t *Tree) wait(ctx context.Context, afterExit func()) (Exit, error) {
	defer t.flush()
	defer t.output.finish()
	var waitErr error
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		waitErr = t.cmd.Wait()
	}()

	select {
	case <-exited:
		afterExit()
		if t.cmd.ProcessState == nil {
			return Exit{}, waitErr
		}
		return exitOf(t.cmd.ProcessState), nil
	case <-ctx.Done():
		t.group.kill()
		select {
		case <-exited:
		case <-time.After(killGrace):
		}
		return Exit{}, context.Cause(ctx)
	}
}

// Exit is how a program ended.
type Exit struct {
	Code   int    // after a signal, 128 plus its number, as in a shell
	Signal string // the signal's description, if one ended the program
}

func exitOf(state *os.ProcessState) Exit {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return Exit{Code: 128 + int(status.Signal()), Signal: status.Signal().String()}
	}
	return Exit{Code: state.ExitCode()}
}

func (e Exit) String() string {
	if e.Signal != "" {
		return fmt.Sprintf("exit code %d (%s)", e.Code, e.Signal)
	}
	return fmt.Sprintf("exit code %d", e.Code)
}
