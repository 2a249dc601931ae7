// Package line is the interactive front end for what is no terminal: a prompt to a line, and approvals answered in line.
package line

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"

	"cc4u/internal/app"
	"cc4u/internal/textfile"
	"cc4u/internal/ui/termtext"
)

const maxLineBytes = 2 << 20

// UI reads the user's lines. Events are printed by another.
type UI struct {
	out     io.Writer
	lines   chan string
	news    chan struct{}
	readErr error // set before lines is closed
	asking  sync.Mutex
}

// New starts reading. Prompts and questions go to out.
func New(in io.Reader, out io.Writer) *UI {
	ui := &UI{out: out, lines: make(chan string), news: make(chan struct{})}
	go func() {
		defer close(ui.lines)
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, maxLineBytes)
		for scanner.Scan() {
			ui.lines <- strings.TrimSpace(textfile.String(scanner.Bytes()))
		}
		if ui.readErr = scanner.Err(); errors.Is(ui.readErr, bufio.ErrTooLong) {
			ui.readErr = fmt.Errorf("a line is over %d MB; save it to a file, and name that instead", maxLineBytes>>20)
		}
	}()
	return ui
}

// Run takes turns, the first with the given text if there is any, until the input ends or says /quit.
// Ctrl-C ends a turn, or an idle session.
func (ui *UI) Run(ctx context.Context, session *app.App, text string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	session.Inbox.Watch(ctx, func() {
		select {
		case ui.news <- struct{}{}:
		case <-ctx.Done():
		}
	})
	for text != "/quit" {
		if text != "" {
			interruptibly(ctx, func(ctx context.Context) { session.Run(ctx, text) })
		}
		var err error
		if text, err = ui.next(ctx, session); err != nil {
			return err
		}
	}
	return nil
}

// next waits for a line, and lets the agent deal with what else arrives meanwhile.
func (ui *UI) next(ctx context.Context, session *app.App) (string, error) {
	fmt.Fprint(ui.out, "\ncc4u> ")
	idle, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	select {
	case <-idle.Done():
		return "", app.ErrInterrupted
	case <-ui.news:
		fmt.Fprintln(ui.out)
		if work := session.Inbox.Pending(); work != nil {
			interruptibly(ctx, work)
		}
		return "", nil
	case text, open := <-ui.lines:
		if !open {
			return "/quit", ui.readErr
		}
		return text, nil
	}
}

func interruptibly(ctx context.Context, turn func(context.Context)) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	turn(ctx)
}

// Approve shows a call in full and waits for the answer. Anything but yes is a no, and reaches the model.
func (ui *UI) Approve(ctx context.Context, request app.Approval) (app.Answer, error) {
	ui.asking.Lock() // sub-agents ask side by side
	defer ui.asking.Unlock()
	what := request.Action.Command
	if what == "" {
		what = cmp.Or(request.Diff, string(request.Call.Input))
	}
	fmt.Fprintf(ui.out, "%s\nAllow it? y, n, or what to do instead: ", termtext.Escape(request.Call.Name+" "+what+"\n"+request.Reason))
	select {
	case <-ctx.Done():
		return app.Answer{}, ctx.Err()
	case answer := <-ui.lines:
		switch strings.ToLower(answer) {
		case "y", "yes":
			return app.Answer{Allow: true}, nil
		case "n", "no":
			return app.Answer{}, nil
		}
		return app.Answer{Instead: answer}, nil
	}
}
