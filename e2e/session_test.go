package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm/llmtest"
)

func (w *world) newSession(prompt string) string {
	w.t.Helper()
	w.script(done)
	return decode[jsonResult](w.t, w.run("-p", prompt, "--output-format", "json").stdout).SessionID
}

func TestContinueAndResume(t *testing.T) {
	w := newWorld(t)
	contains(t, w.exits(1, "-c", "-p", "Hi").stderr, "no session in this folder")
	first := w.newSession("apples")
	w.newSession("pears")

	w.script(done, done, done)
	w.work("-c")
	contains(t, w.model.Last().Text(), "pears")
	lacks(t, w.model.Last().Text(), "apples")
	w.work("-r", first[:6])
	contains(t, w.model.Last().Text(), "apples")
	w.work("-c")
	contains(t, w.model.Last().Text(), "apples")

	contains(t, w.exits(1, "-r", "../..", "-p", "Hi").stderr, "there is no session")
	contains(t, w.exits(1, "-C", w.home, "-r", first, "-p", "Hi").stderr, "belongs to "+w.dir)
	entries, err := os.ReadDir(w.dir)
	must(t, err)
	equal(t, "files left in the project", len(entries), 0)
}

func TestSessionOutlivesAMovedProject(t *testing.T) {
	w := newWorld(t)
	id := w.newSession("apples")
	must(t, os.Rename(w.dir, w.dir+"2"))
	w.dir += "2"
	w.script(done)
	w.work("-r", id)
	contains(t, w.model.Last().Text(), "apples", "Workspace: "+w.dir)
}

// A log cut at any point is what kill -9 at that moment leaves.
func TestResumeAfterACrashAtAnyPoint(t *testing.T) {
	w := newWorld(t,
		with(think("a"), bash("echo step-$((1))")),
		with(think("b"), bash("echo step-$((2))"), bash("echo step-$((3)) 中文")),
		with(think("c"), say("done")))
	w.work()
	path := w.sessionFiles("log.jsonl")[0]
	whole := w.read(path)
	w.model.SetScript(func(*request) reply { return with(think("d"), say("resumed")) })

	start := 0
	for line := range strings.Lines(whole) {
		for _, cut := range []int{start + len(line)/2, start + len(line) - 1, start + len(line)} {
			w.write(path, whole[:cut])
			w.work("-c")
			for _, finished := range events(t, whole[:start], agent.ToolFinished) {
				contains(t, w.model.Last().Text(), finished.Content[0].Text)
			}
			equal(t, fmt.Sprint("the log's start after a cut at ", cut), w.read(path)[:start], whole[:start])
			events(t, w.read(path), agent.Replied) // fails on a line that is no JSON
		}
		start += len(line)
	}
}

func TestOneProcessAtATimeAndKillReleasesIt(t *testing.T) {
	w := newWorld(t, with(bash("echo kept-$((6*7))")), reply{Parts: []llmtest.Part{say("void")}, Fault: llmtest.Stall})
	p := w.start("-p", "Go", "--permission-mode", "bypass")
	p.await(agent.TextDelta)
	contains(t, w.exits(1, "-c", "-p", "Me too").stderr, "in use by another cc4u")
	p.kill()

	w.script(done)
	contains(t, w.work("-c")[0], "kept-42")
	lacks(t, w.model.Last().Text(), "Me too")
}

func TestDamagedOrNewerSessionIsLeftAlone(t *testing.T) {
	w := newWorld(t)
	w.newSession("apples")
	log := w.sessionFiles("log.jsonl")[0]
	damaged := strings.Replace(w.read(log), "\n", "\n{oops\n", 1)
	w.write(log, damaged)
	contains(t, w.exits(1, "-c", "-p", "Hi").stderr, "log.jsonl:2: ")
	equal(t, "log", w.read(log), damaged)

	w.write(w.sessionFiles("session.json")[0], `{"format": 99}`)
	contains(t, w.exits(1, "-c", "-p", "Hi").stderr, "newer cc4u")
}

func TestAnotherModelGetsNoneOfTheOldThinking(t *testing.T) {
	w := newWorld(t, with(think("a"), say("one")), done)
	w.work()
	w.work("-c", "--model", "claude-opus-5-5")
	equal(t, "thinking blocks", len(w.model.Last().Blocks("thinking")), 0)
	contains(t, w.model.Last().Text(), "one")
}

func TestAMistypedModelIsNotRemembered(t *testing.T) {
	w := newWorld(t, done, llmtest.Fail(404, "not_found_error", "model: typo"), done)
	w.work("--model", "good")
	w.exits(1, "-c", "-p", "Hi", "--model", "typo")
	w.work("-c")
	equal(t, "model", w.model.Last().Model, "good")
}

func TestInstructionsAreLoaded(t *testing.T) {
	w := newWorld(t, with(think("a"), say("one")), done, done)
	w.write(".git/HEAD", "")
	w.write("~/cc4u/AGENTS.md", "Be brief.")
	w.write("AGENTS.md", "\uFEFF用制表符。\r\nUse tabs.\r\n")
	w.write("CLAUDE.md", "用制表符。\nUse tabs.\n")
	w.write("game/claude.md", "Use URP.")
	w.write("../AGENTS.md", "Beyond the repository.")

	w.work("-C", "game")
	text := w.model.Last().Text()
	contains(t, text, "Be brief.", "\n\n用制表符。\nUse tabs.\n\n", "Use URP.")
	lacks(t, text, "Beyond")

	w.work("-C", "game", "-c")
	equal(t, "copies", strings.Count(w.model.Last().Text(), "Use tabs."), 1)

	w.write("game/claude.md", "Use HDRP.")
	w.work("-C", "game", "-c")
	contains(t, w.model.Last().LastText(), "Use HDRP.")
	equal(t, "thinking blocks", len(w.model.Last().Blocks("thinking")), 1)
}

func TestOddInstructionsAreWarnedOf(t *testing.T) {
	w := newWorld(t, done)
	w.write("AGENTS.md", strings.Repeat("word ", 20_000))
	w.write("CLAUDE.md", "\xcd\xe6\xbc\xd2")
	contains(t, w.run("-p", "Hi").stderr, "AGENTS.md: only the first 64 KB", "CLAUDE.md: some of it is not UTF-8")
}

func TestAFailedStartLeavesNoSession(t *testing.T) {
	w := newWorld(t)
	folder := sha256.Sum256([]byte(w.dir))
	w.write(fmt.Sprintf("~/cc4u/state/rules/%x.json", folder[:16]), "damaged")
	contains(t, w.exits(1, "-p", "Hi").stderr, "the saved rules")
	equal(t, "sessions", len(w.sessionFiles("log.jsonl")), 0)
}
