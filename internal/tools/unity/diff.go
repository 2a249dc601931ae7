package unity

import (
	"cmp"
	"context"
	_ "embed"
	"strings"

	"cc4u/internal/tool"
	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/model"
)

//go:embed diff.md
var diffDescription string

const diffSchema = `{"type": "object", "properties": {
	"path":  {"type": "string"},
	"since": {"type": "string"},
	"until": {"type": "string"}}}`

const maxDiffBytes = 12_000

type diffInput struct {
	Path  string `json:"path"`
	Since string `json:"since"`
	Until string `json:"until"`
}

func (c Config) diffTool() tool.Tool {
	return tool.New("unity_diff", diffDescription, diffSchema, func(_ tool.Call, in diffInput) (tool.Action, error) {
		since := cmp.Or(in.Since, "HEAD")
		return c.reading(strings.TrimSpace(since+" "+in.Path), []string{in.Path}, func(ctx context.Context, snapshot *model.Snapshot) (string, error) {
			scope := diff.Scope{Until: in.Until, Dir: c.Workspace.Root(), Hides: c.Hides}
			if in.Path != "" {
				scope.Paths = []string{in.Path}
			}
			changes, err := diff.Since(ctx, snapshot, since, scope)
			if err != nil {
				return "", err
			}
			text, complete := diff.Text(changes, maxDiffBytes)
			if !complete {
				text += c.advice("Narrow it with path", ", or run cc4u diff in the shell and filter its output")
			}
			return text, nil
		}), nil
	})
}
