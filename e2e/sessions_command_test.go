package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cc4u/internal/agent"
	"cc4u/internal/llm/llmtest"
	"cc4u/internal/session"
)

func (w *world) listedSessions(args ...string) []session.Summary {
	w.t.Helper()
	return decode[struct{ Sessions []session.Summary }](w.t, w.run(append([]string{"sessions", "--json"}, args...)...).stdout).Sessions
}

func (w *world) sessionNames(args ...string) string {
	w.t.Helper()
	var names []string
	for _, s := range w.listedSessions(args...) {
		names = append(names, s.Name)
	}
	return strings.Join(names, ", ")
}

func (w *world) folderOfSession(id string) string {
	w.t.Helper()
	dirs, err := filepath.Glob(w.path("~/cc4u/state/sessions/*/" + id))
	must(w.t, err)
	return dirs[0]
}

// oldSessions makes a session for each prompt, an hour apart and the last the latest.
func (w *world) oldSessions(prompts ...string) (ids []string) {
	w.t.Helper()
	for i, prompt := range prompts {
		id := w.newSession(prompt)
		must(w.t, os.Chtimes(filepath.Join(w.folderOfSession(id), "log.jsonl"), time.Time{}, time.Date(2020, 1, 1, i, 0, 0, 0, time.UTC)))
		ids = append(ids, id)
	}
	return ids
}

// busySession leaves a cc4u waiting for its second reply.
func (w *world) busySession(prompt string) (id string, p *process) {
	w.t.Helper()
	w.script(with(call("glob", input{"pattern": "*"})), reply{Parts: []llmtest.Part{say("void")}, Fault: llmtest.Stall})
	p = w.start("-p", prompt)
	id = p.await(agent.Started).SessionID
	p.await(agent.TextDelta)
	return id, p
}

func TestSessionsAreListedLatestFirst(t *testing.T) {
	w := newWorld(t)
	contains(t, w.run("sessions").stdout, "No sessions")
	contains(t, w.run("sessions", "--json").stdout, `"sessions": []`)
	ids := w.oldSessions("修复坦克", "Fix\nit \x1b[2J", strings.Repeat("长", 100))
	w.script(done, done)
	w.run("-C", w.home, "-p", "Elsewhere")
	long := strings.Repeat("长", 59) + "…"
	equal(t, "names", w.sessionNames(), long+", Fix it \x1b[2J, 修复坦克")
	contains(t, w.sessionNames("list", "--all"), "Elsewhere, 长")
	contains(t, w.run("sessions", "--all").stdout,
		long+"  "+w.dir, "修复坦克"+strings.Repeat(" ", 119-8+2)+w.dir, `Fix it \x1b[2J`)

	ended := events(t, w.run("-r", ids[0], "-p", "More", "--output-format", "stream-json").stdout, agent.TurnEnded)[0]
	latest, used := w.listedSessions()[0], ended.Outcome.SessionUsage
	equal(t, "name", latest.Name, "修复坦克")
	equal(t, "usage", latest.Usage, used)
	contains(t, w.run("sessions").stdout, fmt.Sprint("  ", used.AllInput()+used.Output, "  "))
}

func TestWrongUseOfSessions(t *testing.T) {
	w := newWorld(t)
	id := w.newSession("apples")
	for _, args := range []string{"remove", "list x", "prune", "prune --keep -1", "delete", "rename " + id, "fork", "export"} {
		w.exits(2, strings.Fields("sessions "+args)...)
	}
	contains(t, w.exits(1, "sessions", "delete", id, "0000").stderr, `no session "0000"`)
	w.exits(1, "sessions", "delete", "")
	w.exits(1, "sessions", "rename", id, " ")
	equal(t, "names", w.sessionNames(), "apples")
}

func TestLookingAtASessionDoesNotMakeItTheLatest(t *testing.T) {
	w := newWorld(t)
	id := w.oldSessions("apples", "pears")[0]
	w.run("sessions", "export", id)
	w.run("sessions", "rename", id, "苹果")
	w.exits(1, "-r", id, "-p", "Hi", "--provider", "unknown")
	equal(t, "names", w.sessionNames(), "pears, 苹果")
}

func TestASessionInUse(t *testing.T) {
	w := newWorld(t)
	id, p := w.busySession("apples")
	w.run("sessions", "rename", id, "Renamed")
	contains(t, w.run("sessions", "export", id).stdout, "apples")
	contains(t, w.exits(1, "sessions", "delete", id).stderr, "in use")
	w.run("sessions", "fork", id)
	contains(t, w.run("sessions", "prune", "--keep", "0").stdout, "Skipped "+id, "Deleted 1 of 2")
	p.kill()
	equal(t, "input tokens after a kill", w.listedSessions()[0].Usage.AllInput(), w.model.Requests()[0].Tokens())

	w.script(done)
	w.work("-c")
	equal(t, "names", w.sessionNames(), "Renamed")
}

