package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"cc4u/internal/llm/llmtest"
	"cc4u/internal/task"
)

// useBoard runs a new session that calls the task tool with each input, and returns the results.
func (w *world) useBoard(inputs ...string) []string {
	w.t.Helper()
	var calls []llmtest.Part
	for _, in := range inputs {
		calls = append(calls, call("task", in))
	}
	w.script(with(calls...), done)
	w.run("-p", "Use the board.")
	return w.model.Last().Results()
}

func (w *world) boardTasks(args ...string) []task.Task {
	w.t.Helper()
	return decode[struct{ Tasks []task.Task }](w.t, w.run(append([]string{"tasks", "--json"}, args...)...).stdout).Tasks
}

func (w *world) taskFile(id int) task.Task {
	w.t.Helper()
	return decode[task.Task](w.t, w.read(fmt.Sprintf(".cc4u/tasks/%d.json", id)))
}

const createTask = `{"action": "create", "subject": "Work"}`

func TestTaskDependenciesStayInStep(t *testing.T) {
	w := newWorld(t)
	results := w.useBoard(
		`{"action": "create", "subject": "设计坦克", "description": "<b> & more", "owner": "小李"}`,
		`{"action": "create", "subject": "Build", "addBlockedBy": ["1"]}`,
		`{"action": "Create", "subject": "Ship"}`,
		`{"action": "update", "id": "#2", "addBlocks": [3, 3], "status": "IN_PROGRESS"}`,
		`{"action": "get", "id": 1}`)
	equal(t, "update", results[3], "Updated #2 [in_progress] Build (blocked by #1) (blocks #3)")
	equal(t, "get", results[4], "#1 [pending] 设计坦克 (owner: 小李) (blocks #2)\n<b> & more")
	equal(t, "1 blocks", w.taskFile(1).Blocks.String(), "#2")
	equal(t, "3 is blocked by", w.taskFile(3).BlockedBy.String(), "#2")
	contains(t, w.read(".cc4u/tasks/1.json"), `"format": 1`, "<b> & more")
	contains(t, w.run("tasks").stdout,
		"#1  pending      设计坦克  小李   ",
		"#2  in_progress  Build            ",
		"2 pending, 1 in progress, 0 completed")

	results = w.useBoard(`{"action": "update", "id": 1, "status": "Completed", "owner": ""}`, `{"action": "delete", "id": 2}`)
	equal(t, "completing", results[0], "Updated #1 [completed] 设计坦克\nNo longer blocked: #2")
	equal(t, "deleting", results[1], "Deleted #2 Build\nNo longer blocked: #3")
	equal(t, "dependencies left", len(w.taskFile(1).Blocks)+len(w.taskFile(3).BlockedBy), 0)
}

func TestRefusedTaskCallsChangeNothing(t *testing.T) {
	w := newWorld(t)
	w.useBoard(createTask, `{"action": "create", "subject": "B", "addBlockedBy": [1]}`, `{"action": "create", "subject": "C", "addBlockedBy": [2]}`)
	before := w.run("tasks", "--json").stdout
	var inputs, reasons []string
	for in, reason := range map[string]string{
		`{"action": "update", "id": 1, "subject": "New", "addBlockedBy": [3]}`:        "cycle",
		`{"action": "create", "subject": "D", "addBlockedBy": [3], "addBlocks": [1]}`: "cycle",
		`{"action": "update", "id": 1, "addBlocks": [1]}`:                             "itself",
		`{"action": "update", "id": 1, "addBlocks": [3, 9]}`:                          "no task #9",
		`{"action": "update", "id": 1, "status": "finished"}`:                         "use pending",
		`{"action": "delete", "id": "../1"}`:                                          "not a task's id",
		`{"action": "delete", "id": 9}`:                                               "no task #9",
		`{"action": "get"}`:                                                           "needs the task's id",
		`{"action": "create", "subject": " "}`:                                        "needs a subject",
		`{"action": "create", "subject": "` + strings.Repeat("长", 201) + `"}`:         "over 200",
		`{"action": "archive"}`:                                                       "no action",
	} {
		inputs, reasons = append(inputs, in), append(reasons, reason)
	}
	for i, result := range w.useBoard(inputs...) {
		contains(t, result, "Error: ", reasons[i])
	}
	equal(t, "board", w.run("tasks", "--json").stdout, before)
	contains(t, w.useBoard(createTask)[0], "#4")
}

