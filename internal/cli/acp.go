package cli

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"cc4u/internal/app"
	"cc4u/internal/ui/acp"
)

type acpFlags struct {
	options app.Options
	listen  bool
	login   bool
	editor  int
}

func newACPCommand(dir *string) *cobra.Command {
	var f acpFlags
	command := &cobra.Command{
		Use:   "acp",
		Short: "Be the agent of an IDE, such as Rider or Zed",
		Long:  "Speaks the Agent Client Protocol on standard input and output. The flags hold for every session.",
		Args:  cobra.NoArgs,
		RunE:  action(func(ctx context.Context, _ []string) error { return f.run(ctx, *dir) }),
	}
	command.Flags().BoolVar(&f.listen, "listen", false, "speak on a loopback port instead, for the window in the Unity Editor")
	command.Flags().IntVar(&f.editor, "editor-pid", 0, "with --listen, exit once idle after the process `PID` has")
	command.Flags().BoolVar(&f.login, acp.LoginFlag, false, "do what cc4u login does instead; an IDE adds this itself")
	addSessionFlags(command, &f.options)
	return command
}

func (f *acpFlags) run(ctx context.Context, dir string) error {
	f.options.Dir = dir
	if err := checkSessionFlags(&f.options); err != nil {
		return usageError{err}
	}
	if f.editor < 0 || f.editor > 0 && !f.listen {
		return usageError{errors.New("--editor-pid takes the ID of a process, and needs --listen")}
	}
	if f.login {
		l := login{provider: strings.ToLower(f.options.Flags.Provider)}
		return l.runIn(ctx, dir)
	}
	server, err := acp.NewServer(f.options, version())
	if err != nil {
		return err
	}
	outliveReader()
	if f.listen {
		slog.SetDefault(slog.New(slog.DiscardHandler)) // after a script reload nobody reads it, and a full pipe would block
		return server.Listen(ctx, f.editor, announceListener)
	}
	slog.SetLogLoggerLevel(slog.LevelWarn)
	server.Serve(ctx, os.Stdin, os.Stdout)
	return server.Close()
}

// outliveReader lets a server end its work in good order if whoever reads its output goes first.
// Ignoring the signal would pass that on to every command.
func outliveReader() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

// announceListener prints one line, which is all that a client reads.
func announceListener(file string) error {
	return json.NewEncoder(os.Stdout).Encode(struct {
		Format int    `json:"format"`
		File   string `json:"file"`
	}{1, file})
}
