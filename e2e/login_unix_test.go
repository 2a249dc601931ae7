//go:build unix

package e2e

import (
	"io/fs"
	"os"
	"syscall"
	"testing"
)

const (
	providerQuestion = "Provider, by number or name"
	keyQuestion      = "(stays hidden):"
	trustQuestion    = "Trust this folder? [y/N]"
)

func TestLoginHidesTheKey(t *testing.T) {
	w := keylessWorld(t, done)
	term := w.terminal(80, 24, "login")
	term.await(providerQuestion)
	contains(t, term.all(), "anthropic", "deepseek", "local")
	term.send("99\r")
	term.await("not in the list.\n" + providerQuestion)
	term.send("１\r") // as an IME types it
	term.await(keyQuestion)
	term.send("\r\ufeff " + secretKey + "x\x7f \r")
	equal(t, "status", term.wait(), 0)
	lacks(t, term.raw(), secretKey)

	w.work()
	equal(t, "key", w.lastKey(), secretKey)
	info, err := os.Stat(w.path(keysFile))
	must(t, err)
	equal(t, "mode", info.Mode().Perm(), fs.FileMode(0o600))
}

func TestEchoReturnsAfterAnInterruptedLogin(t *testing.T) {
	for name, interrupt := range map[string]func(*terminal){
		"Ctrl-C":  func(term *terminal) { term.send("sk-half\x03") },
		"SIGTERM": func(term *terminal) { must(term.t, term.cmd.Process.Signal(syscall.SIGTERM)) },
	} {
		t.Run(name, func(t *testing.T) {
			w := keylessWorld(t)
			term := w.terminal(80, 24, "login", "--provider", "deepseek")
			term.await(keyQuestion)
			equal(t, "echo at the question", term.cooked(), false)
			interrupt(term)
			equal(t, "status", term.wait(), 130)
			equal(t, "echo afterwards", term.cooked(), true)
			equal(t, "stored", w.exists(keysFile), false)
		})
	}
}

func TestLoginAsksForAModelWhereThereIsNoDefault(t *testing.T) {
	w := keylessWorld(t)
	term := w.terminal(80, 24, "login")
	term.send("ollama\rcoder:7b\r") // typed ahead: the first question must leave the second answer
	term.await("now uses ollama with coder:7b")
}

func TestForgettingSeveralLoginsAsksFirst(t *testing.T) {
	w := keylessWorld(t)
	w.login("anthropic", secretKey)
	w.login("deepseek", "sk-deepseek")
	term := w.terminal(80, 24, "login", "--forget")
	term.await("Forget all of deepseek, anthropic?")
	term.send("\r")
	equal(t, "status", term.wait(), 1)
	contains(t, w.read(keysFile), secretKey)
}

func TestFirstRunAsksForTrustAndAKeyOnce(t *testing.T) {
	w := keylessWorld(t, with(say("first answer")), with(say("second answer")))
	w.write(".cc4u/settings.json", `{"provider": "deepseek"}`)
	w.write(".mcp.json", "{}")
	w.write(".claude/skills/deploy/SKILL.md", "---\ndescription: Deploys.\n---\n")
	term := w.terminal(80, 24, "Hello")
	term.await(trustQuestion)
	contains(t, term.all(), "settings, in .cc4u/settings.json", "MCP servers, in .mcp.json", "skills, in .claude/skills")
	lacks(t, term.all(), "sub-agent types, in")
	term.send("y\r")
	term.await(providerQuestion + " [deepseek]")
	term.send("\r")
	term.await(keyQuestion)
	term.send(secretKey + "\r")
	term.await("first answer")
	equal(t, "key", w.lastKey(), secretKey)

	term = w.terminal(80, 24, "Hello")
	term.await("second answer")
	lacks(t, term.all(), trustQuestion, providerQuestion)
}

func TestFirstRunRemembersANoUntilTrustIsGiven(t *testing.T) {
	w := newWorld(t)
	w.write(".cc4u/settings.json", `{"allow": ["bash(make*)"]}`)
	term := w.terminal(80, 24, "Hello")
	term.await(trustQuestion)
	term.send("\x03") // which is no answer
	equal(t, "status", term.wait(), 130)

	w.script(with(say("first answer")), with(say("second answer")), with(say("third answer")))
	term = w.terminal(80, 24, "Hello")
	term.await(trustQuestion)
	term.send("n\r")
	term.await("first answer")

	term = w.terminal(80, 24, "Hello")
	term.await("second answer")
	lacks(t, term.all(), trustQuestion)
	equal(t, "trust after no", w.doctor(0, "--offline")["trust"].Status, "info")

	w.terminal(80, 24, "--trust", "Hello").await("third answer")
	equal(t, "trust after --trust", w.doctor(0, "--offline")["trust"].Status, "ok")
}

func TestFirstRunAsksNothingAboutTheUsersOwnSkills(t *testing.T) {
	w := newWorld(t, with(say("the answer")))
	w.write("~/.claude/skills/deploy/SKILL.md", "---\ndescription: Deploys.\n---\n")
	term := w.terminal(80, 24, "-C", w.home, "Hello")
	term.await("the answer")
	lacks(t, term.all(), trustQuestion)
}
