package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"cc4u/internal/config"
	"cc4u/internal/task"
	"cc4u/internal/workspace"
)

// tasksCommand is cc4u tasks, with the flags of all its verbs.
type tasksCommand struct {
	dir     *string
	session string
	json    bool
}

func newTasksCommand(dir *string) *cobra.Command {
	c := &tasksCommand{dir: dir}
	root := &cobra.Command{Use: "tasks", Short: "Show the task board", Args: cobra.NoArgs, RunE: action(c.list)}
	list := &cobra.Command{Use: "list", Short: "List the tasks", Args: cobra.NoArgs, RunE: root.RunE}
	for _, command := range []*cobra.Command{root, list} {
		command.Flags().StringVar(&c.session, "session", "", "list only the tasks of the session `ID`")
		command.Flags().BoolVar(&c.json, "json", false, "print JSON")
	}
	root.AddCommand(list, &cobra.Command{Use: "clear", Short: "Delete the completed tasks", Args: cobra.NoArgs, RunE: action(c.clear)})
	return root
}

func (c *tasksCommand) list(ctx context.Context, _ []string) error {
	board, err := c.board()
	if err != nil {
		return err
	}
	listing, err := board.List(ctx, c.session)
	if err != nil {
		return err
	}
	for _, err := range listing.Damaged {
		printWarning(err.Error())
	}
	if c.json {
		return printJSON(struct {
			Tasks  []task.Task `json:"tasks"`
			Counts task.Counts `json:"counts"`
		}{listing.Tasks, listing.Counts()})
	}
	if len(listing.Tasks) == 0 {
		return printLine("No tasks.")
	}
	rows := [][]string{{"ID", "STATUS", "SUBJECT", "OWNER", "SESSION", "BLOCKED BY"}}
	for _, t := range listing.Tasks {
		rows = append(rows, []string{t.ID.String(), string(t.Status), t.Subject, t.Owner, t.Session, t.BlockedBy.String()})
	}
	if err := printTable(os.Stdout, rows); err != nil {
		return err
	}
	return printLine("%s", listing.Counts())
}

func (c *tasksCommand) clear(ctx context.Context, _ []string) error {
	board, err := c.board()
	if err != nil {
		return err
	}
	cleared, err := board.Clear(ctx)
	if err != nil {
		return err
	}
	return printLine("Completed tasks cleared: %d.", cleared)
}

func (c *tasksCommand) board() (*task.Board, error) {
	folder, err := workspace.Open(*c.dir)
	if err != nil {
		return nil, err
	}
	return task.NewBoard(config.TasksDir(folder.Root())), nil
}
