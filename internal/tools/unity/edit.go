package unity

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"

	"cc4u/internal/tool"
	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/edit"
)

//go:embed edit.md
var editDescription string

const editSchema = `{"type": "object", "required": ["path", "ops"], "properties": {
	"path":    {"type": "string"},
	"ops":     {"type": "array", "items": {"type": "object"}},
	"dry_run": {"type": "boolean"}}}`

type editInput struct {
	Path   string          `json:"path"`
	Ops    json.RawMessage `json:"ops"`
	DryRun bool            `json:"dry_run"`
}

func (c Config) editTool() tool.Tool {
	return tool.New("unity_edit", editDescription, editSchema, func(_ tool.Call, in editInput) (tool.Action, error) {
		ops, err := edit.ParseOps(string(in.Ops))
		if err != nil {
			return tool.Action{}, err
		}
		// The rules judge the file before anything runs, so unlike show this takes no short names.
		name, effect, resolve := in.Path, tool.Write, c.Workspace.ResolveWrite
		if _, err := os.Stat(c.abs(name)); err == nil {
			name = c.abs(name)
		}
		if in.DryRun {
			effect, resolve = tool.Read, c.Workspace.ResolveRead
		}
		abs, err := resolve(name)
		return tool.Action{
			Title: c.Workspace.Rel(abs), Effect: effect, Paths: []string{abs},
			Run: func(ctx context.Context) (tool.Result, error) { return c.edit(ctx, abs, ops, in.DryRun) },
			Preview: func(ctx context.Context) (string, error) {
				edited, err := c.draft(ctx, abs, ops)
				changes, _ := diff.Text(edited.Changes, 0)
				return changes, err
			},
		}, err
	})
}

func (c Config) draft(ctx context.Context, abs string, ops []edit.Op) (edit.Result, error) {
	snapshot, err := c.Project.Scan(ctx)
	if err != nil {
		return edit.Result{}, err
	}
	path, inside := snapshot.Rel(abs)
	if !inside {
		return edit.Result{}, fmt.Errorf("%s is not in the Unity project", abs)
	}
	return edit.Apply(ctx, snapshot, path, ops)
}

func (c Config) edit(ctx context.Context, abs string, ops []edit.Op, dryRun bool) (tool.Result, error) {
	edited, err := c.draft(ctx, abs, ops)
	if err != nil {
		return tool.Result{}, err
	}
	changes, _ := diff.Text(edited.Changes, maxDiffBytes)
	if dryRun {
		return tool.Result{Text: changes + "Dry run: nothing was written."}, nil
	}
	if err := edited.Save(func(data []byte) error { return c.Workspace.WriteFile(abs, data) }); err != nil {
		return tool.Result{}, err
	}
	return tool.Result{Text: changes, Diff: changes, Files: []tool.File{{Path: abs, Changed: true}}}, nil
}
