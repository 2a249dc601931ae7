//go:build unix

package tui

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/termios"
	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"cc4u/internal/app"
	"cc4u/internal/ui/supervise"
)

const crashVariable, logVariable = "CRASH_IN", "CRASH_LOG"

var crashes = map[string]func(*model) tea.Cmd{
	"Update":    func(*model) tea.Cmd { panic("boom") },
	"View":      func(m *model) tea.Cmd { m.running = []*call{nil}; return nil },
	"command":   func(*model) tea.Cmd { return func() tea.Msg { panic("boom") } },
	"goroutine": func(*model) tea.Cmd { go crashingTurn(context.Background()); return nil },
	"turn":      func(m *model) tea.Cmd { return m.start(crashingTurn) },
}

func crashingTurn(context.Context) { panic("boom") }

// TestCrashingProcess is the child of the test below. It crashes once its file 4 is closed.
func TestCrashingProcess(t *testing.T) {
	crash := crashes[os.Getenv(crashVariable)]
	if crash == nil {
		t.Skip("only another test runs this")
	}
	if log := os.Getenv(logVariable); supervise.IsChild() {
		supervise.Join(t.Context(), log)
	} else if log != "" {
		if _, err := supervise.Run(t.Context(), log); err == nil || !strings.Contains(err.Error(), log) {
			t.Fatalf("the supervisor returned %v", err)
		}
		return
	}
	m := newModel(t.Context(), app.Options{})
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(4, "trigger"))
		m.mail.do(func() tea.Cmd { return crash(m) })
	}()
	if err := m.serve(); !errors.Is(err, tea.ErrProgramKilled) {
		t.Fatalf("serve returned %v", err)
	}
}

func TestTerminalIsRestoredAfterAPanic(t *testing.T) {
	for place := range crashes {
		t.Run(place, func(t *testing.T) {
			t.Parallel()
			output := crashIn(t, place)
			for on, off := range map[string]string{ansi.SetModeBracketedPaste: ansi.ResetModeBracketedPaste, ansi.HideCursor: ansi.ShowCursor} {
				if strings.LastIndex(output, on) > strings.LastIndex(output, off) {
					t.Errorf("%q was not undone in %q", on, output)
				}
			}
			if (place == "turn" || place == "goroutine") && !strings.Contains(output, "crashingTurn") {
				t.Errorf("the report doesn't say where the panic was:\n%s", output)
			}
		})
	}
}

// crashIn requires that the terminal is raw before the crash and cooked after, and returns the output.
func crashIn(t *testing.T, place string) string {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	wait, trigger, err := os.Pipe()
	must(err)
	defer wait.Close()
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestCrashingProcess$", "-test.timeout=1m")
	cmd.Env = []string{crashVariable + "=" + place, "TERM=xterm-256color", "GORACE=atexit_sleep_ms=0", "GOCOVERDIR=" + t.TempDir()}
	if place == "goroutine" { // which only another process can clean up after
		cmd.Env = append(cmd.Env, logVariable+"="+filepath.Join(t.TempDir(), "crash.log"))
	}
	cmd.ExtraFiles = []*os.File{nil, wait} // the supervisor uses the first
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	must(err)
	defer terminal.Close()
	cooked := func() bool {
		state, err := termios.GetTermios(int(terminal.Fd()))
		must(err)
		return state.Lflag&unix.ECHO != 0 && state.Lflag&unix.ICANON != 0
	}

	screen := bufio.NewReader(terminal)
	before, err := screen.ReadString('%') // of the status line
	must(err)
	if cooked() {
		t.Fatal("the terminal was never raw")
	}
	must(trigger.Close())
	after, _ := io.ReadAll(screen) // Linux ends it with an error
	if err := cmd.Wait(); err != nil || !cooked() {
		t.Fatalf("ended with %v, cooked %v:\n%s", err, cooked(), after)
	}
	return before + string(after)
}
