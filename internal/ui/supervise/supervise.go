// Package supervise gives the terminal back after a crash.
//
// No goroutine can recover from another's panic, and none from a fatal error of the runtime or a kill.
// So the interface runs in a second process, and the first only waits for it.
package supervise

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"syscall"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"
)

// childVariable marks the second process.
const childVariable = "CC4U_SUPERVISED"

// undo ends each mode that the interface turns on.
var undo = ansi.ResetModeSynchronizedOutput + ansi.ResetModeBracketedPaste + ansi.ResetModeFocusEvent + ansi.ResetModifyOtherKeys +
	ansi.PopKittyKeyboard(1) + ansi.SetWindowTitle("") + ansi.ResetStyle + ansi.ShowCursor

// IsChild reports whether this is the second process.
func IsChild() bool { return os.Getenv(childVariable) != "" }

// Join is the first thing that the second process does. A crash's report will be added to the log,
// and the context ends with the first process, so that killing that leaves no agent at work.
func Join(ctx context.Context, log string) context.Context {
	_ = os.Unsetenv(childVariable) // the commands that cc4u runs must not inherit it
	_ = os.MkdirAll(filepath.Dir(log), 0o700)
	if file, err := os.OpenFile(log, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil { // the screen gets it anyway
		defer file.Close()
		_ = debug.SetCrashOutput(file, debug.CrashOptions{})
	}
	ctx, cancel := context.WithCancel(ctx)
	afterParentEnds(cancel)
	return ctx
}

// Run starts this program again with the same arguments, and returns its exit status. If it leaves
// the terminal in another state than it found, Run restores that, and returns an error instead.
func Run(ctx context.Context, log string) (status int, err error) {
	terminal := int(os.Stdin.Fd())
	before, err := term.GetState(terminal)
	if err != nil {
		return 0, err
	}
	program, err := os.Executable()
	if err != nil {
		return 0, err
	}
	child := exec.CommandContext(ctx, program, os.Args[1:]...)
	child.Env = append(os.Environ(), childVariable+"=1")
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
	child.Cancel = func() error { return child.Process.Signal(syscall.SIGTERM) } // Windows tells the whole console itself
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)                         // the child gets Ctrl-C too, and decides
	logged := size(log)
	if err := run(child); child.ProcessState == nil {
		return 0, err
	}
	if after, err := term.GetState(terminal); err != nil || *after == *before || child.ProcessState.Success() {
		return exitStatus(child.ProcessState), nil //nolint:nilerr // a terminal that is gone needs no restoring
	}
	_ = term.Restore(terminal, before)
	fmt.Print(undo + "\r\n" + ansi.EraseScreenBelow)
	if size(log) > logged {
		return 0, fmt.Errorf("a bug ended the session; the report is in %s, and cc4u -c comes back", log)
	}
	return 0, fmt.Errorf("the session was ended (%v); cc4u -c comes back", child.ProcessState)
}

// exitStatus counts a signal as a shell does.
func exitStatus(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}

func size(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}
