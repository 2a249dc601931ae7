// Package summary is the compact tool.
package summary

import (
	"context"
	_ "embed"

	"cc4u/internal/tool"
)

//go:embed compact.md
var description string

const schema = `{"type": "object", "properties": {"focus": {"type": "string"}}}`

type input struct {
	Focus string `json:"focus"`
}

// Tool only accepts the request, which package compact then finds among the events:
// the history can't be rewritten while calls await their results.
func Tool() tool.Tool {
	return tool.New("compact", description, schema, func(_ tool.Call, in input) (tool.Action, error) {
		return tool.Action{Title: in.Focus, Run: func(context.Context) (tool.Result, error) {
			return tool.Result{Text: "Requested; it takes effect before your next step."}, nil
		}}, nil
	})
}
