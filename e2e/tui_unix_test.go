//go:build unix

package e2e

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"cc4u/internal/llm/llmtest"
)

const (
	keyEsc      = "\x1b[27u" // as the kitty protocol sends it, which no following key can turn into Alt
	keyShiftTab = "\x1b[Z"
	keyUp       = "\x1b[A"
	keyDown     = "\x1b[B"
	keyCtrlR    = "\x12"
	keyCtrlC    = "\x03"
	keyCtrlO    = "\x0f"
	keyCtrlU    = "\x15"
)

// chat starts the terminal UI, and waits until it takes input.
func (w *world) chat(args ...string) *terminal {
	w.t.Helper()
	term := w.terminal(80, 24, args...)
	term.await("ctx ")
	return term
}

// idleAfter waits for a text, and then for the turn that printed it to end.
func (term *terminal) idleAfter(text string) {
	term.await(text)
	term.awaitScreen(func(screen string) bool { return !strings.Contains(screen, "Esc interrupts") })
}

// awaitQuestion waits until a question takes an answer, which it shows by marking a choice.
func (term *terminal) awaitQuestion(question string) {
	term.t.Helper()
	term.awaitScreen(regexp.MustCompile(regexp.QuoteMeta(question) + ` *\n(  .*\n)*\* \d `).MatchString)
}

func showing(text string) func(screen string) bool {
	return func(screen string) bool { return strings.Contains(screen, text) }
}

func (term *terminal) quit() {
	term.send("/quit\r")
	equal(term.t, "status", term.wait(), 0)
	equal(term.t, "the terminal is restored", term.cooked(), true)
}

func TestTerminalApprovalsShowTheExactChange(t *testing.T) {
	w := exampleWorld(t,
		with(think("Look first."), edit("Assets/Scripts/Tank.cs", "speed = 5", "speed = 6")),
		with(call("unity_edit", input{"path": arena, "ops": []input{{"op": "reparent", "object": "Wave1/Enemy", "parent": "Wave2"}}})),
		with(bash("git init -q one")), with(bash("git init -q two")), with(say("All **done**.")),
		with(bash("git init -q three")), with(say("Again.")))
	term := w.chat("Speed it up")
	term.awaitQuestion("Allow edit?")
	term.await("+        [SerializeField] float speed = 6;")
	term.awaitScreen(func(screen string) bool {
		x, y := term.cursor()
		return x == 2 && strings.TrimSpace(strings.Split(screen, "\n")[y]) == ">"
	})
	term.send("y")
	term.awaitQuestion("Allow unity_edit?")
	term.await("moved under Wave2")
	term.send("y")
	term.awaitQuestion("Allow bash?")
	contains(t, term.all(), "always in this folder: bash(git init", "$ git init -q one")
	term.send("a\r")
	term.idleAfter("All done.")
	equal(t, "times the diff is shown", strings.Count(term.all(), "float speed = 6"), 1)
	term.quit()
	contains(t, term.all(), "~ Look first.", "+ edit Assets/Scripts/Tank.cs", "cc4u -r ")
	contains(t, w.read("Assets/Scripts/Tank.cs"), "speed = 6")

	w.run("-p", "Once more")
	equal(t, "commands that the saved rule allowed", w.exists("two") && w.exists("three"), true)
}

func TestTerminalDenialWithAndWithoutAReason(t *testing.T) {
	w := newWorld(t, with(bash("touch a")), with(write("b", "x")), done)
	term := w.chat("Go")
	term.awaitQuestion("Allow bash?")
	term.send("n")
	term.await("What should it do instead?")
	term.send("不要用 touch\r")
	term.awaitQuestion("Allow write?")
	term.send("n\r")
	term.idleAfter("done")
	contains(t, w.model.Last().Text(), "不要用 touch", "denied by the user; ask")
	equal(t, "a file was made", w.exists("a") || w.exists("b"), false)
}

