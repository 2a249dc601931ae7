package agent

import (
	"fmt"
	"strings"
)

// Todo is one item of the model's plan.
type Todo struct {
	Content    string `json:"content"`
	Status     string `json:"status"`
	ActiveForm string `json:"activeForm"` // what to show while it is in progress
}

// The statuses of a Todo.
const (
	Pending    = "pending"
	InProgress = "in_progress"
	Completed  = "completed"
)

// FormatTodos returns a checklist, and how much of it is done.
func FormatTodos(todos []Todo) string {
	var b strings.Builder
	completed := 0
	for _, todo := range todos {
		mark := ' '
		switch todo.Status {
		case InProgress:
			mark = '>'
		case Completed:
			mark = 'x'
			completed++
		}
		fmt.Fprintf(&b, "[%c] %s\n", mark, todo.Content)
	}
	fmt.Fprintf(&b, "%d/%d completed", completed, len(todos))
	return b.String()
}
