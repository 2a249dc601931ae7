package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"cc4u/internal/app"
	"cc4u/internal/doctor"
)

func newDoctorCommand(dir *string) *cobra.Command {
	options := doctor.Options{NewClient: app.NewClient, Survey: app.Survey}
	var asJSON bool
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Check the set-up, and say how to fix it",
		Long:  "Check the settings, provider, shell, git, project and Editor, with one small request to the model.\nThe exit status is 1 if the agent cannot run.",
		Args:  cobra.NoArgs,
	}
	flags := command.Flags()
	flags.BoolVar(&options.Offline, "offline", false, "send no request")
	flags.StringVar(&options.Flags.Provider, "provider", "", "check the provider `NAME` instead of the usual one")
	flags.StringVar(&options.Flags.Model, "model", "", "check the model `ID` instead of the usual one")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	command.RunE = action(func(ctx context.Context, _ []string) (err error) {
		if options.Dirs, options.Root, err = locate(*dir); err != nil {
			return err
		}
		report := doctor.Run(ctx, options)
		switch {
		case ctx.Err() != nil:
			return errors.New("interrupted")
		case asJSON:
			err = printJSON(report)
		default:
			err = printText(report.Text())
		}
		if err == nil && !report.CanRun {
			return errors.New("the agent cannot run until what failed is fixed")
		}
		return err
	})
	return command
}