func TestTerminalInterruptKeepsTheHistoryAndWhatWasTyped(t *testing.T) {
	w := newWorld(t, with(think("a"), bash("echo compiling; cat never")), reply{Parts: []llmtest.Part{say("half of a sentence")}, Fault: llmtest.Stall}, done)
	w.fifo("never")
	term := w.chat("Go")
	term.awaitScreen(regexp.MustCompile(`(?m)^  compiling`).MatchString)
	term.send("unread\r")
	term.await("next: unread")
	term.send(keyEsc)
	term.idleAfter("Interrupted.")
	equal(t, "requests", len(w.model.Requests()), 1)

	term.send(" now\r")
	term.await("half of a")
	term.send(keyEsc)
	term.idleAfter("half of a")
	term.send("Go on\r")
	term.idleAfter("done")
	contains(t, w.model.Last().Text(), "interrupted", "unread now")
	lacks(t, w.model.Last().Text(), "half of a")
}

func TestTerminalSteeringAndModeReachTheNextStep(t *testing.T) {
	w := newWorld(t, with(bash("cat gate")), with(write("a", "x")), done)
	w.fifo("gate")
	term := w.chat("Go")
	term.await("* bash cat gate")
	term.send("Use blue\r" + keyShiftTab)
	term.await("accept-edits")
	w.write("gate", "open")
	term.idleAfter("done")
	contains(t, w.model.Requests()[1].LastText(), "open", "Permission mode: accept-edits", "Use blue")
	equal(t, "the file", w.read("a"), "x")
}

func TestTerminalPlanIsApproved(t *testing.T) {
	w := newWorld(t, with(say("1. Write a.")), with(write("a", "x")), done)
	term := w.chat("--permission-mode", "plan", "Plan it")
	term.awaitQuestion("Carry out this plan?")
	term.send("e\r")
	term.idleAfter("done")
	equal(t, "the file", w.read("a"), "x")
}

func TestTerminalCompactionAndModelChange(t *testing.T) {
	w := newWorld(t)
	w.model.SetScript(summarizing(with(say("A short summary.")), with(think("a"), say("first")), with(say("second"))))
	term := w.chat("Go")
	term.idleAfter("first")
	term.send("/compact shaders\r")
	term.idleAfter("was summarised")
	term.send(keyCtrlO)
	term.await("A short summary.")
	term.send("/model deepseek\r")
	term.await("there is no key for deepseek")
	term.send("/model other\r")
	term.await("The model is now other")
	term.send("More\r")
	term.idleAfter("second")
	equal(t, "model", w.model.Last().Model, "other")
	contains(t, w.model.Last().Text(), "A short summary.")
}

func TestTerminalSessionsAreSwitchedFromAPicker(t *testing.T) {
	w := newWorld(t)
	w.newSession("关于苹果")
	w.newSession("about pears")
	w.script(with(say("first")), with(say("two")))
	term := w.chat()
	term.send("/resu\r")
	term.await("about pears")
	term.send("苹果\r")
	term.await("> 关于苹果")
	term.send("/rename Apples\r/fork\r")
	term.await("This is now a copy.")
	term.send("More\r")
	term.idleAfter("first")
	contains(t, w.model.Last().Text(), "关于苹果")

	term.send("/new\r/delete\r")
	term.await("Delete which")
	term.send("pears\r")
	term.await("for good?")
	term.send("y")
	term.await("Deleted.")
	term.send("Fresh\r")
	term.idleAfter("two")
	lacks(t, w.model.Last().Text(), "苹果")
	term.quit()
	listing := w.run("sessions").stdout
	contains(t, listing, "Apples", "Fresh")
	lacks(t, listing, "pears")
}

func TestTerminalRewind(t *testing.T) {
	w := newWorld(t, with(write("a", "x")), with(say("first")), with(edit("a", "x", "y")), with(say("second")), done)
	term := w.chat("--permission-mode", "accept-edits", "Make it")
	term.idleAfter("first")
	term.send("Spoil it\r")
	term.idleAfter("second")
	term.send("/rewind\r")
	term.await("before which message?")
	term.send("\r")
	term.await("Take back what?")
	term.send("b")
	term.idleAfter("before turn 2")
	equal(t, "the file", w.read("a"), "x")
	term.awaitScreen(regexp.MustCompile(`-\n> Spoil it`).MatchString)
	term.send(keyCtrlU + "Go on\r")
	term.idleAfter("done")
	lacks(t, w.model.Last().Text(), "Spoil it")
}

