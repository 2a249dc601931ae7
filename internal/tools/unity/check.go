package unity

import (
	"context"
	_ "embed" // for the description
	"fmt"
	"strings"

	"cc4u/internal/tool"
	"cc4u/internal/unity/check"
	"cc4u/internal/unity/model"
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
	request := check.Request{Since: in.Since, Dir: c.Workspace.Root()}
	if in.Path != "" {
		request.Paths = []string{in.Path}
	}
	return c.reading(strings.TrimSpace("check "+in.Path), request.Paths, func(ctx context.Context, snapshot *model.Snapshot) (string, error) {
		// A name may lead to another path than the rules were asked about.
		if path, err := snapshot.LocateScope(request.Dir, in.Path); err == nil && in.Path != "" && c.Hides(snapshot.Abs(path)) {
			return "", fmt.Errorf("denied: a rule forbids reading %s", path)
		}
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