func TestTasksAreListedBySession(t *testing.T) {
	w := newWorld(t)
	w.useBoard(strings.Split(strings.Repeat("\n"+createTask, 10), "\n")[1:]...)
	results := w.useBoard(createTask, `{"action": "list"}`, `{"action": "list", "all": true}`)
	equal(t, "own", results[1], "#11 [pending] Work\n1 pending, 0 in progress, 0 completed\nOther sessions have 10 more; list with all to see them.")
	contains(t, results[2], "#9 [pending] Work\n#10 [pending] Work\n#11", "11 pending")
	equal(t, "tasks of the first session", len(w.boardTasks("list", "--session", w.taskFile(1).Session[:6])), 10)
	w.exits(2, "tasks", "claer")
}

func TestAnUnusedBoardLeavesNoTrace(t *testing.T) {
	w := newWorld(t)
	w.useBoard(`{"action": "list"}`, `{"action": "delete", "id": 1}`)
	contains(t, w.run("tasks").stdout, "No tasks")
	contains(t, w.run("tasks", "--json").stdout, `"tasks": []`)
	w.run("tasks", "clear")
	equal(t, ".cc4u exists", w.exists(".cc4u"), false)

	for _, offered := range w.model.Last().Tools {
		if spec, err := json.Marshal(offered); offered.Name == "task" && (err != nil || len(spec) >= 650) {
			t.Errorf("the tool's spec has %d bytes (%v)", len(spec), err)
		}
	}
}

func TestTaskIDsAreNeverReused(t *testing.T) {
	w := newWorld(t)
	w.useBoard(createTask, createTask, `{"action": "delete", "id": 2}`)
	must(t, os.Remove(w.path(".cc4u/tasks/counter")))
	contains(t, w.useBoard(createTask)[0], "#3")

	w.useBoard(`{"action": "update", "id": 3, "status": "completed"}`)
	contains(t, w.run("tasks", "clear").stdout, "cleared: 1")
	equal(t, "tasks left", len(w.boardTasks()), 1)
	contains(t, w.useBoard(`{"action": "delete", "id": 1}`, createTask)[1], "#4")

	w.write(".cc4u/tasks/counter", "<<<<<<< ours\n{\"lastId\": 4}\n=======\n{\"lastId\": 20}\n>>>>>>> theirs\n")
	contains(t, w.useBoard(createTask)[0], "#21")
}

func TestHandWrittenAndDamagedTasks(t *testing.T) {
	w := newWorld(t)
	files := map[string]string{
		"1.json": "\uFEFF{\r\n\"subject\": \"手写\\u001b[2J\\u009b\", \"status\": \"In_Progress\"\r\n}\r\n",
		"2.json": `{"subject": "Waits", "blockedBy": ["3"]}`,
		"3.json": "<<<<<<< ours\n{}\n=======\n{}\n>>>>>>> theirs\n",
		"4.json": `{"subject": "Extra", "priority": 1}`,
		"5.json": `{"format": 2, "subject": "Newer"}`,
		"6.json": `{"id": 1, "subject": "Copied"}`,
		"7.json": "",
	}
	for name, content := range files {
		w.write(".cc4u/tasks/"+name, content)
	}
	results := w.useBoard(createTask, `{"action": "update", "id": 3, "subject": "Lost"}`, `{"action": "delete", "id": 4}`, `{"action": "list", "all": true}`)
	contains(t, results[0], "Created #8")
	contains(t, results[1], "Error: ", "3.json", "merge conflict")
	contains(t, results[2], "Error: ", `unknown field "priority"`)
	contains(t, results[3], "#1 [in_progress] 手写", "Waits (blocked by #3)", "7.json")
	w.run("tasks", "clear")
	listed := w.run("tasks")
	contains(t, listed.stderr, "3.json", "4.json", "newer cc4u", "6.json", "7.json")
	lacks(t, listed.stdout+w.run("tasks", "--json").stdout, "\x1b", "\u009b")
	equal(t, "subject in JSON", w.boardTasks()[0].Subject, "手写\x1b[2J\u009b")
	for name, content := range files {
		equal(t, name, w.read(".cc4u/tasks/"+name), content)
	}
}

