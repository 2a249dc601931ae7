package output

import (
	"bytes"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/parser"
)

// controls are the characters that a Terminal obeys. Any other is text, so that a NUL still separates names.
const controls = "\x1b\r\b\a"

// Terminal passes a command's output on as a terminal would show it: without escape sequences,
// and with only the last state of whatever was redrawn. Writing never fails. It is not safe for concurrent use.
type Terminal struct {
	screen     screen
	parser     ansi.Parser
	unfinished []byte // the start of a character
}

// NewTerminal returns a terminal that writes what can no longer change to out, which must not fail.
func NewTerminal(out io.Writer) *Terminal {
	t := &Terminal{screen: screen{out: out}}
	t.parser.SetParamsSize(parser.MaxParamsSize)
	t.parser.SetDataSize(1) // titles and links are not kept, and 0 would mean no limit
	t.parser.SetHandler(ansi.Handler{HandleCsi: t.controlSequence, HandleEsc: t.escapeSequence})
	return t
}

func (t *Terminal) Write(p []byte) (int, error) {
	data := p
	if len(t.unfinished) > 0 {
		data = slices.Concat(t.unfinished, p)
	}
	end := len(data) - unfinishedEnd(data)
	data, t.unfinished = data[:end], append(t.unfinished[:0], data[end:]...)

	for present := controlsIn(data); len(data) > 0; {
		if t.parser.State() != parser.GroundState {
			data = data[t.continueSequence(data[0]):]
			continue
		}
		next := bytes.IndexAny(data, present)
		if next < 0 {
			t.screen.print(data)
			break
		}
		t.screen.print(data[:next])
		if !bytes.HasPrefix(data[next:], []byte("\r\n")) { // the line feed does it all
			t.control(data[next])
		}
		data = data[next+1:]
	}
	return len(p), nil
}

// controlsIn is mostly none, or only CR, for which bytes.IndexAny is many times faster than for a set.
func controlsIn(data []byte) (present string) {
	for i := range len(controls) {
		if bytes.IndexByte(data, controls[i]) >= 0 {
			present += controls[i : i+1]
		}
	}
	return present
}

// Flush passes on all that is shown so far. If that is redrawn later, the new state follows it.
func (t *Terminal) Flush() { t.screen.flush() }

// Finish is Flush once the command has ended.
func (t *Terminal) Finish() {
	t.screen.print(t.unfinished)
	t.unfinished = nil
	t.Flush()
}

func (t *Terminal) control(b byte) {
	switch b {
	case ansi.ESC:
		t.parser.Advance(b)
	case '\r':
		t.screen.toColumn(0)
	case '\b':
		t.screen.toColumn(t.screen.column() - 1)
	}
}

// continueSequence returns 1 if b is part of the sequence, and 0 if that was broken off.
// No sequence outlasts its line, so a stray ESC can't swallow the rest of the output.
func (t *Terminal) continueSequence(b byte) (used int) {
	state := t.parser.State()
	switch {
	case b != '\n' && b < utf8.RuneSelf:
		t.parser.Advance(b)
	case b == '\n' || (state != parser.OscStringState && state != parser.DcsStringState):
		t.parser.Reset()
		return 0
	}
	return 1 // the parser doesn't see a title's UTF-8, some bytes of which it would take for the end
}

func (t *Terminal) controlSequence(cmd ansi.Cmd, params ansi.Params) {
	if cmd.Prefix() != 0 || cmd.Intermediate() != 0 {
		return
	}
	s := &t.screen
	mode, _, _ := params.Param(0, 0)
	count := min(max(mode, 1), maxMove)
	switch cmd.Final() {
	case 'A':
		s.moveRows(-count, s.column())
	case 'B':
		s.moveRows(count, s.column())
	case 'C':
		s.toColumn(s.column() + count)
	case 'D':
		s.toColumn(s.column() - count)
	case 'E':
		s.moveRows(count, 0)
	case 'F':
		s.moveRows(-count, 0)
	case 'G':
		s.toColumn(count - 1)
	case 'H', 'f': // the screen has no top, so what a program clears away stays, as in scrollback
		s.toFreshLine()
	case 'J':
		if mode == 0 {
			s.eraseBelow()
		}
	case 'K':
		s.eraseInLine(mode != 0, mode != 1)
	case 's':
		s.save()
	case 'u':
		s.restore()
	}
}

func (t *Terminal) escapeSequence(cmd ansi.Cmd) {
	switch cmd {
	case '7':
		t.screen.save()
	case '8':
		t.screen.restore()
	case 'M':
		t.screen.moveRows(-1, t.screen.column())
	case 'c':
		t.screen.toFreshLine()
	}
}

// unfinishedEnd counts the bytes at the end that begin a character whose rest is still to come.
func unfinishedEnd(data []byte) int {
	for n := 1; n <= min(len(data), utf8.UTFMax-1); n++ {
		if !utf8.FullRune(last(data, n)) {
			return n
		}
	}
	return 0
}
