package cli

import "github.com/spf13/cobra"

func newMCPCommand(_ *string) *cobra.Command {
	return &cobra.Command{Use: "mcp", Short: "Use MCP servers, or be one"}
}
