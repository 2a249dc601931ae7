package unity

import (
	"context"
	_ "embed"

	"cc4u/internal/tool"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/refs"
)

//go:embed refs.md
var refsDescription string

const refsSchema = `{"type": "object", "required": ["target"], "properties": {
	"target": {"type": "string"},
	"deps":   {"type": "boolean"},
	"in":     {"type": "string"}}}`

const maxRefsBytes = 11_000 // bytes, before the notes

type refsInput struct {
	Target string `json:"target"`
	Deps   bool   `json:"deps"`
	In     string `json:"in"`
}

func (c Config) refsTool() tool.Tool {
	return tool.New("unity_refs", refsDescription, refsSchema, func(_ tool.Call, in refsInput) (tool.Action, error) {
		return c.reading(in.Target, nil, func(ctx context.Context, snapshot *model.Snapshot) (string, error) {
			query := refs.Query{Target: in.Target, Deps: in.Deps, In: in.In, Brief: true, Dir: c.Workspace.Root(), Hides: c.Hides}
			result, err := refs.Find(ctx, snapshot, query)
			if err != nil {
				return "", err
			}
			return result.Text(maxRefsBytes, c.advice("Set in to a file or folder to see its own", "; the command cc4u refs --all prints all")), nil
		}), nil
	})
}
