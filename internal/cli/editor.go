package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/upm"
)

func newEditorCommand(dir *string) *cobra.Command {
	var force, asJSON bool
	install := &cobra.Command{
		Use:   "install",
		Short: "Put the window's package into the project, or upgrade it",
		Args:  cobra.NoArgs,
		RunE: action(func(ctx context.Context, _ []string) error {
			report, err := installWindow(ctx, *dir, force)
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(report)
			}
			return printText(describeInstall(report))
		}),
	}
	install.Flags().BoolVarP(&force, "force", "f", false, "replace files that you have changed, and keep a copy of each")
	install.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	root := &cobra.Command{
		Use: "editor", Short: "Set up the window in the Unity Editor", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	root.AddCommand(install)
	return root
}

func installWindow(ctx context.Context, dir string, force bool) (upm.Report, error) {
	found, err := project.Find(dir)
	if err != nil {
		return upm.Report{}, err
	}
	program, err := os.Executable()
	if err != nil {
		return upm.Report{}, fmt.Errorf("finding cc4u's own path: %w", err)
	}
	w, err := openWorkspace(found.Root)
	if err != nil {
		return upm.Report{}, err
	}
	return upm.Install(ctx, w, found, program, force)
}

func describeInstall(report upm.Report) string {
	lines := []string{"Installed " + report.Folder + "."}
	if len(report.Written)+len(report.Removed) == 0 {
		lines[0] = report.Folder + " is up to date."
	}
	for _, kept := range report.Kept {
		lines = append(lines, "Your version is kept as "+kept)
	}
	return strings.Join(append(lines, "In Unity, open Window > cc4u. It will run "+report.Program), "\n")
}
