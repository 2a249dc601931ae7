package cli

import (
	"context"
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"cc4u/internal/unity/refs"
)

func newRefsCommand(dir *string) *cobra.Command {
	var query refs.Query
	var all, asJSON bool
	command := &cobra.Command{
		Use:   "refs TARGET",
		Short: "Find who uses an asset, a script, a field or a method",
		Long:  "TARGET is an asset's or folder's path, a file name, a GUID, a class, Class.field or Class.Method.",
		Example: `  cc4u refs Assets/Prefabs/Tank.prefab
  cc4u refs Player.Jump
  cc4u refs tag:Enemy
  cc4u refs "Hero.controller > Grabbed"
  cc4u refs --deps Arena.unity`,
		Args: cobra.ExactArgs(1),
		RunE: action(func(ctx context.Context, args []string) error {
			_, snapshot, err := scanProject(ctx, *dir)
			if err != nil {
				return err
			}
			query.Target, query.Brief = args[0], !all && !asJSON
			if query.Dir, err = filepath.Abs(*dir); err != nil {
				return err
			}
			result, err := refs.Find(ctx, snapshot, query)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(result)
			}
			return printText(result.Text(math.MaxInt, "Add --all, or --in with a file or folder."))
		}),
	}
	command.Flags().BoolVar(&query.Deps, "deps", false, "list what the asset or folder depends on")
	command.Flags().StringVar(&query.In, "in", "", "keep to a file or folder at `PATH`")
	command.Flags().BoolVar(&all, "all", false, "show objects and properties however many files there are")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}
