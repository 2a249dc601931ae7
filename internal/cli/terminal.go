package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cc4u/internal/config"
	"cc4u/internal/ui/supervise"
	"cc4u/internal/ui/tui"
)

// pickSession is the ID that a bare -r is given.
const pickSession = "?"

// allowBareResume gives a value to a -r that has none. An optional value would take "-r ID" for a prompt.
func allowBareResume(root *cobra.Command, args []string) []string {
	i := slices.IndexFunc(args, func(arg string) bool { return arg == "-r" || arg == "--resume" || arg == "--" })
	if i < 0 || args[i] == "--" || (i+1 < len(args) && !isFlag(root, args[i+1])) {
		return args
	}
	if command, _, err := root.Find(args[:i]); err != nil || command != root {
		return args
	}
	return slices.Insert(slices.Clone(args), i+1, pickSession)
}

// fitsTerminal reports whether an interactive session can have the terminal interface.
func (f *agentFlags) fitsTerminal() bool {
	return isTerminal(os.Stdin) && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb" && strings.EqualFold(f.format, "text")
}

// takeBareResume leaves the choice of a session to the terminal interface, if there will be one.
func (f *agentFlags) takeBareResume(headless bool) error {
	if f.picks = f.options.Resume == pickSession; !f.picks {
		return nil
	}
	if headless || !f.fitsTerminal() {
		return usageError{errors.New("-r needs a session's ID here; cc4u sessions lists them, and -c takes the latest")}
	}
	f.options.Resume = ""
	return nil
}

// exitStatus ends cc4u as a process that has said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// supervised does work in a second process, so that this one can restore the terminal if that crashes.
func supervised(ctx context.Context, work func(context.Context) error) error {
	dirs, err := config.UserDirs()
	if err != nil {
		return classify(ctx, err)
	}
	if supervise.IsChild() {
		return work(supervise.Join(ctx, dirs.CrashLog()))
	}
	status, err := supervise.Run(ctx, dirs.CrashLog())
	if err != nil {
		return classify(ctx, err)
	}
	return exitStatus(status)
}

func (f *agentFlags) runTerminal(ctx context.Context, prompt string) error {
	id, err := tui.Run(ctx, f.options, tui.Start{Prompt: prompt, PickSession: f.picks})
	if id != "" {
		fmt.Println("Come back with: cc4u -r", id)
	}
	return err
}
