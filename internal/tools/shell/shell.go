// Package shell is the bash tool.
package shell

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"syscall"
	"time"

	"cc4u/internal/output"
	"cc4u/internal/proc"
	"cc4u/internal/tool"
)

// Config says how commands are run.
type Config struct {
	Shell   proc.Shell
	Dir     string   // where every command starts
	Env     []string // the user's environment
	Secrets []string // names of the variables that hold model keys, which commands don't get
	Outputs *output.Store
	// IsReadOnly says whether a command may run beside others. If it is nil, none may.
	IsReadOnly func(command string) bool
}

//go:embed bash.md
var description string

const schema = `{
	"type": "object",
	"properties": {
		"command": {"type": "string"},
		"timeout": {"type": "number", "description": "seconds; default 60, max 3600"}
	},
	"required": ["command"]
}`

// In seconds, as the schema states them.
const (
	defaultTimeout = 60
	maxTimeout     = 3600
)

type input struct {
	Command string  `json:"command"`
	Timeout float64 `json:"timeout"`
}

func (in input) check() error {
	switch {
	case strings.TrimSpace(in.Command) == "":
		return errors.New("the command is empty; send the call again with one")
	case strings.ContainsRune(in.Command, 0):
		return errors.New("the command contains a NUL character; write it as an escape sequence")
	case in.Timeout < 0 || in.Timeout > maxTimeout:
		return fmt.Errorf("the timeout is in seconds, up to %d; send the call again with one in that range", maxTimeout)
	}
	return nil
}

// Tool returns the bash tool. It has that name under every shell; its description says which one runs.
func Tool(c Config) tool.Tool {
	c.Env = commandEnv(c.Env, c.Secrets)
	return tool.New("bash", strings.ReplaceAll(description, "{shell}", c.Shell.Name), schema, c.prepare)
}

func (c Config) prepare(_ tool.Call, in input) (tool.Action, error) {
	if err := in.check(); err != nil {
		return tool.Action{}, err
	}
	return tool.Action{
		Title:      in.Command,
		Effect:     tool.Execute,
		Command:    in.Command,
		Concurrent: c.IsReadOnly != nil && c.IsReadOnly(in.Command),
		Run:        func(ctx context.Context) (tool.Result, error) { return c.run(ctx, in) },
	}, nil
}

func (c Config) run(ctx context.Context, in input) (tool.Result, error) {
	if ctx.Err() != nil {
		return tool.Result{}, errors.New("interrupted before the command started")
	}
	seconds := cmp.Or(in.Timeout, defaultTimeout)
	timedOut := fmt.Errorf("timed out after %g s and was killed; if it needs longer, raise timeout", seconds)
	ctx, cancel := context.WithTimeoutCause(ctx, time.Duration(seconds*float64(time.Second)), timedOut)
	defer cancel()

	printed := c.Outputs.Capture(output.MaxResult - causeRoom)
	tree, err := proc.Start(c.Shell.Command(in.Command, c.Dir, c.Env), printed)
	if err != nil {
		return tool.Result{}, c.startError(err)
	}
	exit, err := tree.Wait(ctx)
	text := cmp.Or(printed.Finish(), "(no output)")

	switch {
	case errors.Is(err, timedOut):
		return failure(timedOut.Error(), text), nil
	case err != nil && ctx.Err() != nil:
		return failure("interrupted; the command was killed", text), nil
	case err != nil:
		return failure(err.Error(), text), nil
	case exit.Code != 0:
		return failure(exit.String(), text), nil
	}
	return tool.Result{Text: text}, nil
}

// causeRoom is the part of a result that is kept for the line that says why a command failed.
const causeRoom = 200

func failure(cause, text string) tool.Result {
	return tool.Result{Text: cause + "\n" + text, IsError: true}
}

// startError names the folder, since the system blames a missing one on the shell.
func (c Config) startError(err error) error {
	if errors.Is(err, syscall.E2BIG) {
		return errors.New("the command is too long; write it to a file and run that")
	}
	return fmt.Errorf("could not start %s in %s; check that both exist: %w", c.Shell.Name, c.Dir, err)
}