func TestTerminalInput(t *testing.T) {
	w := newWorld(t, with(say("one")), with(say("two")), with(say("three")), with(say("four")))
	w.write("Assets/玩家.cs", "")
	w.write("~/cc4u/skills/paint/SKILL.md", "---\ndescription: Paints\n---\nUse red.")
	w.write("~/editor", "#!/bin/sh\necho ' and edited' >> \"$1\"\n")
	must(t, os.Chmod(w.path("~/editor"), 0o755))
	w.env["EDITOR"] = w.path("~/editor")
	lastPrompt := func() string { texts := w.model.Last().Blocks("text"); return texts[len(texts)-1].Text }
	term := w.chat()

	term.send("你好a")
	term.await("> 你好a")
	term.awaitScreen(func(string) bool { x, _ := term.cursor(); return x == len("> ")+5 })
	term.send("看@玩")
	term.await("* @Assets/玩家.cs")
	paste := strings.Repeat("\tline\r", 500)
	term.send("\t\nlog:\x1b[200~" + paste + "\x1b[201~")
	term.await("[paste 1: 500 lines]")
	term.send("\r")
	term.idleAfter("one")
	contains(t, lastPrompt(), "what read gives for Assets/玩家.cs")
	texts := w.model.Last().Blocks("text")
	equal(t, "prompt", texts[len(texts)-2].Text, "你好a看@Assets/玩家.cs \nlog:"+strings.TrimRight(strings.Repeat("\tline\n", 500), "\n"))

	term.send("!echo $((6*7))\r")
	term.idleAfter("  42")
	term.send("/pai\r")
	term.idleAfter("two")
	contains(t, w.model.Last().LastText(), "42", "The skill paint.")

	term.send("typed\x07")
	term.await("> typed and edited")
	term.send("\r")
	term.idleAfter("three")
	term.quit()

	term = w.chat()
	term.send(keyUp + keyUp + "\r")
	term.idleAfter("four")
	equal(t, "prompt from the history", lastPrompt(), "typed and edited")
}

func TestTerminalShowsEscapeSequencesAsText(t *testing.T) {
	const hostile = "\x1b]0;owned\a\x1b[?1049h"
	w := newWorld(t, with(think(hostile), say("`"+hostile+"`"), todo(input{"content": hostile, "status": "in_progress"}), read("a"+hostile), read("file"), read("b"+hostile), write("b"+hostile, hostile)), done)
	w.write("b"+hostile, "old") // no such name can be created
	w.write("file", hostile)
	w.env["NO_COLOR"] = "1"
	term := w.terminal(60, 16, "Go")
	term.awaitQuestion("Allow write?")
	term.resize(100, 30)
	term.send("y")
	term.idleAfter("done")
	term.send(keyCtrlO + keyCtrlO + "/todos\r")
	term.await("0/1 completed")
	term.quit()
	lacks(t, term.raw(), "\x1b]0;", "\x1b[?1049h")
	contains(t, term.all(), `\x1b]0;owned`)
	if colour := regexp.MustCompile(`\x1b\[([0-9;]*;)?(3|4|9)[0-8](;[0-9;]*)?m`).FindString(term.raw()); colour != "" {
		t.Errorf("%q was sent in spite of NO_COLOR", colour)
	}
}

func TestTerminalLongAnswerReachesTheScrollbackWhole(t *testing.T) {
	var answer strings.Builder
	for i := range 300 {
		fmt.Fprintf(&answer, "第%d行 of the answer\n", i)
	}
	w := newWorld(t, with(say(answer.String()+"end")))
	term := w.chat("Go")
	term.idleAfter("end")
	term.quit()
	contains(t, regexp.MustCompile(` +\n`).ReplaceAllString(term.all(), "\n"), answer.String())
	lacks(t, term.all(), "Esc interrupts", "ctx ")
}

