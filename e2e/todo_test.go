package e2e

import (
	"slices"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm/llmtest"
)

func todo(items ...input) llmtest.Part {
	return call("todo", input{"items": append([]input{}, items...)})
}

func TestTodoList(t *testing.T) {
	w := newWorld(t, with(
		todo(input{"content": "读代码", "status": "Completed"}, input{"content": "Fix", "status": "IN_PROGRESS", "activeForm": "Fixing"}, input{"content": "Test"}),
		todo(input{"content": " "}),
		todo(input{"content": "a", "status": "later"}),
		todo(input{"content": "a", "status": "in_progress"}, input{"content": "b", "status": "in_progress"}),
		todo(slices.Repeat([]input{{"content": "a"}}, 21)...),
	), done)
	out := w.run("-p", "Go", "--permission-mode", "plan", "--output-format", "stream-json")

	results := w.model.Last().Results()
	equal(t, "result", results[0], "[x] 读代码\n[>] Fix\n[ ] Test\n1/3 completed")
	for i, cause := range []string{"item 1 has no content", `status "later"`, "only one item", "at most 20"} {
		contains(t, results[i+1], "Error: ", cause, "unchanged")
	}
	lists := events(t, out.stdout, agent.TodosSet)
	equal(t, "events", len(lists), 1)
	equal(t, "items", [3]agent.Todo(lists[0].Todos), [3]agent.Todo{
		{Content: "读代码", Status: "completed", ActiveForm: "读代码"},
		{Content: "Fix", Status: "in_progress", ActiveForm: "Fixing"},
		{Content: "Test", Status: "pending", ActiveForm: "Test"},
	})
}
