package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/width"

	"cc4u/internal/app"
	"cc4u/internal/ui/termtext"
)

// errInputEnded is Ctrl-D, or Ctrl-C while the input is hidden.
var errInputEnded = fmt.Errorf("%w", app.ErrInterrupted)

// askYesNo takes anything but a yes for a no, Ctrl-C and the end of the input included.
func askYesNo(question string) bool {
	yes, _ := confirm(context.Background(), question)
	return yes
}

func confirm(ctx context.Context, question string) (bool, error) {
	for {
		answer, err := askLine(ctx, question+" [y/N]")
		switch {
		case isYes(answer):
			return true, nil
		case slices.Contains([]string{"", "n", "no", "否"}, foldAnswer(answer)):
			return false, err
		}
	}
}

func isYes(answer string) bool {
	return slices.Contains([]string{"y", "yes", "是"}, foldAnswer(answer))
}

// foldAnswer also takes the full-width letters and digits that an IME types.
func foldAnswer(answer string) string { return strings.ToLower(width.Fold.String(answer)) }

func askLine(ctx context.Context, question string) (string, error) {
	return awaitAnswer(ctx, func() (string, error) {
		fmt.Fprint(os.Stderr, termtext.Escape(question), " ")
		var line []byte
		for next := make([]byte, 1); next[0] != '\n'; line = append(line, next[0]) {
			if _, err := io.ReadFull(console{}, next); err != nil {
				return "", err
			}
		}
		return strings.TrimSpace(string(line)), nil
	})
}

// askHidden turns the echo off before it asks, so that not even an instant paste shows.
func askHidden(ctx context.Context, question string) (string, error) {
	fd := int(os.Stdin.Fd())
	before, err := term.MakeRaw(fd)
	if err != nil {
		return "", fmt.Errorf("hiding the input: %w", err)
	}
	defer term.Restore(fd, before) //nolint:errcheck // it fails only if the terminal is gone
	return awaitAnswer(ctx, func() (answer string, err error) {
		editor := term.NewTerminal(console{}, "")
		for strings.TrimSpace(answer) == "" && err == nil { // a paste may start with a line break
			answer, err = editor.ReadPassword(termtext.Escape(question) + " ")
		}
		return answer, err
	})
}

// awaitAnswer reads in a goroutine of its own, since a read of standard input can't be cancelled.
func awaitAnswer(ctx context.Context, read func() (string, error)) (string, error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	var answer string
	done := make(chan error, 1)
	go func() {
		var err error
		answer, err = read()
		done <- err
	}()
	cause := app.ErrInterrupted
	select {
	case <-ctx.Done():
	case err := <-done:
		if !errors.Is(err, io.EOF) {
			return answer, err
		}
		cause = errInputEnded
	}
	fmt.Fprint(os.Stderr, "\r\n")
	return "", cause
}

// console reads one byte at a time, to leave what follows an answer for whoever reads next.
type console struct{}

func (console) Read(p []byte) (int, error)  { return os.Stdin.Read(p[:min(1, len(p))]) }
func (console) Write(p []byte) (int, error) { return os.Stderr.Write(p) }

// tell prints a line that goes with a question.
func tell(format string, args ...any) {
	fmt.Fprintln(os.Stderr, termtext.Escape(fmt.Sprintf(format, args...)))
}
