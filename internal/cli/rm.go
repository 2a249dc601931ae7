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
		Use:     "rm PATH",
		Short:   "Delete a file or folder and its .meta file, unless it is still used",
		Example: "  cc4u rm Assets/Prefabs/OldTank.prefab",
		Args:    cobra.ExactArgs(1),
		RunE: action(func(ctx context.Context, args []string) error {
			return flags.apply(ctx, *dir, args, func(w *workspace.Workspace, paths []string) (*meta.Plan, error) {
				plan, err := meta.PlanDelete(ctx, w, paths[0])
				return plan, w.OfferNearest(ctx, err, paths[0], nil)
			})
		}),
	}
	flags.addTo(command)
	return command
}
