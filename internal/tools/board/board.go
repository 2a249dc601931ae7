// Package board is the task tool.
package board

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"cc4u/internal/task"
	"cc4u/internal/tool"
)

//go:embed task.md
var description string

const schema = `{
	"type": "object",
	"properties": {
		"action": {"type": "string", "enum": ["create", "update", "get", "list", "delete"]},
		"id": {"type": "integer"},
		"subject": {"type": "string"},
		"description": {"type": "string"},
		"status": {"type": "string", "enum": ["pending", "in_progress", "completed"]},
		"owner": {"type": "string"},
		"addBlockedBy": {"type": "array", "items": {"type": "integer"}},
		"addBlocks": {"type": "array", "items": {"type": "integer"}},
		"all": {"type": "boolean"}
	},
	"required": ["action"]
}`

type input struct {
	Action string  `json:"action"`
	ID     task.ID `json:"id"`
	All    bool    `json:"all"`
	task.Change
}

// Tool returns the task tool of a session.
func Tool(b *task.Board, session string) tool.Tool {
	return tool.New("task", description, schema, func(_ tool.Call, in input) (tool.Action, error) {
		in.Action = strings.ToLower(in.Action)
		title, err := in.title()
		if err != nil {
			return tool.Action{}, err
		}
		return tool.Action{Title: title, Effect: tool.Internal, Run: func(ctx context.Context) (tool.Result, error) {
			text, err := in.run(ctx, b, session)
			return tool.Result{Text: text}, err
		}}, nil
	})
}

// title refuses a call that names no action or no task.
func (in input) title() (string, error) {
	switch in.Action {
	case "list":
		return in.Action, nil
	case "create":
		return in.Action + " " + in.Subject, nil
	case "update", "get", "delete":
		if in.ID == 0 {
			return "", fmt.Errorf("%s needs the task's id; send the call again with it", in.Action)
		}
		return in.Action + " " + in.ID.String(), nil
	}
	return "", fmt.Errorf("there is no action %.40q; use create, update, get, list or delete", in.Action)
}

func (in input) run(ctx context.Context, b *task.Board, session string) (string, error) {
	switch in.Action {
	case "create":
		result, err := b.Create(ctx, session, in.Change)
		return report("Created "+result.Line(), result), err
	case "update":
		result, err := b.Update(ctx, in.ID, in.Change)
		return report("Updated "+result.Line(), result), err
	case "delete":
		result, err := b.Delete(ctx, in.ID)
		return report("Deleted "+result.ID.String()+" "+result.Subject, result), err
	case "get":
		t, err := b.Get(ctx, in.ID)
		return strings.TrimSpace(t.Line() + "\n" + t.Description), err
	}
	if in.All {
		session = ""
	}
	listing, err := b.List(ctx, session)
	return listing.String(), err
}

func report(done string, result task.Result) string {
	if len(result.Unblocked) == 0 {
		return done
	}
	return done + "\nNo longer blocked: " + result.Unblocked.String()
}