// Each file here is what kill -9 between two writes, or a merge, can leave.
func TestAHalfWrittenBoardIsConsistent(t *testing.T) {
	w := newWorld(t)
	w.write(".cc4u/tasks/1.json", `{"subject": "Done", "status": "completed"}`)
	w.write(".cc4u/tasks/2.json", `{"subject": "Stale blocks", "blocks": [1], "blockedBy": [3]}`)
	w.write(".cc4u/tasks/3.json", `{"subject": "Stale blockers", "blockedBy": [1, 2, 99]}`)
	results := w.useBoard(`{"action": "get", "id": 3}`, `{"action": "create", "subject": "After a cycle", "addBlockedBy": [2]}`)
	contains(t, results[0], "(blocked by #2) (blocks #2)")
	contains(t, results[1], "Created #4")
	equal(t, "2 blocks", w.taskFile(2).Blocks.String(), "#3, #4")
	equal(t, "3 is blocked by", w.taskFile(3).BlockedBy.String(), "#2")
}

func TestTheBoardWritesThroughNoLink(t *testing.T) {
	for link, target := range map[string]string{
		".cc4u": "", ".cc4u/tasks": "", ".cc4u/tasks/.lock": "new", ".cc4u/tasks/counter": "kept", ".cc4u/tasks/1.json": "kept",
	} {
		t.Run(link, func(t *testing.T) {
			w := newWorld(t)
			w.write("~/outside/kept", `{"subject": "Outside"}`)
			must(t, os.MkdirAll(w.path(link+"/.."), 0o755))
			if err := os.Symlink(w.path("~/outside/"+target), w.path(link)); err != nil {
				t.Skip(err)
			}
			contains(t, w.useBoard(createTask, `{"action": "update", "id": 1, "subject": "Changed"}`)[1], "Error: ")
			entries, err := os.ReadDir(w.path("~/outside"))
			must(t, err)
			equal(t, "files outside", len(entries), 1)
			equal(t, "the file outside", w.read("~/outside/kept"), `{"subject": "Outside"}`)
		})
	}
}

func TestGitSeesTasksButNotTheLock(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	w := newWorld(t)
	w.useBoard(createTask)
	git := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), "git", args...)
		cmd.Dir, cmd.Env = w.dir, w.command().Env
		out, err := cmd.Output()
		must(t, err)
		return string(out)
	}
	git("init")
	equal(t, "files", git("ls-files", "--others", "--exclude-standard"), ".cc4u/tasks/.gitignore\n.cc4u/tasks/1.json\n.cc4u/tasks/counter\n")
}

// Every update adds a dependency of its own to files that all the processes write, so each leaves a trace.
func TestEightProcessesLoseNoTaskUpdate(t *testing.T) {
	const processes, updates, waiters = 8, 100, 20
	const blockersEach = updates / waiters
	w := newWorld(t)
	for id := 1; id <= waiters+processes*blockersEach; id++ {
		w.write(fmt.Sprintf(".cc4u/tasks/%d.json", id), `{"subject": "Work"}`)
	}
	edge := func(process, update int) (blocker, waiter int) {
		return waiters + 1 + process*blockersEach + update/waiters, 1 + update%waiters
	}
	processNumber := regexp.MustCompile(`process (\d)`)
	w.model.SetScript(func(r *request) reply {
		process, _ := strconv.Atoi(processNumber.FindStringSubmatch(r.Text())[1])
		update := len(r.Results())
		if update > 0 {
			contains(t, r.LastText(), "Updated #")
		}
		if update == updates {
			return done
		}
		blocker, waiter := edge(process, update)
		return with(call("task", input{"action": "update", "id": waiter, "addBlockedBy": []int{blocker}}))
	})
	var running []*exec.Cmd
	for process := range processes {
		cmd := w.command("-p", fmt.Sprint("You are process ", process), "--max-turns", "200")
		must(t, cmd.Start())
		running = append(running, cmd)
	}
	for _, cmd := range running {
		must(t, cmd.Wait())
	}
	for process := range processes {
		for update := range updates {
			blocker, waiter := edge(process, update)
			contains(t, w.taskFile(waiter).BlockedBy.String()+",", fmt.Sprintf("#%d,", blocker))
			contains(t, w.taskFile(blocker).Blocks.String()+",", fmt.Sprintf("#%d,", waiter))
		}
	}
}
