// Package plan is the todo tool.
package plan

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"cc4u/internal/agent"
	"cc4u/internal/tool"
)

//go:embed todo.md
var description string

const schema = `{"type": "object", "required": ["items"], "properties": {
	"items": {"type": "array", "items": {"type": "object", "required": ["content"], "properties": {
		"content":    {"type": "string"},
		"status":     {"type": "string", "enum": ["pending", "in_progress", "completed"]},
		"activeForm": {"type": "string"}}}}}}`

const maxItems, maxItemChars = 20, 500

type input struct {
	Items []agent.Todo `json:"items"`
}

// Tool keeps no list of its own: the latest event is the list.
func Tool(record func(agent.Event)) tool.Tool {
	return tool.New("todo", description, schema, func(_ tool.Call, in input) (tool.Action, error) {
		if err := normalize(in.Items); err != nil {
			return tool.Action{}, fmt.Errorf("%w; the list is unchanged, so send all of it again", err)
		}
		return tool.Action{Run: func(context.Context) (tool.Result, error) {
			record(agent.Event{Type: agent.TodosSet, Todos: in.Items})
			return tool.Result{Text: agent.FormatTodos(in.Items)}, nil
		}}, nil
	})
}

func normalize(todos []agent.Todo) error {
	if len(todos) > maxItems {
		return fmt.Errorf("a list has at most %d items, not %d", maxItems, len(todos))
	}
	inProgress := 0
	for i := range todos {
		t := &todos[i]
		t.Content = oneLine(t.Content)
		t.ActiveForm = cmp.Or(oneLine(t.ActiveForm), t.Content)
		t.Status = cmp.Or(strings.ToLower(oneLine(t.Status)), agent.Pending)
		switch {
		case t.Content == "":
			return fmt.Errorf("item %d has no content", i+1)
		case max(utf8.RuneCountInString(t.Content), utf8.RuneCountInString(t.ActiveForm)) > maxItemChars:
			return fmt.Errorf("item %d is longer than %d characters", i+1, maxItemChars)
		case t.Status == agent.InProgress:
			inProgress++
		case t.Status != agent.Pending && t.Status != agent.Completed:
			return fmt.Errorf("item %d has the status %q, not pending, in_progress or completed", i+1, t.Status)
		}
	}
	if inProgress > 1 {
		return errors.New("only one item can be in_progress")
	}
	return nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
