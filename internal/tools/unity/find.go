package unity

import (
	"context"
	_ "embed"

	"cc4u/internal/tool"
	"cc4u/internal/unity/find"
	"cc4u/internal/unity/model"
)

//go:embed find.md
var findDescription string

const findSchema = `{"type": "object", "required": ["query"], "properties": {"query": {"type": "string"}}}`

const maxFindBytes = 11_000 // before the notes

type findInput struct {
	Query string `json:"query"`
}

func (c Config) findTool() tool.Tool {
	return tool.New("unity_find", findDescription, findSchema, func(_ tool.Call, in findInput) (tool.Action, error) {
		return c.reading(in.Query, nil, func(ctx context.Context, snapshot *model.Snapshot) (string, error) {
			result, err := find.Find(ctx, snapshot, in.Query, find.Options{Dir: c.Workspace.Root(), Hides: c.Hides})
			if err != nil {
				return "", err
			}
			return result.Text(maxFindBytes, c.advice("Narrow the query, as with in:FOLDER or t:TYPE", "; the command cc4u find --all prints all")), nil
		}), nil
	})
}
