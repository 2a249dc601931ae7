package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"cc4u/internal/llm/llmtest"
)

var (
	with = llmtest.With
	// bothAnswers solves twoTasks, which run in that order.
	bothAnswers = with(llmtest.Say("60 and 8"))
	twoTasks    = "--only=enemy-health,player-speed"
	oneTask     = "--only=enemy-health"
	badKey      = llmtest.Fail(401, "authentication_error", "invalid x-api-key")
)

func read(path string) llmtest.Part { return llmtest.Call("read", map[string]string{"path": path}) }

func always(reply llmtest.Reply) llmtest.Script {
	return func(*llmtest.Request) llmtest.Reply { return reply }
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func TestReportAgreesWithTheOutcome(t *testing.T) {
	t.Parallel()
	b := newBench(t, llmtest.Steps(
		with(read("Assets/Scripts/Tank.cs"), read("Nowhere.cs")),
		with(llmtest.Call("agent", map[string]string{"type": "explore", "description": "Look", "prompt": "Look."})),
		with(read("Assets/Scripts/Turret.cs")), with(llmtest.Say("Seen.")),
		bothAnswers, with(llmtest.Say("It is 5."))))
	contains(t, b.mustRun(twoTasks), "enemy-health yes 3 1/4", "player-speed no 1 0/0", "- the answer lacks the number 8",
		"total 1/2 4 1/4", "solved 1 of 2; 25.0% of calls failed (read 1).")

	stream, err := os.ReadFile(filepath.Join(b.out, "runs/enemy-health/events.jsonl"))
	must(t, err)
	lines := strings.Split(strings.TrimSpace(string(stream)), "\n")
	var end struct{ Outcome struct{ Usage usage } }
	must(t, json.Unmarshal([]byte(lines[len(lines)-1]), &end))
	want, got := end.Outcome.Usage, b.result("enemy-health")
	if got.InputTokens != want.Input+want.CacheRead+want.CacheWrite || got.OutputTokens != want.Output ||
		got.Cost == 0 || float32(got.Cost) != float32(*want.Cost) {
		t.Errorf("counted %+v, but cc4u says %+v and $%v", got.counts, want, *want.Cost)
	}
}

func TestRerunSkipsOnlyFinishedTasks(t *testing.T) {
	t.Parallel()
	b := newBench(t, llmtest.Steps(with(llmtest.Say("100")), with(llmtest.Call("write", map[string]string{"path": "a.txt", "content": "a"})), badKey))
	contains(t, b.failsToRun(twoTasks), "enemy-health no", "player-speed not finished", "invalid x-api-key", "total 0/1")

	b.model.SetScript(llmtest.Steps(bothAnswers)) // and a.txt must be gone, or the task would fail
	contains(t, b.mustRun(twoTasks), "enemy-health no", "player-speed yes", "total 1/2")

	b.model.SetScript(llmtest.Steps())
	contains(t, b.mustRun(twoTasks), "total 1/2")
}

func TestNoProviderEndsTheRun(t *testing.T) {
	t.Parallel()
	b := newBench(t, llmtest.Steps(badKey))
	contains(t, b.failsToRun(twoTasks), "invalid x-api-key")
	contains(t, b.failsToRun(twoTasks, "--", "--provider", "nobody"), "nobody")
	if len(b.finished()) > 0 {
		t.Errorf("recorded %v", b.finished())
	}
}

func TestInterruptedTaskIsNotRecorded(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows can't send an interrupt to one process")
	}
	t.Parallel()
	asked := make(chan struct{})
	b := newBench(t, func(r *llmtest.Request) llmtest.Reply {
		if !strings.Contains(r.Text(), "Player's speed") {
			return bothAnswers
		}
		close(asked)
		return llmtest.Reply{Parts: bothAnswers.Parts, Fault: llmtest.Stall}
	})
	cmd, out := b.command("--out", b.out, twoTasks)
	must(t, cmd.Start())
	<-asked
	contains(t, b.failsToRun(twoTasks), "another run is using")
	must(t, cmd.Process.Signal(os.Interrupt))
	if cmd.Wait() == nil || len(b.finished()) != 1 {
		t.Fatalf("recorded %v\n%s", b.finished(), out)
	}
	b.model.SetScript(llmtest.Steps(bothAnswers))
	contains(t, b.mustRun(twoTasks), "total 2/2")
}

func TestLimitsAreFailures(t *testing.T) {
	for name, c := range map[string]struct {
		reply      llmtest.Reply
		flag, want string
	}{
		"turns":       {with(read("Assets/Scripts/Tank.cs")), "--max-turns=2", "limit of 2 turns"},
		"time":        {llmtest.Reply{Parts: bothAnswers.Parts, Fault: llmtest.Stall}, "--timeout=2s", "timeout of 2s"},
		"cut replies": {llmtest.Reply{Parts: bothAnswers.Parts, Stop: "max_tokens"}, "--max-turns=30", "stopped short"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBench(t, always(c.reply))
			contains(t, b.mustRun(oneTask, c.flag), "enemy-health no", c.want)
		})
	}
}

