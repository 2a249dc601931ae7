package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cc4u/internal/config"
	"cc4u/internal/mcp/preset"
)

const mcpAddExample = `  cc4u mcp add unity
  cc4u mcp add docs https://example.com/mcp --header 'Authorization: Bearer ${DOCS_TOKEN}'
  cc4u mcp add --scope user tools --env LEVEL=debug -- npx -y some-server`

// mcpScope is the file that a command changes.
type mcpScope struct {
	dirs config.Dirs
	root string
	path string
}

func (s mcpScope) isProject() bool { return s.path != s.dirs.SettingsPath() }

func openMCPScope(dir, name string) (s mcpScope, err error) {
	if s.dirs, s.root, err = locate(dir); err != nil {
		return s, err
	}
	switch strings.ToLower(name) {
	case "project":
		s.path = filepath.Join(s.root, config.MCPFile)
	case "user":
		s.path = s.dirs.SettingsPath()
	case "local":
		return s, usageError{errors.New("cc4u has no scope for one user in one project; use project or user")}
	default:
		return s, usageError{fmt.Errorf("there is no scope %q; use project or user", name)}
	}
	return s, nil
}

func addScopeFlag(command *cobra.Command, scope *string) {
	command.Flags().StringVarP(scope, "scope", "s", "project", "`WHERE`: project for .mcp.json, or user for your own settings")
}

type mcpAddition struct {
	scope, transport string
	env, headers     []string
}

func newMCPAddCommand(dir *string) *cobra.Command {
	var o mcpAddition
	command := &cobra.Command{
		Use: "add PRESET | NAME URL | NAME -- COMMAND [ARG...]", Short: "Add an MCP server",
		Long: "Add an MCP server. The presets are:\n\n" + preset.Help(), Example: mcpAddExample,
		Args: cobra.MinimumNArgs(1), DisableFlagsInUseLine: true,
		RunE: action(func(_ context.Context, args []string) error { return o.add(*dir, args[0], args[1:]) }),
	}
	addScopeFlag(command, &o.scope)
	command.Flags().StringVarP(&o.transport, "transport", "t", "", "`KIND`: stdio or http; the target implies it")
	command.Flags().StringArrayVarP(&o.env, "env", "e", nil, "give a command the variable `NAME=VALUE`")
	command.Flags().StringArrayVarP(&o.headers, "header", "H", nil, "send a URL the header `'NAME: VALUE'`")
	return command
}

func (o mcpAddition) add(dir, name string, target []string) error {
	scope, err := openMCPScope(dir, o.scope)
	if err != nil {
		return err
	}
	server, advice, err := o.describe(scope, name, target)
	if err != nil {
		return usageError{err}
	}
	if err := config.AddMCPServer(scope.path, name, server); err != nil {
		return err
	}
	next := "Check it with cc4u mcp list."
	if scope.isProject() && !scope.dirs.Trusts(scope.root) {
		next = "This folder is not trusted yet. Read that file, then run cc4u mcp list --trust."
	}
	return printLine("Added %s to %s: %s\n%s%s", name, scope.path, server.Target(), advice, next)
}

func (o mcpAddition) describe(scope mcpScope, name string, target []string) (server config.MCPServer, advice string, err error) {
	switch {
	case strings.TrimSpace(name) == "" || strings.Contains(name, "://"):
		err = errors.New("give the server's name first")
	case len(target) == 0:
		server, advice, err = preset.Find(name, scope.root, scope.isProject())
	case len(target) == 1 && strings.Contains(target[0], "://"):
		server = config.MCPServer{Type: "http", URL: target[0]}
	default:
		server = config.MCPServer{Command: target[0], Args: target[1:]}
	}
	switch transport := strings.ToLower(o.transport); {
	case err != nil:
	case !slices.Contains([]string{"", "stdio", "http", "streamable-http"}, transport):
		err = fmt.Errorf("cc4u speaks only stdio and http (streamable HTTP), not %q; most servers offer http too, often at /mcp", o.transport)
	case transport != "" && (transport == "stdio") != (server.URL == ""):
		err = errors.New("--transport stdio goes with a command, and http with one URL")
	case server.URL != "" && len(o.env) > 0, server.URL == "" && len(o.headers) > 0:
		err = errors.New("--env goes with a command, and --header with a URL")
	case server.URL != "":
		server.Headers, err = splitPairs(o.headers, ":", "--header")
	default:
		server.Env, err = splitPairs(o.env, "=", "--env")
	}
	return server, advice, err
}

// splitPairs doesn't quote a bad pair, which may be a secret.
func splitPairs(written []string, separator, flag string) (map[string]string, error) {
	pairs := map[string]string{}
	for _, pair := range written {
		name, value, ok := strings.Cut(pair, separator)
		if name = strings.TrimSpace(name); !ok || name == "" {
			return nil, fmt.Errorf("%s takes NAME%sVALUE", flag, separator)
		}
		pairs[name] = strings.TrimSpace(value)
	}
	return pairs, nil
}

func newMCPRemoveCommand(dir *string) *cobra.Command {
	var where string
	command := &cobra.Command{
		Use: "remove NAME", Short: "Remove an MCP server", Args: cobra.ExactArgs(1),
		RunE: action(func(_ context.Context, args []string) error {
			scope, err := openMCPScope(*dir, where)
			if err == nil {
				err = config.RemoveMCPServer(scope.path, args[0])
			}
			if errors.Is(err, config.ErrNoMCPServer) {
				return fmt.Errorf("%w; cc4u mcp list says where each one is from, and --scope chooses the file", err)
			} else if err != nil {
				return err
			}
			return printLine("Removed %s from %s.", args[0], scope.path)
		}),
	}
	addScopeFlag(command, &where)
	return command
}
