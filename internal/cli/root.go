package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"cc4u/internal/agent"
	"cc4u/internal/app"
	"cc4u/internal/ui/headless"
)

// agentFlags are the flags of cc4u itself, with no subcommand.
type agentFlags struct {
	options app.Options
	prompt  string
	format  string
}

func newRoot() *cobra.Command {
	var f agentFlags
	root := &cobra.Command{
		Use:   "cc4u -p PROMPT",
		Short: "A coding agent for Unity projects",
		Example: `  cc4u -p "Why does the player fall through the floor?"
  cc4u -c -p "Fix it" --permission-mode accept-edits
  git diff | cc4u -p "Review this"`,
		Version:       version(),
		Args:          cobra.ArbitraryArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.RunE = action(func(ctx context.Context, args []string) error {
		if !root.Flags().Changed("print") {
			return usageError{errors.New("give the prompt with -p")}
		}
		return f.runHeadless(ctx, args)
	})

	o, s := &f.options, &f.options.Flags
	root.PersistentFlags().StringVarP(&o.Dir, "directory", "C", ".", "work in `DIR`")
	flags := root.Flags()
	flags.SortFlags = false
	flags.StringVarP(&f.prompt, "print", "p", "", "answer `PROMPT` and exit; piped input is added as context")
	flags.BoolVarP(&o.Continue, "continue", "c", false, "continue this folder's latest session")
	flags.StringVarP(&o.Resume, "resume", "r", "", "continue the session `ID`")
	flags.StringVar(&s.Provider, "provider", "", "`NAME`: anthropic, deepseek, kimi, glm, glm-cn, ollama, llamacpp, or one from the settings")
	flags.StringVar(&s.Model, "model", "", "the model's `ID`")
	flags.StringVar(&s.Effort, "effort", "", "`LEVEL` of thinking: low, medium, high, xhigh or max")
	flags.IntVar(&s.ContextWindow, "context-window", 0, "the model's window, in `TOKENS`")
	flags.StringVar(&s.PermissionMode, "permission-mode", "", "`MODE`: plan, ask (the default), accept-edits or bypass")
	flags.StringArrayVar(&s.Allow, "allow", nil, "allow what `RULE` matches, such as 'bash(dotnet build*)'; may be repeated")
	flags.StringArrayVar(&s.Deny, "deny", nil, "refuse what `RULE` matches, in every mode; may be repeated")
	flags.StringArrayVar(&s.AddDirs, "add-dir", nil, "let the tools use `DIR` too; may be repeated")
	flags.BoolVar(&o.Trust, "trust", false, "trust this folder's own settings from now on")
	flags.StringVar(&f.format, "output-format", "text", "`FORMAT`: text, json or stream-json")
	flags.IntVar(&s.MaxTurns, "max-turns", 0, "stop after `N` replies from the model")
	flags.Float64Var(&s.MaxCost, "max-cost", 0, "stop once the prompt has cost `USD`")
	root.MarkFlagsMutuallyExclusive("continue", "resume")
	return root
}

// allowBarePrint gives an empty value to a -p that has none, as in "cc4u -p --model m 'Hello'".
// A boolean flag would instead take the prompt "help" for a command, and "- item" for a flag.
func allowBarePrint(root *cobra.Command, args []string) []string {
	i := slices.IndexFunc(args, func(arg string) bool { return arg == "-p" || arg == "--print" || arg == "--" })
	if i < 0 || args[i] == "--" || (i+1 < len(args) && !isFlag(root, args[i+1])) {
		return args
	}
	return slices.Insert(slices.Clone(args), i+1, "")
}

func isFlag(root *cobra.Command, arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	if long, ok := strings.CutPrefix(name, "--"); ok {
		return long == "" || long == "help" || root.LocalFlags().Lookup(long) != nil
	}
	return len(name) == 2 && name[0] == '-' && (name == "-h" || root.LocalFlags().ShorthandLookup(name[1:]) != nil)
}

func (f *agentFlags) runHeadless(ctx context.Context, words []string) error {
	printer, err := newPrinter(f.format)
	if err == nil {
		err = f.check()
	}
	if err != nil {
		return usageError{err}
	}
	prompt, err := withPipedInput(ctx, strings.Join(append([]string{f.prompt}, words...), " "))
	if err != nil {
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
	return errors.Join(err, printer.Err(), session.Close())
}

// check validates the flags, and makes their paths independent of -C.
func (f *agentFlags) check() (err error) {
	for i, dir := range f.options.Flags.AddDirs {
		if f.options.Flags.AddDirs[i], err = filepath.Abs(dir); err != nil {
			return err
		}
	}
	return f.options.Flags.Validate()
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
