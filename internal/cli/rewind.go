package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"cc4u/internal/agent"
	"cc4u/internal/app"
)

// rewindCommand is cc4u rewind, with its flags.
type rewindCommand struct {
	dir                              *string
	session                          string
	files, conversation, force, json bool
}

func newRewindCommand(dir *string) *cobra.Command {
	c := &rewindCommand{dir: dir}
	command := &cobra.Command{
		Use: "rewind [TURN|last]", Short: "List a session's turns, or go back to before one",
		Args: cobra.MatchAll(cobra.MaximumNArgs(1), c.checkTurn), RunE: action(c.run),
	}
	flags := command.Flags()
	flags.StringVar(&c.session, "session", "", "use the session whose id starts with `ID`, not the latest")
	flags.BoolVar(&c.files, "files", false, "restore only the files")
	flags.BoolVar(&c.conversation, "conversation", false, "restore only the conversation")
	flags.BoolVar(&c.force, "force", false, "overwrite files that were changed since, without asking")
	flags.BoolVar(&c.json, "json", false, "print JSON")
	command.MarkFlagsMutuallyExclusive("files", "conversation")
	return command
}

func (c *rewindCommand) checkTurn(_ *cobra.Command, args []string) error {
	switch {
	case len(args) == 0 && (c.files || c.conversation || c.force):
		return errors.New("name the turn to go back to before: its number, or last")
	case len(args) == 0 || args[0] == app.LastTurn:
		return nil
	}
	if _, err := strconv.Atoi(args[0]); err != nil {
		return fmt.Errorf("%q is no turn; give its number, or last", args[0])
	}
	return nil
}

func (c *rewindCommand) run(ctx context.Context, args []string) error {
	rewinder, err := app.NewRewinder(*c.dir, c.session, printNotice)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return c.list(rewinder)
	}
	request := app.Rewind{Turn: args[0], Scope: c.scope(), Force: c.force}
	if isTerminal(os.Stdin) && isTerminal(os.Stderr) {
		request.Confirm = func(question string) (bool, error) { return confirmOverwrite(ctx, question) }
	}
	done, err := rewinder.Rewind(request)
	switch {
	case err != nil:
		return err
	case c.json:
		return printJSON(done)
	}
	return printText(done.String())
}

func (c *rewindCommand) list(rewinder *app.Rewinder) error {
	turns, err := rewinder.Turns()
	switch {
	case err != nil:
		return err
	case c.json:
		return printJSON(struct {
			SessionID string     `json:"session_id"`
			Turns     []app.Turn `json:"turns"`
		}{rewinder.SessionID(), turns})
	}
	return printText(app.FormatTurns(turns))
}

func (c *rewindCommand) scope() agent.Scope {
	switch {
	case c.files:
		return agent.FilesOnly
	case c.conversation:
		return agent.ConversationOnly
	}
	return agent.Both
}

func confirmOverwrite(ctx context.Context, question string) (bool, error) {
	answer, err := askLine(ctx, question+"\nOverwrite them? y or n:")
	if errors.Is(err, errInputEnded) { // no answer is a no
		return false, nil
	}
	return isYes(answer), err
}
