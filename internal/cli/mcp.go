package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"cc4u/internal/app"
	"cc4u/internal/mcp/client"
)

func newMCPCommand(dir *string) *cobra.Command {
	command := &cobra.Command{Use: "mcp", Short: "Use MCP servers, or be one", Args: cobra.NoArgs, RunE: func(c *cobra.Command, _ []string) error { return c.Help() }}
	command.AddCommand(newMCPListCommand(dir), newMCPAddCommand(dir), newMCPRemoveCommand(dir), newMCPServeCommand(dir), newMCPInstallCommand(dir))
	return command
}

func newMCPListCommand(dir *string) *cobra.Command {
	var asJSON, trust bool
	command := &cobra.Command{
		Use: "list", Short: "Connect to each MCP server, and say how it stands", Args: cobra.NoArgs,
		RunE: action(func(ctx context.Context, _ []string) error {
			return listMCP(ctx, app.Options{Dir: *dir, Trust: trust}, asJSON)
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON, with every tool and its schema")
	command.Flags().BoolVar(&trust, "trust", false, "trust this folder's own settings from now on")
	return command
}

func listMCP(ctx context.Context, options app.Options, asJSON bool) error {
	reports, warnings, err := app.ProbeMCP(ctx, options)
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		printWarning(warning)
	}
	switch {
	case asJSON:
		err = printJSON(struct {
			Servers []client.Report `json:"servers"`
		}{reports})
	case len(reports)+len(warnings) == 0:
		err = printLine(app.NoMCPServers)
	default:
		for _, report := range reports {
			err = errors.Join(err, printLine("%s", report.Summary()))
		}
	}
	if i := slices.IndexFunc(reports, func(r client.Report) bool { return r.State != client.Connected }); err == nil && i >= 0 {
		return fmt.Errorf("the MCP server %q is not connected", reports[i].Name)
	}
	if err == nil && len(warnings) > 0 {
		return errors.New("not everything that is configured can be used")
	}
	return err
}
