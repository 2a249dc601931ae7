package cli

import (
	"context"

	"github.com/spf13/cobra"

	"cc4u/internal/unity/meta"
	"cc4u/internal/workspace"
)

func newRmCommand(dir *string) *cobra.Command {
	var flags planFlags
	command := &cobra.Command{
		Use:   "rm PATH...",
		Short: "Delete files and folders and their .meta files, unless they are still used",
		Long:  "All are deleted, or none. They may use each other.",
		Example: `  cc4u rm Assets/Prefabs/OldTank.prefab
  cc4u rm Assets/Old Assets/Materials/Test*.mat --dry-run`,
		Args: needs(1, "give the files or folders to delete"),
		RunE: action(func(ctx context.Context, args []string) error {
			return flags.apply(ctx, *dir, args, func(w *workspace.Workspace, start string) (*meta.Plan, error) {
				paths, err := expand(start, args)
				if err != nil {
					return nil, err
				}
				return meta.PlanDelete(ctx, w, paths...)
			})
		}),
	}
	flags.addTo(command)
	flags.acceptRecursive(command)
	return command
}
