package unity

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"cc4u/internal/tool"
	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/edit"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/workspace"
)

//go:embed edit.md
var editDescription string

// Gemini and Kimi reject a schema, or a branch of one, with no type, and Gemini an object with no properties.
const (
	plainValues = `{"type": "number"}, {"type": "string"}, {"type": "boolean"},
	{"type": "object", "properties": {"x": {"type": "number"}}, "additionalProperties": true}`

	editSchema = `{"type": "object", "required": ["path", "ops"], "properties": {
	"path": {"type": "string"},
	"ops":  {"type": "array", "items": {"type": "object", "required": ["op"], "properties": {
		"op": {"type": "string", "enum": [
			"set", "revert", "create", "duplicate", "reparent", "delete", "instantiate", "add_component", "remove_component", "add_listener"]},
		"object":    {"type": "string"},
		"component": {"type": "string"},
		"property":  {"type": "string"},
		"prefab":    {"type": "string"},
		"name":      {"type": "string"},
		"parent":    {"type": "string"},
		"index":     {"type": "integer"},
		"target":    {"type": "string"},
		"method":    {"type": "string"},
		"value":     {"anyOf": [` + plainValues + `, {"type": "array", "items": {"anyOf": [` + plainValues + `]}}, {"type": "null"}]},
		"from":      {"type": "string"},
		"override":  {"type": "boolean"},
		"force":     {"type": "boolean"}}}},
	"dry_run": {"type": "boolean"}}}`
)

type editInput struct {
	Path   string          `json:"path"`
	Ops    json.RawMessage `json:"ops"`
	DryRun bool            `json:"dry_run"`
}

// editJob is a call whose file is known.
type editJob struct {
	abs   string
	ops   []edit.Op
	metas []workspace.Change // for new scripts that the operations attach
}

func (c Config) editTool() tool.Tool {
	return tool.New("unity_edit", editDescription, editSchema, c.prepareEdit)
}

func (c Config) prepareEdit(_ tool.Call, in editInput) (_ tool.Action, err error) {
	var job editJob
	if job.ops, err = edit.ParseOps(string(in.Ops)); err != nil {
		return tool.Action{}, err
	}
	name, err := c.fileMeant(in.Path)
	if err != nil {
		return tool.Action{}, err
	}
	effect, resolve := tool.Write, c.Workspace.ResolveWrite
	if in.DryRun {
		effect, resolve = tool.Read, c.Workspace.ResolveRead
	}
	if job.abs, err = resolve(name); err != nil {
		return tool.Action{}, err
	}
	if project.Ext(job.abs) == ".cs" {
		return tool.Action{}, fmt.Errorf("%s is a script: call read on it, and then edit", c.Workspace.Rel(job.abs))
	}
	if job.metas, err = c.adoptScripts(job.ops); err != nil {
		return tool.Action{}, err
	}
	paths := []string{job.abs}
	for _, m := range job.metas {
		paths = append(paths, m.Path)
	}
	return tool.Action{
		Title: c.Workspace.Rel(job.abs), Effect: effect, Paths: paths,
		Run: func(ctx context.Context) (tool.Result, error) { return c.edit(ctx, job, in.DryRun) },
		Preview: func(ctx context.Context) (string, error) {
			edited, err := c.draft(ctx, job)
			changes, _ := diff.Text(edited.Changes, 0)
			return changes + warningsOf(edited), err
		},
	}, nil
}

// fileMeant takes a short name as show does. It comes before the rules, which judge the whole path.
func (c Config) fileMeant(name string) (string, error) {
	if _, err := os.Stat(c.abs(name)); err == nil {
		return c.abs(name), nil
	}
	snapshot, err := c.Project.Scan(context.Background())
	if err != nil {
		return "", err
	}
	path, err := c.locate(model.New(snapshot), name)
	return snapshot.Abs(path), err
}

func (c Config) draft(ctx context.Context, job editJob) (edit.Result, error) {
	snapshot, err := c.Project.Scan(ctx)
	if err == nil {
		snapshot, err = withMetas(snapshot, job.metas)
	}
	if err != nil {
		return edit.Result{}, err
	}
	path, inside := snapshot.Rel(job.abs)
	if !inside {
		return edit.Result{}, fmt.Errorf("%s is not in the Unity project", job.abs)
	}
	return edit.Apply(ctx, model.New(snapshot), path, job.ops, edit.Options{RefuseShifted: true, Seen: c.seen})
}

func (c Config) edit(ctx context.Context, job editJob, dryRun bool) (tool.Result, error) {
	if !dryRun {
		unlock, err := c.Workspace.Lock(ctx)
		if err != nil {
			return tool.Result{}, err
		}
		defer unlock()
	}
	edited, err := c.draft(ctx, job)
	if err != nil {
		return tool.Result{}, err
	}
	changes, _ := diff.Text(edited.Changes, maxDiffBytes)
	if dryRun {
		return tool.Result{Text: changes + warningsOf(edited) + "Dry run: nothing was written."}, nil
	}
	var created strings.Builder
	err = edited.Save(func(data []byte) error {
		for _, m := range job.metas {
			fmt.Fprintf(&created, "Created %s\n", c.Workspace.Rel(m.Path))
		}
		return c.Workspace.Apply(append(job.metas, workspace.Change{Path: job.abs, Data: data})...)
	})
	if err != nil {
		return tool.Result{}, err
	}
	return tool.Result{Text: changes + created.String() + warningsOf(edited), Diff: changes, Files: []tool.File{{Path: job.abs, Changed: true}}}, nil
}

// warningsOf stays as short as the diff may be.
func warningsOf(edited edit.Result) string {
	const most = 20
	var text strings.Builder
	for i, warning := range edited.Warnings {
		if i == most {
			fmt.Fprintf(&text, "… and %d more warnings\n", len(edited.Warnings)-most)
			break
		}
		fmt.Fprintf(&text, "Warning: %s\n", warning)
	}
	return text.String()
}
