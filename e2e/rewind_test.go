package e2e

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/app"
	"cc4u/internal/llm/llmtest"
)

func rewindMove(from, to string) llmtest.Part { return call("move", input{"from": from, "to": to}) }
func rewindDelete(path string) llmtest.Part {
	return call("delete", input{"path": path, "force": true})
}

// rewindTurn takes a turn in which the model thinks and makes the calls, all of which must succeed.
func (w *world) rewindTurn(prompt string, calls ...llmtest.Part) {
	w.t.Helper()
	w.script(with(append([]llmtest.Part{think("On: " + prompt)}, calls...)...), done, done) // the guard may ask once more
	args := []string{"-p", prompt, "--permission-mode", "bypass"}
	if len(calls) == 0 {
		w.script(done)
	}
	if len(w.sessionFiles("log.jsonl")) > 0 {
		args = append(args, "-c")
	}
	lacks(w.t, w.run(args...).stderr, "Error:", "refused earlier thinking")
}

// rewindTree describes everything in the project: names, modes, contents and links.
func (w *world) rewindTree() string {
	var tree strings.Builder
	must(w.t, filepath.WalkDir(w.dir, func(path string, _ fs.DirEntry, err error) error {
		must(w.t, err)
		info, err := os.Lstat(path)
		must(w.t, err)
		target, _ := os.Readlink(path)
		data, _ := os.ReadFile(path)
		fmt.Fprintf(&tree, "%s %v %s %.4x\n", path[len(w.dir):], info.Mode(), target, sha256.Sum256(data))
		return nil
	}))
	return tree.String()
}

func (w *world) rewindTurns(args ...string) []app.Turn {
	return decode[struct{ Turns []app.Turn }](w.t, w.run(append([]string{"rewind", "--json"}, args...)...).stdout).Turns
}

func TestRewindRestoresAUnityProjectByteForByte(t *testing.T) {
	w := exampleWorld(t)
	trees := []string{w.rewindTree()}
	for i, calls := range [][]llmtest.Part{
		{write("Assets/新的/Deep/Mine.cs", "class Mine {}\r\n"), edit("Assets/新的/Deep/Mine.cs", "{}", "{ }")},
		{rewindMove("Assets/Scripts", "Assets/Code/Scripts"), rewindMove("Assets/新的/Deep", "Assets/新的/deep")},
		{rewindDelete("Assets/Code"), rewindDelete("Assets/新的/deep/Mine.cs")},
	} {
		w.rewindTurn(fmt.Sprint("Step ", i+1), calls...)
		trees = append(trees, w.rewindTree())
	}
	contains(t, w.run("rewind").stdout, "Step 1", "Assets/新的/Deep/Mine.cs.meta", "Step 3", "Assets/Code.meta")

	contains(t, w.run("rewind", "last").stdout, "the files and the conversation to before turn 3", "Assets/Code.meta")
	equal(t, "files before turn 3", w.rewindTree(), trees[2])
	w.run("rewind", "1")
	equal(t, "files before turn 1", w.rewindTree(), trees[0])
	contains(t, w.run("rewind").stdout, "No turns")

	w.rewindTurn("Afresh")
	lacks(t, w.model.Last().Text(), "Step", "The user has")
	equal(t, "the next turn's number", w.rewindTurns()[0].Number, 4)
}

func TestRewindKeepsALaterChangeUnlessForced(t *testing.T) {
	w := newWorld(t)
	w.write("a.txt", "one")
	w.write("c.txt", "old c")
	w.rewindTurn("Change", read("a.txt"), edit("a.txt", "one", "two"), rewindMove("a.txt", "b.txt"), rewindDelete("c.txt"), write("new/d.txt", "d"))
	w.write("b.txt", "mine")
	w.write("c.txt", "mine")
	w.write("new/mine.txt", "mine")
	mine := w.rewindTree()

	refusal := w.exits(1, "rewind", "1").stderr
	contains(t, refusal, "nothing was rewound", "--force", "b.txt", "c.txt")
	lacks(t, refusal, "new")
	equal(t, "files", w.rewindTree(), mine)
	equal(t, "turns", len(w.rewindTurns()), 1)

	w.run("rewind", "1", "--force")
	equal(t, "contents", w.read("a.txt")+", "+w.read("c.txt")+", "+w.read("new/mine.txt"), "one, old c, mine")
	equal(t, "leftovers", w.exists("b.txt") || w.exists("new/d.txt"), false)
}

