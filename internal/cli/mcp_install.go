package cli

import (
	"context"
	"errors"
	"os/exec"

	"github.com/spf13/cobra"

	"cc4u/internal/config"
	"cc4u/internal/mcp/register"
	"cc4u/internal/unity/project"
)

func newMCPInstallCommand(dir *string) *cobra.Command {
	return &cobra.Command{
		Use:   "install claude|codex",
		Short: "Give Claude Code or Codex the Unity tools, skills and guard",
		Long: "Register cc4u mcp serve, cc4u's skills and its guard with another agent, in this folder's own files.\n" +
			"What those files already hold stays as it is, and a second run only updates the skills.",
		Args: cobra.ExactArgs(1), ValidArgs: register.Names(),
		RunE: action(func(_ context.Context, args []string) error { return registerWith(args[0], *dir) }),
	}
}

func registerWith(name, dir string) error {
	agent, err := register.Find(name)
	if err != nil {
		return usageError{err}
	}
	_, root, err := locate(dir)
	if err == nil {
		_, err = project.Find(root) // or the server would have nothing to serve
	}
	if err != nil {
		return err
	}
	steps, err := agent.Register(root)
	for _, step := range steps {
		err = errors.Join(err, printLine("%s: %s", step.Path, step.Did))
	}
	if err != nil {
		return err
	}
	if _, err := exec.LookPath(config.OwnMCPServer().Command); err != nil {
		printWarning("cc4u is not on the PATH, where " + agent.Title + " will look for it; add its folder")
	}
	return printLine("%s is set up. %s", agent.Title, agent.Next)
}
