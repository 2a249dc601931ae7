// Package skills is the skill tool.
package skills

import (
	"context"
	_ "embed"

	"cc4u/internal/skill"
	"cc4u/internal/tool"
)

//go:embed description.md
var description string

const schema = `{"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]}`

type input struct {
	Name string `json:"name"`
}

// Tool returns the skill tool.
func Tool(set *skill.Set) tool.Tool {
	return tool.New("skill", description, schema, func(_ tool.Call, in input) (tool.Action, error) {
		found, err := set.Find(in.Name)
		if err != nil {
			return tool.Action{}, err
		}
		return tool.Action{
			Title:      found.Name,
			Subject:    found.Name,
			Effect:     tool.Internal,
			Concurrent: true,
			Run: func(context.Context) (tool.Result, error) {
				text, err := found.Load()
				return tool.Result{Text: text}, err
			},
		}, nil
	})
}
