package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/width"

	"cc4u/internal/app"
	"cc4u/internal/config"
	"cc4u/internal/ui/termtext"
)

// firstRun asks what must be settled before a session opens. Trust comes first, since it can change the provider.
func firstRun(ctx context.Context, options *app.Options) error {
	dirs, root, err := locate(options.Dir)
	if err != nil {
		return err
	}
	if options.Trust {
		err = dirs.Trust(root)
	} else {
		err = askForTrust(ctx, dirs, root)
	}
	if err != nil || options.Continue || options.Resume != "" { // an earlier session has a provider of its own
		return err
	}
	settings, err := loadSettings(dirs, root, options.Flags)
	if err != nil {
		return err
	}
	if _, _, err := settings.Resolve(); !errors.Is(err, config.ErrNoKey) {
		return nil // opening the session reports any other error
	}
	l := login{dirs: dirs, root: root, provider: settings.Provider}
	if options.Flags.Provider == "" {
		l.provider = ""
		tell("cc4u needs a model. Choose a provider that you have a key for,\nor local to run a small model on this computer with no account.\n")
	}
	if err := l.run(ctx); err != nil {
		return err
	}
	options.Flags.Provider = l.provider // even if the settings name another, which has no key
	if l.model != "" && options.Flags.Model == "" {
		options.Flags.Model = l.model
	}
	return nil
}

func askForTrust(ctx context.Context, dirs config.Dirs, root string) error {
	carried := dirs.AwaitingTrust(root)
	if len(carried) == 0 {
		return nil
	}
	tell("%s comes with its own:", root)
	for _, c := range carried {
		tell("  %s, in %s", c.What, c.Path)
	}
	tell(`If you trust it, its files can let commands run without asking, start programs,
and choose where your code and key are sent. If not, cc4u still works here.
Skills and sub-agent types are instructions for the model, and load either way.`)
	yes, err := confirm(ctx, "Trust this folder?")
	switch {
	case err != nil:
		return err
	case yes:
		return dirs.Trust(root)
	}
	tell("cc4u won't ask again. To change your mind, pass --trust.")
	return dirs.Distrust(root)
}

// askYesNo takes anything but a yes for a no, Ctrl-C and the end of the input included.
func askYesNo(question string) bool {
	yes, _ := confirm(context.Background(), question)
	return yes
}

func confirm(ctx context.Context, question string) (bool, error) {
	for {
		answer, err := askLine(ctx, question+" [y/N]")
		switch foldAnswer(answer) {
		case "y", "yes", "是":
			return true, nil
		case "", "n", "no", "否":
			return false, err
		}
	}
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
	select {
	case <-ctx.Done():
	case err := <-done:
		if !errors.Is(err, io.EOF) { // which is Ctrl-D, or Ctrl-C while the input is hidden
			return answer, err
		}
	}
	fmt.Fprint(os.Stderr, "\r\n")
	return "", app.ErrInterrupted
}

// console reads one byte at a time, to leave what follows an answer for whoever reads next.
type console struct{}

func (console) Read(p []byte) (int, error)  { return os.Stdin.Read(p[:min(1, len(p))]) }
func (console) Write(p []byte) (int, error) { return os.Stderr.Write(p) }

// tell prints a line that goes with a question.
func tell(format string, args ...any) {
	fmt.Fprintln(os.Stderr, termtext.Escape(fmt.Sprintf(format, args...)))
}
