package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"cc4u/internal/config"
	"cc4u/internal/session"
	"cc4u/internal/ui/termtext"
	"cc4u/internal/workspace"
)

// sessionsCommand is cc4u sessions, with the flags of all its verbs.
type sessionsCommand struct {
	dir  *string
	all  bool
	json bool
	keep uint
}

func newSessionsCommand(dir *string) *cobra.Command {
	c := &sessionsCommand{dir: dir}
	root := &cobra.Command{Use: "sessions", Short: "List and manage sessions", Args: cobra.NoArgs, RunE: action(c.list)}
	list := &cobra.Command{Use: "list", Short: "List this folder's sessions, latest first", Args: cobra.NoArgs, RunE: root.RunE}
	for _, command := range []*cobra.Command{root, list} {
		command.Flags().BoolVar(&c.all, "all", false, "list the sessions of every folder")
		command.Flags().BoolVar(&c.json, "json", false, "print JSON")
	}
	prune := &cobra.Command{Use: "prune --keep N", Short: "Delete all but this folder's latest sessions", Args: cobra.NoArgs, RunE: action(c.prune)}
	prune.Flags().UintVar(&c.keep, "keep", 0, "keep the latest `N`")
	prune.Flags().BoolVar(&c.all, "all", false, "count and delete across every folder")
	cobra.CheckErr(prune.MarkFlagRequired("keep"))
	root.AddCommand(list, prune,
		&cobra.Command{Use: "rename ID NAME", Short: "Give a session a name", Args: cobra.ExactArgs(2), RunE: action(renameSession)},
		&cobra.Command{Use: "fork ID", Short: "Copy a session, and print the copy's id", Args: cobra.ExactArgs(1), RunE: action(forkSession)},
		&cobra.Command{Use: "export ID", Short: "Print a session as Markdown", Args: cobra.ExactArgs(1), RunE: action(exportSession)},
		&cobra.Command{Use: "delete ID...", Short: "Delete sessions", Args: cobra.MinimumNArgs(1), RunE: action(deleteSessions)},
	)
	return root
}

func (c *sessionsCommand) list(context.Context, []string) error {
	refs, err := c.refs()
	if err != nil {
		return err
	}
	summaries := make([]session.Summary, len(refs))
	for i, ref := range refs {
		if summaries[i], err = ref.Summary(); err != nil {
			printWarning(err.Error())
		}
	}
	if c.json {
		return printJSON(struct {
			Sessions []session.Summary `json:"sessions"`
		}{summaries})
	}
	if len(summaries) == 0 {
		return printLine("No sessions.")
	}
	rows := [][]string{{"ID", "UPDATED", "TOKENS", "NAME", "FOLDER"}}
	for _, s := range summaries {
		tokens := strconv.Itoa(s.Usage.AllInput() + s.Usage.Output)
		rows = append(rows, []string{s.ID, s.Updated.Format("2006-01-02 15:04"), tokens, s.Name, s.Workspace})
	}
	if !c.all {
		for i, row := range rows {
			rows[i] = row[:len(row)-1]
		}
	}
	return printTable(os.Stdout, rows)
}

func (c *sessionsCommand) prune(ctx context.Context, _ []string) error {
	refs, err := c.refs()
	if err != nil {
		return err
	}
	var deleted int
	var failures []error
	for _, ref := range refs[min(c.keep, uint(len(refs))):] {
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted after deleting %d of %d sessions", deleted, len(refs))
		}
		switch err := ref.Delete(); {
		case err == nil:
			deleted++
		case errors.Is(err, session.ErrInUse):
			failures = append(failures, printLine("Skipped %s, which is in use.", ref.ID))
		default:
			failures = append(failures, err)
		}
	}
	return errors.Join(append(failures, printLine("Deleted %d of %d sessions.", deleted, len(refs)))...)
}

func (c *sessionsCommand) refs() ([]session.Ref, error) {
	store, err := sessionStore()
	if err != nil {
		return nil, err
	}
	if c.all {
		return store.All()
	}
	folder, err := workspace.Open(*c.dir)
	if err != nil {
		return nil, err
	}
	return store.List(folder.Root())
}

func renameSession(_ context.Context, args []string) error {
	ref, err := findSession(args[0])
	if err != nil {
		return err
	}
	return ref.Rename(args[1])
}

func forkSession(_ context.Context, args []string) error {
	ref, err := findSession(args[0])
	if err != nil {
		return err
	}
	fork, err := ref.Fork()
	if err != nil {
		return err
	}
	return printLine("%s", fork.ID)
}

func exportSession(_ context.Context, args []string) error {
	ref, err := findSession(args[0])
	if err != nil {
		return err
	}
	markdown, readErr := ref.Markdown()
	_, err = os.Stdout.WriteString(termtext.Escape(markdown))
	return errors.Join(readErr, err)
}

// deleteSessions finds them all first, so that a mistyped id deletes nothing.
func deleteSessions(_ context.Context, ids []string) error {
	var refs []session.Ref
	for _, id := range ids {
		ref, err := findSession(id)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(refs, func(r session.Ref) bool { return r.ID == ref.ID }) {
			refs = append(refs, ref)
		}
	}
	var failures []error
	for _, ref := range refs {
		err := ref.Delete()
		if err == nil {
			err = printLine("Deleted %s.", ref.ID)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

func findSession(id string) (session.Ref, error) {
	store, err := sessionStore()
	if err != nil {
		return session.Ref{}, err
	}
	return store.Find(id)
}

func sessionStore() (session.Store, error) {
	dirs, err := config.UserDirs()
	return session.NewStore(dirs.Sessions()), err
}