func TestRewindLeavesItsMetaFileToAFolderThatStays(t *testing.T) {
	w := exampleWorld(t)
	w.rewindTurn("Add", write("Assets/New/Kept/a.txt", "a"), write("Assets/New/Gone/b.txt", "b"))
	w.write("Assets/New/Kept/mine.txt", "mine")
	metas := w.read("Assets/New.meta") + w.read("Assets/New/Kept.meta")

	w.run("rewind", "1")
	equal(t, "the folders' .meta files", w.read("Assets/New.meta")+w.read("Assets/New/Kept.meta"), metas)
	equal(t, "leftovers", w.exists("Assets/New/Gone") || w.exists("Assets/New/Gone.meta") || w.exists("Assets/New/Kept/a.txt.meta"), false)
}

func TestRewindIsAllOrNothing(t *testing.T) {
	w := newWorld(t)
	w.write("a.txt", "one")
	w.rewindTurn("Change", rewindDelete("a.txt"), write("b.txt", "b"))
	after := w.rewindTree()
	w.write(w.sessionFiles(fmt.Sprintf("checkpoints/1/%x", sha256.Sum256([]byte("one"))))[0], "rot")
	contains(t, w.exits(1, "rewind", "1").stderr, "a.txt", "damaged")
	equal(t, "files", w.rewindTree(), after)
}

func TestRewindOfOneHalfTellsTheModel(t *testing.T) {
	w := newWorld(t)
	w.rewindTurn("First", write("a.txt", "a"))
	w.rewindTurn("Second", write("b.txt", "b"))
	w.run("rewind", "last", "--files")
	equal(t, "b.txt exists", w.exists("b.txt"), false)
	w.rewindTurn("Third", write("c.txt", "c"))
	contains(t, w.model.Last().Text(), "has undone", `"Second"`, "b.txt")

	w.run("rewind", "2", "--conversation")
	w.rewindTurn("Fourth")
	contains(t, w.model.Last().LastText(), "was not undone:\n  c.txt")
	lacks(t, w.model.Last().Text(), "Second", "Third")
	contains(t, w.run("rewind").stdout, "Third (no longer in the conversation)")

	w.run("rewind", "1")
	equal(t, "leftovers", w.exists("a.txt") || w.exists("c.txt"), false)
}

func TestRewindAcrossASummary(t *testing.T) {
	w := newWorld(t)
	w.write("seen.txt", "seen")
	w.write("unseen.txt", "unseen")
	todo := func(content string) llmtest.Part {
		return call("todo", input{"items": []input{{"content": content, "status": "pending", "activeForm": content}}})
	}
	w.rewindTurn("First", todo("early plan"), read("seen.txt"))
	w.model.SetScript(summarizing(with(say("A summary.")), append(w.pages(4, 9000), with(todo("late plan"), read("unseen.txt"), call("compact", input{})), done)...))
	spent := decode[agent.Outcome](t, w.run("-c", "-p", "Second", "--output-format", "json").stdout).SessionUsage
	contains(t, w.model.Last().Text(), "A summary.")
	log := w.read(w.sessionFiles("log.jsonl")[0])

	w.run("rewind", "2")
	w.script(with(write("seen.txt", "x"), write("unseen.txt", "x")), done)
	outcome := decode[agent.Outcome](t, w.run("-c", "-p", "Third", "--permission-mode", "bypass", "--output-format", "json").stdout)
	lacks(t, w.model.Last().Text(), "A summary.", "Second")
	equal(t, "thoughts sent", len(w.model.Last().Blocks("thinking")), 1)
	equal(t, "contents", w.read("seen.txt")+", "+w.read("unseen.txt"), "x, unseen")
	equal(t, "output tokens", outcome.SessionUsage.Output, spent.Output+outcome.Usage.Output)
	equal(t, "the log only grew", strings.HasPrefix(w.read(w.sessionFiles("log.jsonl")[0]), log), true)

	w.model.SetScript(summarizing(with(say("Another summary.")), append(w.pages(4, 9000), with(call("compact", input{})), done)...))
	w.work("-c")
	contains(t, w.model.Last().Messages[0].Content[0].Text, "Another summary.", "early plan")
	lacks(t, w.model.Last().Text(), "late plan", "Second")
}

