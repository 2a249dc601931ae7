package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"cc4u/internal/agent"
	"cc4u/internal/app"
	"cc4u/internal/ui/headless"
	"cc4u/internal/ui/line"
)

func (f *agentFlags) runHeadless(ctx context.Context, words []string) error {
	printer, err := f.check()
	if err != nil {
		return usageError{err}
	}
	prompt, err := withPipedInput(ctx, strings.Join(append([]string{f.prompt}, words...), " "))
	if err != nil {
		return err
	}
	if err := prepareLocal(ctx, f.options); err != nil {
		return err
	}

	f.options.OnEvent = printer.Show
	session, err := app.Open(f.options)
	if err != nil {
		return err
	}
	if outcome := session.Run(ctx, prompt); outcome.Reason != agent.Done {
		err = errors.New(outcome.Error)
	}
	return errors.Join(err, session.Close(), printer.Err())
}

func (f *agentFlags) runInteractive(ctx context.Context, words []string) error {
	printer, err := f.check()
	if err != nil {
		return usageError{err}
	}
	if err := prepareLocal(ctx, f.options); err != nil {
		return err
	}
	prompt := strings.TrimSpace(strings.Join(words, " "))
	if f.fitsTerminal() {
		return f.runTerminal(ctx, prompt)
	}
	ui := line.New(os.Stdin, os.Stderr)
	f.options.Approve = ui.Approve
	f.options.OnEvent = func(e agent.Event) {
		printer.Show(e)
		if e.Type == agent.TurnEnded && e.Outcome.Error != "" {
			printNotice(e.Outcome.Error)
		}
	}
	session, err := app.Open(f.options)
	if err != nil {
		return err
	}
	err = ui.Run(ctx, session, prompt)
	return errors.Join(err, session.Close(), printer.Err())
}

// check validates the flags, and returns the printer that they ask for.
func (f *agentFlags) check() (headless.Printer, error) {
	if err := checkSessionFlags(&f.options); err != nil {
		return nil, err
	}
	return newPrinter(f.format)
}

// checkSessionFlags also makes their paths independent of -C.
func checkSessionFlags(o *app.Options) (err error) {
	for i, dir := range o.Flags.AddDirs {
		if o.Flags.AddDirs[i], err = filepath.Abs(dir); err != nil {
			return err
		}
	}
	return o.Flags.Validate()
}

func newPrinter(format string) (headless.Printer, error) {
	switch strings.ToLower(format) {
	case "text":
		if isTerminal(os.Stdout) {
			return headless.Live(os.Stdout, os.Stderr), nil
		}
		return headless.Text(os.Stdout, os.Stderr), nil
	case "json":
		return headless.JSON(os.Stdout, os.Stderr), nil
	case "stream-json":
		return headless.StreamJSON(os.Stdout), nil
	}
	return nil, fmt.Errorf("there is no output format %q; use text, json or stream-json", format)
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
