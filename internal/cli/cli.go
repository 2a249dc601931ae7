// Package cli is cc4u's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"cc4u/internal/app"
)

// The exit statuses.
const (
	exitOK          = 0
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// Main runs cc4u and returns its exit status.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	root := newRoot()
	addCompletions(root)
	if err := refuseMistypedCommand(root, args); err != nil {
		printNotice(err.Error())
		return exitUsage
	}
	root.SetArgs(allowNegatedTerms(root, allowBarePrint(root, allowBareResume(root, repeatListFlags(args)))))
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitOK
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	printNotice(err.Error())
	failed, ran := errors.AsType[failure](err)
	if !ran {
		fmt.Fprintf(os.Stderr, "See '%s --help'.\n", command.CommandPath())
		return exitUsage
	}
	if failed.interrupted {
		return exitInterrupted
	}
	return exitFailure
}

// failure is an error of a command that was used correctly. Any other, cobra's too, is wrong usage.
type failure struct {
	error
	interrupted bool
}

// usageError is wrong usage that only the command's own code can see.
type usageError struct{ error }

// needs is cobra.MinimumNArgs with a message that says what is missing.
func needs(count int, message string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < count {
			return errors.New(message)
		}
		return nil
	}
}

// action makes a command that Ctrl-C cancels.
func action(run func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt)
		defer stop()
		context.AfterFunc(ctx, stop) // a second Ctrl-C ends cc4u at once
		return classify(ctx, run(ctx, args))
	}
}

// classify sorts a command's error into those two kinds.
func classify(ctx context.Context, err error) error {
	if _, usage := errors.AsType[usageError](err); err == nil || usage {
		return err
	}
	return failure{err, ctx.Err() != nil || errors.Is(err, app.ErrInterrupted)}
}

// release is set by the linker, in .goreleaser.yaml.
var release string

// version falls back on what go build derived from git.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
