package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"cc4u/internal/unity/compile"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/testrun"
)

func newTestCommand(dir *string) *cobra.Command {
	var request testrun.Request
	var asJSON bool
	command := &cobra.Command{
		Use:   "test",
		Short: "Run Unity's tests in batch mode",
		Long:  "Start the Unity Editor in batch mode, and run the project's tests. The project must not be open.\nThe exit status is 1 unless tests ran and none failed.",
		Example: `  cc4u test
  cc4u test --mode play --filter Arena.Tests.TankTests`,
		Args: cobra.NoArgs,
	}
	flags := command.Flags()
	flags.StringVar(&request.Mode, "mode", "edit", "edit or play")
	flags.StringVar(&request.Filter, "filter", "", "run only the tests whose full names match `PATTERN`; separate several with ;")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	command.RunE = action(func(ctx context.Context, _ []string) error {
		if err := request.Check(); err != nil {
			return usageError{err}
		}
		found, err := project.Find(*dir)
		if err != nil {
			return err
		}
		host, err := unityHost(*dir)
		if err != nil {
			return err
		}
		report := testrun.Execute(ctx, found, host, request)
		if err := printOutcome(report, asJSON); err != nil {
			return err
		}
		if report.Status != compile.Passed {
			return errors.New("the tests did not pass")
		}
		return nil
	})
	return command
}
