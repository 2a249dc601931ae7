package cli

import (
	"context"
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"cc4u/internal/unity/unused"
)

func newUnusedCommand(dir *string) *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "unused [FOLDER]",
		Short: "List the assets that nothing in the build can reach",
		Long:  "The largest come first. Code is never listed, and nothing is deleted.",
		Example: `  cc4u unused
  cc4u unused Assets/Art --json`,
		Args: cobra.MaximumNArgs(1),
		RunE: action(func(ctx context.Context, args []string) error {
			_, snapshot, err := scanProject(ctx, *dir)
			if err != nil {
				return err
			}
			var query unused.Query
			if len(args) > 0 {
				query.Folder = args[0]
			}
			if query.Dir, err = filepath.Abs(*dir); err != nil {
				return err
			}
			result, err := unused.Find(ctx, snapshot, query)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(result)
			}
			return printText(result.Text(math.MaxInt, ""))
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}
