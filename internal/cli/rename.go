package cli

import (
	"context"

	"github.com/spf13/cobra"

	"cc4u/internal/unity/edit"
)

func newRenameCommand(dir *string) *cobra.Command {
	var f editFlags
	command := &cobra.Command{
		Use:   "rename TARGET NAME",
		Short: "Rename a field, method, class or other name in the scripts and in every asset",
		Long:  "It changes all the files or none, and lists the lines of C# that it can't be sure of.",
		Example: `  cc4u rename Tank.speed topSpeed
  cc4u rename Tank.Fire Shoot
  cc4u rename Game.Dash Abilities.Sprint
  cc4u rename tag:Enemy Foe
  cc4u rename "Heli.prefab > Body/Rotor" Blade`,
		Args: cobra.ExactArgs(2),
		RunE: action(func(ctx context.Context, args []string) error {
			return f.perform(ctx, *dir, nil, []edit.Op{{Op: "rename", Target: args[0], Name: args[1], Force: f.force}})
		}),
	}
	f.addTo(command, "go ahead although some uses can't be changed, or the Editor is open")
	return command
}