func TestRewindCoversSubAgentsAndAddedFoldersAndListsShellChanges(t *testing.T) {
	w := newWorld(t)
	w.write("~/shared/keep.txt", "")
	w.script(with(delegate("code", "Go.")), with(write("sub.txt", "s"), write(w.path("~/shared/lib.txt"), "l"), bash("echo x > shell.txt")), done, done)
	w.work("--add-dir", w.path("~/shared"))
	equal(t, "written", w.exists("sub.txt") && w.exists("~/shared/lib.txt"), true)

	rewound := decode[app.Rewound](t, w.run("rewind", "1", "--json").stdout)
	equal(t, "unrestored", strings.Join(rewound.Unrestored, " "), "shell.txt")
	equal(t, "leftovers", w.exists("sub.txt") || w.exists("~/shared/lib.txt"), false)
	w.rewindTurn("Next")
	contains(t, w.model.Last().Text(), "was not undone:\n  shell.txt")
}

func TestRewindAFork(t *testing.T) {
	w := newWorld(t)
	w.write("a.txt", "one")
	w.rewindTurn("Delete", rewindDelete("a.txt"))
	original := filepath.Base(filepath.Dir(w.sessionFiles("log.jsonl")[0]))
	fork := strings.TrimSpace(w.run("sessions", "fork", original).stdout)
	w.run("rewind", "1", "--session", fork)
	equal(t, "a.txt", w.read("a.txt"), "one")
	equal(t, "the original's turns", len(w.rewindTurns("--session", original)), 1)
}

func TestRewindInASession(t *testing.T) {
	w := newWorld(t, with(think("Hm."), write("a.txt", "a")), done, with(think("So."), read("b.txt"), write("c.txt", "c")), done, with(write("b.txt", "x")), done)
	w.write("b.txt", "b")
	p := w.startInteractive("--permission-mode", "bypass", "First")
	p.await(agent.TurnEnded)
	tell := func(lines string) agent.Outcome {
		fmt.Fprintln(p.stdin, lines)
		return *p.await(agent.TurnEnded).Outcome
	}
	tell("Second")
	contains(t, w.exits(1, "rewind", "last").stderr, "in use")
	fmt.Fprintln(p.stdin, "/rewind")
	contains(t, p.await(agent.Warned).Text, "First", "a.txt", "Second", "c.txt")
	p.await(agent.TurnEnded)
	contains(t, tell("/rewind 1 2").Error, "use /rewind")

	w.write("c.txt", "mine")
	contains(t, tell("/rewind 2\nn").Error, "nothing was rewound")
	equal(t, "error", tell("/rewind 2\ny").Error, "")
	equal(t, "c.txt exists", w.exists("c.txt"), false)
	tell("Third")
	lacks(t, w.model.Last().Text(), "Second")
	equal(t, "the file that only the rewound turn read", w.read("b.txt"), "b")

	tell("/rewind 1")
	must(t, p.stdin.Close())
	equal(t, "status", p.wait(), 0)
	equal(t, "sessions", len(w.sessionFiles("log.jsonl")), 1)
}

func TestRewindBadInput(t *testing.T) {
	w := newWorld(t)
	contains(t, w.exits(1, "rewind").stderr, "no session")
	w.rewindTurn("Hello")
	contains(t, w.exits(1, "rewind", "7").stderr, "no turn 7")
	contains(t, w.exits(1, "rewind", "--session", "nope").stderr, "no session")
	contains(t, w.exits(2, "rewind", "soon").stderr, "no turn")
	contains(t, w.exits(2, "rewind", "--files").stderr, "name the turn")
	w.exits(2, "rewind", "1", "--files", "--conversation")
}