func TestTerminalCommandsReport(t *testing.T) {
	w := exampleWorld(t, with(call("task", input{"action": "create", "subject": "Ship it"}), call("bash", input{"command": "cat gate", "background": true})), done, with(say("It ended.")))
	w.fifo("gate")
	term := w.chat("--permission-mode", "bypass", "Go")
	term.idleAfter("done")
	term.send("!git init -q && git add Assets && git -c user.name=a -c user.email=a@example.invalid commit -qm a && echo '// new' >> Assets/Scripts/Tank.cs && touch 新.txt && echo ready-$((1))\r")
	term.idleAfter("ready-1")
	for command, shows := range map[string]string{
		"/help": "Shift-Tab", "/cost": "cache read", "/context": "1.0M tokens", "/tasks": "[pending] Ship it", "/jobs": "running",
		"/skills": "/unity-prefabs", "/diff": "+// new", "/mcp": "no MCP servers",
	} {
		term.send(command + "\r")
		term.idleAfter(shows)
	}
	term.await("? 新.txt")
	term.send("/nope\r")
	term.await("there is no command /nope")
	w.write("gate", "x")
	term.idleAfter("It ended.")
	term.send(keyCtrlC + keyCtrlC + keyCtrlC)
	equal(t, "status", term.wait(), 0)
}

func TestTerminalIsRestoredWhenCc4uIsEnded(t *testing.T) {
	w := newWorld(t, with(bash(holdOpen)))
	w.fifo("alive")
	term := w.chat("--permission-mode", "bypass", "Go")
	awaitEnd := w.watchAlive()
	must(t, term.cmd.Process.Signal(syscall.SIGTERM))
	equal(t, "status", term.wait(), 130)
	equal(t, "the terminal is restored", term.cooked(), true)
	awaitEnd()
}

func TestTerminalKeysTypedAheadAnswerNothing(t *testing.T) {
	w := newWorld(t, with(bash("cat gate"), bash("touch a"), bash("touch b")), done)
	w.fifo("gate")
	term := w.chat("Go")
	term.await("* bash cat gate")
	term.send("draft")
	term.await("> draft")
	w.write("gate", "open")
	term.await("A question waits")
	term.send(keyCtrlU + "and use blue\ryes\r")
	term.await("next: yes")
	term.awaitQuestion("Allow bash?")
	term.send("Also")
	term.await("> Also")
	equal(t, "the first command ran", w.exists("a"), false)

	term.send(keyCtrlU + "y\ry")
	term.await("$ touch b")
	term.awaitScreen(showing("A question waits"))
	term.send(keyCtrlU)
	term.awaitQuestion("Allow bash?")
	term.send("n\r")
	term.idleAfter("done")
	equal(t, "only the first command ran", w.exists("a") && !w.exists("b"), true)
	contains(t, w.model.Last().LastText(), "and use blue")
}

func TestTerminalSentenceIsNotTakenForItsFirstLetter(t *testing.T) {
	w := newWorld(t, with(bash("touch a")), with(write("b", "x")), with(edit("c", "old", "new")), done)
	w.write("c", "old")
	term := w.chat("Go")
	term.awaitQuestion("Allow bash?")
	term.send("also use blue\r")
	term.awaitQuestion("Allow write?")
	term.send("you should wait\r")
	term.awaitQuestion("Allow edit?")
	term.send("yes\r")
	term.idleAfter("done")
	contains(t, w.model.Last().Text(), "also use blue", "you should wait")
	equal(t, "a file was made", w.exists("a") || w.exists("b"), false)
	equal(t, "the edited file", w.read("c"), "new")
}

