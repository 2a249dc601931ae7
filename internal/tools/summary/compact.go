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

// Tool only asks for a summary: the history can't be rewritten while calls await their results.
func Tool(request func(focus string)) tool.Tool {
	return tool.New("compact", description, schema, func(_ tool.Call, in input) (tool.Action, error) {
		return tool.Action{Title: in.Focus, Run: func(context.Context) (tool.Result, error) {
			request(in.Focus)
			return tool.Result{Text: "Requested; it takes effect before your next step."}, nil
		}}, nil
	})
}
