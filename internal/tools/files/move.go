package files

import (
	"context"
	_ "embed" // for the descriptions
	"errors"
	"fmt"
	"slices"

	"cc4u/internal/tool"
	"cc4u/internal/unity/meta"
)

//go:embed move.md
var moveDescription string

const moveSchema = `{"type": "object", "required": ["from", "to"], "properties": {
	"from":  {"type": "string"},
	"to":    {"type": "string"},
	"force": {"type": "boolean"}}}`

type moveInput struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Force bool   `json:"force"`
}

//go:embed delete.md
var deleteDescription string

const deleteSchema = `{"type": "object", "required": ["path"], "properties": {
	"path":  {"type": "string"},
	"force": {"type": "boolean"}}}`

type deleteInput struct {
	Path  string `json:"path"`
	Force bool   `json:"force"`
}

func (c Config) prepareMove(_ tool.Call, in moveInput) (tool.Action, error) {
	return c.preparePlan(in.From+" -> "+in.To, in.Force, func(ctx context.Context) (*meta.Plan, error) {
		return meta.PlanMove(ctx, c.Workspace, in.From, in.To)
	})
}

func (c Config) prepareDelete(_ tool.Call, in deleteInput) (tool.Action, error) {
	return c.preparePlan(in.Path, in.Force, func(ctx context.Context) (*meta.Plan, error) {
		return meta.PlanDelete(ctx, c.Workspace, in.Path)
	})
}

// preparePlan plans twice: the files can change while the user decides, and only what was judged may be touched.
func (c Config) preparePlan(title string, force bool, makePlan func(context.Context) (*meta.Plan, error)) (tool.Action, error) {
	plan, err := makePlan(context.Background())
	if err != nil {
		return tool.Action{}, err
	}
	judged := plan.Paths()
	run := func(ctx context.Context) (tool.Result, error) {
		unlock, err := c.Workspace.Lock(ctx)
		if err != nil {
			return tool.Result{}, err
		}
		defer unlock()
		plan, err := makePlan(ctx)
		if err != nil {
			return tool.Result{}, err
		}
		if !slices.Equal(plan.Paths(), judged) {
			return tool.Result{}, errors.New("files came or went while this call waited, so nothing was done; look again, then repeat it")
		}
		report, err := plan.Apply(ctx, force)
		switch {
		case errors.Is(err, meta.ErrInUse):
			return tool.Result{}, fmt.Errorf("%w\nChange those first, or pass force if they are meant to break", err)
		case err != nil:
			return tool.Result{}, err
		}
		return tool.Result{Text: report.String()}, nil
	}
	return tool.Action{Title: title, Effect: tool.Write, Paths: judged, Run: run}, nil
}
