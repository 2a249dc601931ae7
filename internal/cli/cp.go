package cli

import (
	"context"

	"github.com/spf13/cobra"

	"cc4u/internal/unity/meta"
	"cc4u/internal/workspace"
)

func newCpCommand(dir *string) *cobra.Command {
	var flags planFlags
	command := &cobra.Command{
		Use:     "cp FROM TO",
		Short:   "Copy an asset or folder under a new GUID",
		Long:    "TO is the copy's path, or a folder to copy FROM into. Nothing is overwritten.",
		Example: "  cc4u cp Assets/Materials/Olive.mat Assets/Materials/Forest.mat",
		Args:    cobra.ExactArgs(2),
		RunE: action(func(ctx context.Context, args []string) error {
			return flags.apply(ctx, *dir, args[:1], func(w *workspace.Workspace, start string) (*meta.Plan, error) {
				return meta.PlanCopy(ctx, w, anchor(start, args[0]), anchor(start, args[1]))
			})
		}),
	}
	flags.addTo(command)
	flags.acceptRecursive(command)
	command.Flags().Lookup("force").Usage = "copy scripts too, or a scene while the Editor is open (or -f)"
	return command
}