func TestDeleteAndPruneSessions(t *testing.T) {
	w := newWorld(t, done)
	w.run("-C", w.home, "-p", "Elsewhere")
	ids := w.oldSessions("a", "b", "c", "d", "e")
	w.run("sessions", "delete", ids[3][:7], ids[3], ids[0])
	equal(t, "names", w.sessionNames(), "e, c, b")
	contains(t, w.run("sessions", "prune", "--keep", "9").stdout, "Deleted 0 of 3")
	w.run("sessions", "prune", "--keep", "1")
	equal(t, "names", w.sessionNames("--all"), "Elsewhere, e")
	equal(t, "locks", len(w.sessionFiles("lock")), 2)
}

func TestAForkGoesItsOwnWay(t *testing.T) {
	w := newWorld(t, with(think("a"), say("one")))
	id := decode[jsonResult](t, w.run("-p", "apples", "--output-format", "json").stdout).SessionID
	original := w.folderOfSession(id)
	w.write(filepath.Join(original, "output/1.txt"), "long output")
	w.write(filepath.Join(original, "agents/1.jsonl"), "{}")
	log := w.read(filepath.Join(original, "log.jsonl"))

	fork := strings.TrimSpace(w.run("sessions", "fork", id).stdout)
	copied := w.folderOfSession(fork)
	equal(t, "origin", decode[session.Info](t, w.read(filepath.Join(copied, "session.json"))).ForkedFrom, original)
	w.script(done, done)
	w.run("-r", fork, "-p", "pears")
	equal(t, "the original's log", w.read(filepath.Join(original, "log.jsonl")), log)

	w.run("sessions", "delete", id)
	w.work("-c")
	contains(t, w.model.Last().Text(), "apples", "pears")
	equal(t, "thinking blocks", len(w.model.Last().Blocks("thinking")), 1)
	equal(t, "files", w.read(filepath.Join(copied, "output/1.txt"))+w.read(filepath.Join(copied, "agents/1.jsonl")), "long output{}")
	equal(t, "names", w.sessionNames(), "apples (fork)")
}

func TestExportASession(t *testing.T) {
	w := newWorld(t, with(think("Hmm."), say("Reading."), read("a.md")), with(say("Cut off:\n```cs\nint x\x1b;")))
	w.write("a.md", "````\nfenced\n````\n")
	id := decode[jsonResult](t, w.run("-p", "看看 a.md", "--output-format", "json").stdout).SessionID
	path := w.sessionFiles("log.jsonl")[0]
	w.write(path, w.read(path)+`{"type":"unheard_of","text":"Skip me"}
{"type":"compacted","text":"In short"}
{"type":"user","text":"Later"}
{"type":"us`)

	markdown := w.run("sessions", "export", id).stdout
	contains(t, markdown, "# 看看 a.md", "## User\n\n看看 a.md\n", "## Assistant", "Hmm.", "Reading.", "```json\n{\"path\":\"a.md\"}\n```",
		"\n`````\n", "fenced", "```cs\nint x\\x1b;\n```\n", "## Compacted", "In short", "## User\n\nLater\n")
	lacks(t, markdown, "Skip me", "\x1b")

	w.write(path, w.read(path)+"\n{}\n")
	damaged := w.exits(1, "sessions", "export", id)
	contains(t, damaged.stderr, "damaged")
	equal(t, "the part before the damage", damaged.stdout, markdown)
}

func TestDamagedSessionsAreListedAndCanBeDeleted(t *testing.T) {
	w := newWorld(t)
	ids := w.oldSessions("apples", "pears", "plums")
	w.write(filepath.Join(w.folderOfSession(ids[0]), "session.json"), "{oops")
	w.write(filepath.Join(w.folderOfSession(ids[1]), "totals.json"), strings.Repeat("oops", 1000))
	listed := w.run("sessions")
	contains(t, listed.stdout, ids...)
	contains(t, listed.stderr, "session.json is damaged", "totals.json is damaged")

	w.run("sessions", "delete", ids[0])
	w.script(done)
	w.work("-r", ids[1])
	equal(t, "names", w.sessionNames(), "pears, plums")
	equal(t, "warnings", w.run("sessions").stderr, "")
}

func TestListingAThousandSessionsReadsNoLog(t *testing.T) {
	w := newWorld(t)
	original := w.folderOfSession(w.newSession("apples"))
	want := w.listedSessions()[0]
	w.write(filepath.Join(original, "log.jsonl"), "garbage\ngarbage\n")
	for i := range 999 {
		must(t, os.CopyFS(filepath.Join(original, "..", fmt.Sprint("copy", i)), os.DirFS(original)))
	}
	started := time.Now()
	listed := w.listedSessions()
	t.Logf("listed in %v", time.Since(started))
	equal(t, "sessions", len(listed), 1000)
	for _, s := range listed {
		equal(t, "name", s.Name, "apples")
		equal(t, "usage", s.Usage, want.Usage)
	}
}