func TestOneFolderHoldsOneModel(t *testing.T) {
	t.Parallel()
	b := newBench(t, always(bothAnswers))
	b.mustRun(oneTask, "--", "--model", "one")
	contains(t, b.failsToRun(twoTasks, "--", "--model", "two"), "choose another --out")
	contains(t, b.failsToRun(twoTasks, "--settings", write(t, filepath.Join(t.TempDir(), "s.json"), "{}"), "--", "--model", "one"), "choose another --out")
	b.env = append(b.env, "CC4U_EFFORT=low")
	contains(t, b.failsToRun(twoTasks, "--", "--model", "one"), "choose another --out")
	if requests := b.model.Requests(); len(requests) != 1 || requests[0].Model != "one" {
		t.Errorf("%d requests, want one for the model that was named", len(requests))
	}
}

func TestUsersHomeIsLeftOut(t *testing.T) {
	t.Parallel()
	b := newBench(t, always(bothAnswers))
	own := filepath.Join(b.home, "cc4u")
	write(t, filepath.Join(own, "AGENTS.md"), "personal-text")
	write(t, filepath.Join(b.home, ".claude/skills/mine/SKILL.md"), "---\nname: mine\ndescription: personal-text\n---\n")
	b.env = append(b.env, "CC4U_HOME="+own, "GATEWAY_KEY=gateway-key")
	settings := write(t, filepath.Join(t.TempDir(), "settings.json"),
		`{"provider": "gateway", "providers": {"gateway": {"baseURL": "`+b.model.URL+`/v1", "format": "openai", "keyEnv": "GATEWAY_KEY", "model": "coder"}}}`)

	contains(t, b.mustRun(oneTask, "--settings", settings), "gateway/coder solved 1 of 1", "unknown")
	contains(t, b.model.Last().Header.Get("Authorization"), "gateway-key")
	request, err := json.Marshal(b.model.Last())
	must(t, err)
	if strings.Contains(string(request), "personal-text") {
		t.Error("the model was told the user's instructions or skills")
	}
	if entries, _ := os.ReadDir(own); len(entries) != 1 {
		t.Errorf("the user's folder now holds %v", entries)
	}
}

func TestPrepareAndJudge(t *testing.T) {
	t.Parallel()
	b := newBench(t, llmtest.Steps())
	dir := filepath.Join(t.TempDir(), "game")
	contains(t, b.exits(0, "prepare", "enemy-health", dir), "How much health")
	contains(t, b.exits(1, "prepare", "enemy-health", dir), "not empty")
	contains(t, b.exits(1, "judge", "enemy-health", dir), "lacks the number 60")
	b.stdin = "\ufeff60\r\n"
	contains(t, b.exits(0, "judge", "enemy-health", dir), "solved")
	contains(t, b.exits(1, "judge", "player-speed", dir), "not prepared for player-speed")
	write(t, filepath.Join(dir, "笔记.md"), "60")
	contains(t, b.exits(1, "judge", "enemy-health", dir), "not asked for: a change to 笔记.md")
}

func TestNumbersInAnswers(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]bool{
		"2. The prefab has 5.": true, "It is 2.0f": true, "是2米": true,
		"1. Open it.\n2. Look.": false, "See Wave2.": false, "0.2 or 12 or 2.5": false,
	} {
		if faults := (answerCheck{Numbers: []float64{2}}).faults(answer); want != (len(faults) == 0) {
			t.Errorf("%q: %v", answer, faults)
		}
	}
}

func TestChangedTaskRunsAgain(t *testing.T) {
	t.Parallel()
	b := newBench(t, llmtest.Steps(bothAnswers, bothAnswers))
	dir := t.TempDir()
	must(t, os.CopyFS(filepath.Join(dir, "game"), os.DirFS("projects/dungeon")))
	for _, c := range []struct{ number, want string }{{"61", "total 0/1"}, {"60", "total 1/1"}} {
		write(t, filepath.Join(dir, "task.yaml"), "{project: game, prompt: Count., check: {answer: {numbers: ["+c.number+"]}}, "+
			"reference: {calls: [{tool: glob}]}, wrong: [{answer: none}]}")
		contains(t, b.mustRun("--tasks", dir), c.want)
	}
}

func TestBadTasksAreRefused(t *testing.T) {
	t.Parallel()
	good, err := os.ReadFile("tasks/tank-mass.yaml")
	must(t, err)
	for _, c := range []struct{ old, replacement, want string }{
		{"prompt:", "promt:", "promt"},
		{"  values:", "  valeus:", "valeus"},
		{"is: 1200", "equals: 1200", "equals"},
		{", is: 1200", "", "one of is and match"},
		{"is: 1200", "match: '('", "regexp"},
		{"one-liner", "oneliner", "oneliner"},
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "bad.yaml"), strings.Replace(string(good), c.old, c.replacement, 1))
		if _, err := selectTasks(dir, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: %v", c.replacement, err)
		}
	}
	if _, err := selectTasks("tasks", []string{"edit", "tank-mas"}); err == nil {
		t.Error("an unknown name selects nothing, with no error")
	}
}
