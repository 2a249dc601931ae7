package e2e

import "testing"

func TestInteractiveTurnsAndApprovals(t *testing.T) {
	w := newWorld(t)
	w.model.SetScript(summarizing(with(say("A summary.")),
		with(say("hello")), with(bash("touch yes"), bash("touch no"), write("other", "x")), with(say("second")), done))
	w.stdin = "\uFEFF\r\nMake files\r\nY\r\nn\r\n用别的名字\r\n/compact files\r\n/quit\r\nnever sent\r\n"
	out := w.run("Say", "hello")

	equal(t, "stdout", out.stdout, "hello\nsecond\n")
	contains(t, out.stderr, "bash touch yes\n", "Allow it?")
	equal(t, "files", [3]bool{w.exists("yes"), w.exists("no"), w.exists("other")}, [3]bool{true, false, false})
	_, seen := w.summaryRequests()
	contains(t, seen, "Say hello", "denied by the user;", "[user]\n用别的名字", "focus")
	lacks(t, w.model.Last().Text(), "never sent")
}

func TestARunWithNoPromptLeavesNoSession(t *testing.T) {
	w := newWorld(t)
	w.newSession("real work")
	w.run()
	w.exits(1, "-p", "/compact")
	equal(t, "sessions", len(w.sessionFiles("log.jsonl")), 1)
}

func TestEndOfInputApprovesNothing(t *testing.T) {
	w := newWorld(t, with(bash("touch made")), done)
	w.run("Go")
	contains(t, w.model.Last().Results()[0], "denied")
	equal(t, "the command ran", w.exists("made"), false)
}
