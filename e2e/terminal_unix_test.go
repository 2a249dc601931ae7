//go:build unix

package e2e

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/termios"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// terminalDeadline only turns a hang into a failure that shows the screen.
const terminalDeadline = time.Minute

// terminal is cc4u in a pseudo-terminal, with an emulator that shows what a person would see.
type terminal struct {
	t       testing.TB
	cmd     *exec.Cmd
	pty     *os.File
	changed chan struct{} // holds a token when there is output that no wait has looked at
	ended   chan struct{} // closed once the process has exited and all its output is shown

	mu       sync.Mutex
	emulator *vt.Emulator
	output   bytes.Buffer
}

func (w *world) terminal(cols, rows int, args ...string) *terminal {
	w.t.Helper()
	return w.inTerminal(w.command(args...), cols, rows)
}

func (w *world) inTerminal(cmd *exec.Cmd, cols, rows int) *terminal {
	w.t.Helper()
	if _, set := w.env["TERM"]; !set {
		cmd.Env = append(cmd.Env, "TERM=xterm-256color")
	}
	// The controlling terminal is named by standard output, since w.stdin may replace the input.
	attributes := &unix.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	master, err := pty.StartWithAttrs(cmd, windowSize(cols, rows), attributes)
	must(w.t, err)
	term := &terminal{
		t: w.t, cmd: cmd, pty: master, emulator: vt.NewEmulator(cols, rows),
		changed: make(chan struct{}, 1), ended: make(chan struct{}),
	}
	go term.answerQueries()
	go term.follow()
	w.t.Cleanup(func() { // the test's context has killed the process by now
		<-term.ended
		_ = term.emulator.InputPipe().(io.Closer).Close() // Emulator.Close races with its Read
		_ = master.Close()
	})
	return term
}

func windowSize(cols, rows int) *pty.Winsize {
	return &pty.Winsize{Cols: uint16(cols), Rows: uint16(rows)}
}

// answerQueries reads on after the process is gone, since the emulator blocks until each reply is taken.
func (term *terminal) answerQueries() {
	_, _ = io.Copy(term.pty, term.emulator)
	_, _ = io.Copy(io.Discard, term.emulator)
}

func (term *terminal) follow() {
	_, _ = io.Copy(term, term.pty)
	_ = term.cmd.Wait()
	close(term.ended)
}

// Write shows output of the process.
func (term *terminal) Write(data []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	select {
	case term.changed <- struct{}{}:
	default:
	}
	term.output.Write(data)
	return term.emulator.Write(data)
}

// await blocks until the text is on the screen or has scrolled off it.
func (term *terminal) await(text string) {
	term.t.Helper()
	term.until(strconv.Quote(text), func() bool { return strings.Contains(term.all(), text) })
}

func (term *terminal) awaitScreen(ready func(screen string) bool) {
	term.t.Helper()
	term.until("the screen to be ready", func() bool { return ready(term.screen()) })
}

func (term *terminal) until(what string, ready func() bool) {
	term.t.Helper()
	deadline := time.After(terminalDeadline)
	for !ready() {
		select {
		case <-term.changed:
		case <-term.ended:
			if !ready() {
				term.t.Fatalf("waiting for %s, cc4u ended (%v):\n%s", what, term.cmd.ProcessState, term.all())
			}
			return
		case <-deadline:
			term.t.Fatalf("gave up waiting for %s:\n%s", what, term.all())
		}
	}
}

// wait returns the exit status.
func (term *terminal) wait() int {
	term.t.Helper()
	select {
	case <-term.ended:
	case <-time.After(terminalDeadline):
		term.t.Fatalf("gave up waiting for cc4u to end:\n%s", term.all())
	}
	return term.cmd.ProcessState.ExitCode()
}

// send types keys. Enter is "\r".
func (term *terminal) send(keys string) {
	term.t.Helper()
	_, err := term.pty.WriteString(keys)
	must(term.t, err)
}

func (term *terminal) resize(cols, rows int) {
	term.t.Helper()
	term.mu.Lock()
	defer term.mu.Unlock()
	term.emulator.Resize(cols, rows)
	must(term.t, pty.Setsize(term.pty, windowSize(cols, rows)))
}

func (term *terminal) screen() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.emulator.String()
}

// all is the scrollback and then the screen.
func (term *terminal) all() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	var text strings.Builder
	for _, line := range term.emulator.Scrollback().Lines() {
		text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return text.String() + term.emulator.String()
}

// raw is every byte that cc4u wrote, escape sequences included.
func (term *terminal) raw() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.output.String()
}

// cursor counts cells from the screen's top left corner, which is 0, 0.
func (term *terminal) cursor() (x, y int) {
	term.mu.Lock()
	defer term.mu.Unlock()
	position := term.emulator.CursorPosition()
	return position.X, position.Y
}

// cooked reports whether echo and line mode are on, as a shell expects to find them.
func (term *terminal) cooked() bool {
	term.t.Helper()
	state, err := termios.GetTermios(int(term.pty.Fd()))
	must(term.t, err)
	return state.Lflag&unix.ECHO != 0 && state.Lflag&unix.ICANON != 0
}