func TestTerminalTallApprovalIsPrintedBeforeItsQuestion(t *testing.T) {
	var content, command strings.Builder
	for i := range 200 {
		fmt.Fprintf(&content, "第%d行\n", i)
	}
	for i := range 40 {
		fmt.Fprintf(&command, "./tool-number-%d\n", i)
	}
	w := newWorld(t, with(write("a", content.String())), with(bash(command.String())), done)
	term := w.terminal(60, 24, "Go")
	term.awaitQuestion("Allow write?")
	contains(t, term.all(), "  60 +第59行", "(140 more lines; Ctrl-O shows all)")
	lacks(t, term.all(), "第60行")
	term.send(keyCtrlO)
	term.await("200 +第199行")
	for line := range strings.FieldsSeq(content.String()) {
		contains(t, term.all(), "+"+line)
	}
	term.send("y")
	term.awaitQuestion("Allow bash?")
	term.awaitScreen(showing("n  no"))
	for line := range strings.FieldsSeq(command.String()) {
		contains(t, term.all(), " "+line)
	}
	contains(t, term.all(), "bash(./tool-number-39")
}

func TestTerminalClearComesBeforeTheNextMessage(t *testing.T) {
	w := newWorld(t, with(say("first")), with(say("second")))
	term := w.chat("Old")
	term.idleAfter("first")
	term.send("/clear\rNew\r")
	term.idleAfter("second")
	lacks(t, term.screen(), "first")
	lacks(t, w.model.Last().Text(), "first")
	term.quit()
}

func TestTerminalMistypedCommandsCostNothing(t *testing.T) {
	w := newWorld(t, with(call("bash", input{"command": "cat gate", "background": true})), done)
	w.fifo("gate")
	term := w.chat("--permission-mode", "bypass", "Go")
	term.idleAfter("done")
	for command, shows := range map[string]string{
		"/resume zz": `no session "zz"`, "/model opnai gpt": `no provider "opnai"`, "/model deepseek": "DEEPSEEK_API_KEY",
		"/diff": "/diff needs git", "!": "give a command", "/rename": "give the new name",
	} {
		term.send(command + "\r")
		term.idleAfter(shows)
		term.send(keyCtrlU)
	}
	term.awaitScreen(showing("jobs 1"))

	term.send(keyShiftTab + "/new\r")
	term.await("were killed")
	term.send(keyShiftTab + keyShiftTab + keyShiftTab)
	term.awaitScreen(showing("bypass"))
}

func TestTerminalCyclesThroughAutoOnlyOnceItWasChosen(t *testing.T) {
	term := newWorld(t, done).chat("Go")
	term.idleAfter("done")
	cycle := func(modes ...string) {
		for _, mode := range modes {
			term.send(keyShiftTab)
			term.awaitScreen(showing("  " + mode + "  ctx"))
		}
	}
	cycle("accept-edits", "plan", "ask")
	term.send("/mode auto\r")
	term.awaitScreen(showing("  auto  ctx"))
	cycle("ask", "accept-edits", "plan", "auto")
}

func TestTerminalInputKeepsUnsafeTextWholeAndUnseen(t *testing.T) {
	w := newWorld(t, done)
	w.write("a\u202eb\nc", "")
	term := w.chat()
	term.send("@a")
	term.await(`* @a\u202eb c`)
	term.send("\t\x1b[200~one\r\n\u202etwo\x1b[201~")
	term.await("[paste 2")
	term.send("\r")
	term.idleAfter("done")
	contains(t, w.model.Last().LastText(), "@a\u202eb\nc one\n\u202etwo")
	lacks(t, term.raw(), "\u202e")
}

func TestTerminalTurnsEndLeavesWhatTheUserBegan(t *testing.T) {
	w := newWorld(t, with(bash("cat gate")), done, with(bash("cat never")))
	w.fifo("gate")
	w.fifo("never")
	term := w.chat("Go")
	term.await("* bash cat gate")
	term.send("/mode\r")
	term.await("Which permission mode?")
	w.write("gate", "open")
	term.await("done")
	term.send("accept\rMore\r")
	term.await("* bash cat never")
	term.send("unread\rdraft" + keyEsc)
	term.awaitScreen(regexp.MustCompile(`(?m)^> unread *\n  draft *\n.*accept-edits`).MatchString)
}
