package unity

import (
	"context"
	_ "embed" // for the description
	"fmt"
	"os"
	"path"
	"strings"

	"cc4u/internal/tool"
	"cc4u/internal/unity/check"
	"cc4u/internal/unity/project"
)

//go:embed check.md
var checkDescription string

const checkSchema = `{"type": "object", "properties": {
	"path":  {"type": "string"},
	"since": {"type": "string"}}}`

type checkInput struct {
	Path  string `json:"path"`
	Since string `json:"since"`
}

const maxCheckBytes = 11_000

func (c Config) checkTool() tool.Tool {
	return tool.New("unity_check", checkDescription, checkSchema, c.prepareCheck)
}

func (c Config) prepareCheck(_ tool.Call, in checkInput) (tool.Action, error) {
	request := check.Request{Since: in.Since}
	if in.Path != "" {
		request.Paths = []string{c.pathToCheck(in.Path)}
	}
	return c.reading(strings.TrimSpace("check "+in.Path), request.Paths, func(ctx context.Context, snapshot *project.Snapshot) (string, error) {
		findings, err := check.Run(ctx, snapshot, request)
		if err != nil {
			return "", err
		}
		text, omitted := check.Text(findings, maxCheckBytes)
		if omitted > 0 {
			text += fmt.Sprintf("\n%d are not shown. Narrow it with path, or with since (such as HEAD) to what is new.", omitted)
		}
		return text, nil
	}), nil
}

// pathToCheck takes a path from the working folder, as the file tools do, or else from the project.
func (c Config) pathToCheck(name string) string {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	abs, err := c.Workspace.ResolveRead(name)
	if err != nil {
		return name
	}
	if _, err := os.Lstat(abs); err == nil {
		if rel, inside := c.Project.Rel(abs); inside {
			return rel
		}
	}
	return name
}
