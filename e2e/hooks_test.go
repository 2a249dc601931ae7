package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	"cc4u/internal/agent"
)

// onEvent is settings with one hook.
func onEvent(event, matcher string, handlers ...input) input {
	for _, h := range handlers {
		h["type"] = "command"
	}
	return input{event: []input{{"matcher": matcher, "hooks": handlers}}}
}

func runs(command string) input { return input{"command": command} }

func prints(output input) input {
	text, _ := json.Marshal(output)
	return runs("echo '" + string(text) + "'")
}

func decides(decision string) input {
	return prints(input{"hookSpecificOutput": input{"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": "house rule"}})
}

const logsInput = `cat >> "$CLAUDE_PROJECT_DIR/../hooks.log"`

func (w *world) hooksIn(file string, events ...input) {
	all := input{}
	for _, event := range events {
		maps.Copy(all, event)
	}
	text, err := json.Marshal(input{"hooks": all})
	must(w.t, err)
	w.write(file, string(text))
}

// hooks are the user's own, which need no trust.
func (w *world) hooks(events ...input) { w.hooksIn("~/.claude/settings.json", events...) }

func TestHooksOfAFolderNeedTrust(t *testing.T) {
	w := newWorld(t, done, done)
	w.hooksIn(".claude/settings.json", onEvent("SessionStart", "", runs("touch ran")))
	w.write(".claude/settings.local.json", `{"disableAllHooks": true}`)
	w.hooks(onEvent("UserPromptSubmit", "", runs("touch own")))
	contains(t, w.run("-p", "Hi").stderr, "ignoring the hooks in .claude/settings.json", "not trusted")
	equal(t, "the folder's hook ran", w.exists("ran"), false)
	equal(t, "the user's hook ran", w.exists("own"), true)

	w.write(".claude/settings.local.json", "{}")
	lacks(t, w.run("-p", "Hi", "--trust").stderr, "ignoring")
	equal(t, "the folder's hook ran", w.exists("ran"), true)
}

func TestHooksCanBeSwitchedOff(t *testing.T) {
	w := newWorld(t, done)
	w.hooks(onEvent("UserPromptSubmit", "", runs("exit 2")))
	w.write(".claude/settings.local.json", `{"disableAllHooks": true}`)
	w.run("-p", "Hi", "--trust")
}

func TestHookBeforeACall(t *testing.T) {
	for name, c := range map[string]struct {
		hook         input
		ran          bool
		result, user string
	}{
		"exit 2":                {runs("echo 不行 >&2; exit 2"), false, "says: 不行", ""},
		"exit 1":                {runs("echo oops >&2; exit 1"), true, "", "failed (exit code 1): oops"},
		"a missing script":      {runs("./gone.sh"), true, "", "exit code 127"},
		"deny":                  {decides("deny"), false, "house rule", ""},
		"the older block":       {prints(input{"decision": "block", "reason": "old style"}), false, "old style", ""},
		"deny with exit 1":      {runs(decides("deny")["command"].(string) + "; exit 1"), false, "house rule", ""},
		"allow with exit 2":     {runs(decides("allow")["command"].(string) + "; exit 2"), false, "gave no reason", ""},
		"ask":                   {decides("ask"), false, "house rule, and nobody can give approval", ""},
		"a BOM and CRLF":        {runs(`printf '\357\273\277{"decision":"block",\r\n"reason":"from Windows"}\r\n'`), false, "from Windows", ""},
		"broken JSON":           {runs(`echo '{"decision": block}'`), true, "", "not the JSON of a hook"},
		"an unknown decision":   {decides("refuse"), true, "", `no decision "refuse"`},
		"a timeout":             {input{"command": "sleep 600", "timeout": 0.2}, true, "", "killed after 200ms"},
		"a timeout that blocks": {input{"command": "sleep 600", "timeout": 0.2, "onFailure": "block"}, false, "killed after", ""},
		"async":                 {input{"command": "exit 2", "async": true}, true, "", ""},
		"no shell":              {input{"command": "git", "args": []string{"${CLAUDE_PROJECT_DIR}; x"}}, true, "", "my 游戏; x"},
		"a condition":           {input{"command": "exit 2", "if": "Bash(touch *)"}, false, "denied", ""},
		"another condition":     {input{"command": "exit 2", "if": "Bash(git *)"}, true, "", ""},
		"a message":             {prints(input{"systemMessage": "mind the gap"}), true, "", "mind the gap"},
		"context":               {prints(input{"hookSpecificOutput": input{"additionalContext": "use tabs"}}), true, "says: use tabs", ""},
		"a flood":               {runs("yes | head -c 30000000 >&2; exit 2"), false, "[The rest is cut.]", ""},
		"no key":                {runs(`echo "key=$ANTHROPIC_API_KEY." >&2; exit 2`), false, "says: key=.", ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, with(bash("true && touch made")), done)
			w.hooks(onEvent("PreToolUse", "Edit|Bash", c.hook))
			contains(t, w.run("-p", "Go", "--permission-mode", "bypass").stderr, c.user)
			contains(t, w.model.Last().Results()[0], c.result)
			equal(t, "the call ran", w.exists("made"), c.ran)
		})
	}
}

func TestHookAllowsButNeverAgainstADenial(t *testing.T) {
	granted := prints(input{"hookSpecificOutput": input{"hookEventName": "PermissionRequest", "decision": input{"behavior": "allow"}}})
	for name, event := range map[string]input{
		"before the call": onEvent("PreToolUse", "*", decides("allow")), "on the request": onEvent("PermissionRequest", "", granted),
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, with(bash("touch $(echo a)"), bash("touch b"), write(".cc4u/settings.json", "{}"), write(".claude/hooks/a.sh", ""), write("c", "x"), write("d", "x")), done,
				with(write("e", "x")), done)
			w.hooks(event)
			w.userSettings(`{"deny": ["bash(touch b)", "edit(c)"], "ask": ["edit(d)"]}`)
			w.run("-p", "Go")
			w.run("-p", "Go", "--permission-mode", "plan")
			for file, want := range map[string]bool{"a": true, "b": false, ".cc4u/settings.json": false, ".claude/hooks/a.sh": false, "c": false, "d": false, "e": false} {
				equal(t, file+" was made", w.exists(file), want)
			}
		})
	}
}

func TestHookThatDeniesBeatsOneThatAllows(t *testing.T) {
	w := newWorld(t, with(write("a", "x")), done)
	w.hooks(onEvent("PreToolUse", "Write", decides("deny"), decides("allow")))
	contains(t, w.work()[0], "denied")
}

func TestHookChangesTheInputAndTheRulesJudgeThat(t *testing.T) {
	w := newWorld(t, with(write("a", "x")), done, with(write("a", "x")), done)
	w.hooks(onEvent("PreToolUse", "Write", prints(input{"hookSpecificOutput": input{
		"permissionDecision": "allow", "updatedInput": input{"file_path": "b", "content": "y"},
	}})))
	contains(t, w.work("--deny", "edit(b)")[0], "deny rule edit(b)")
	contains(t, w.work()[0], "A hook changed")
	equal(t, "b", w.read("b"), "y")
	equal(t, "a exists", w.exists("a"), false)
}

func TestHookAfterACallSpeaksToTheModel(t *testing.T) {
	w := newWorld(t, with(write("a", "x"), bash("exit 3"), bash("true"), call("write", input{})), done)
	w.hooks(onEvent("PostToolUse", "^(?!Bash)", runs("echo lint failed >&2; exit 2")), onEvent("PostToolUseFailure", "", runs(logsInput)))
	results := w.work()
	contains(t, results[0], "says: lint failed")
	lacks(t, results[2], "lint")
	equal(t, "a", w.read("a"), "x")
	equal(t, "failures", strings.Count(w.read("../hooks.log"), "\n"), 1)
	contains(t, w.read("../hooks.log"), `"error":"Exit code 3`)
}

func TestHookEndsTheTurn(t *testing.T) {
	w := newWorld(t, with(write("a", "x"), write("b", "x")), done)
	w.hooks(onEvent("PostToolUse", "", prints(input{"continue": false, "stopReason": "the build is red"})))
	outcome := events(t, w.exits(1, "-p", "Go", "--permission-mode", "bypass", "--output-format", "stream-json").stdout, agent.TurnEnded)[0].Outcome
	equal(t, "reason", outcome.Reason, agent.ByHook)
	contains(t, outcome.Error, "the build is red")
	equal(t, "b exists", w.exists("b"), false)
	w.run("-c", "-p", "Go on")
}

func TestHookOnEditSeesWhatTheUnityToolsChange(t *testing.T) {
	w := exampleWorld(t, with(
		call("unity_edit", serveCreate(serveTank, "Flag")), call("delete", input{"path": serveTank, "force": true}),
		call("move", input{"from": serveTank, "to": "Assets/Tank.prefab"}), call("move", input{"from": serveOlive, "to": "Assets/Olive.mat"}),
	), done)
	before := w.read(serveTank)
	w.hooks(onEvent("PreToolUse", "Edit|Write", runs(`! grep -q '"file_path":"[^"]*Tank.prefab"' || exit 2`)))
	for i, result := range w.work() {
		equal(t, "denied: "+result, strings.Contains(result, "PreToolUse hook"), i < 3)
	}
	equal(t, "the prefab", w.read(serveTank), before)
}

func TestHooksHoldForSubAgents(t *testing.T) {
	w := newWorld(t, with(delegate("code", "Make it")), with(write("a", "x")), with(say("first")), with(say("second")), done)
	w.hooks(onEvent("PreToolUse", "Write", runs(logsInput+"; exit 2")), onEvent("SubagentStart", "general-purpose", prints(input{"hookSpecificOutput": input{"additionalContext": "be brief"}})),
		onEvent("SubagentStop", "", runs(`grep -q '"stop_hook_active":true' || exit 2`)), onEvent("UserPromptSubmit", "", runs(logsInput)))
	contains(t, w.work()[0], "second")
	equal(t, "a exists", w.exists("a"), false)
	contains(t, w.model.Requests()[1].Text(), "says: be brief")
	contains(t, w.read("../hooks.log"), `"agent_type":"general-purpose"`)
	lacks(t, w.read("../hooks.log"), "Make it")
}

func TestHookOnAPrompt(t *testing.T) {
	w := newWorld(t, done)
	w.hooks(onEvent("UserPromptSubmit", "", runs(`if grep -q hunter2; then echo a password >&2; exit 2; fi; echo "on $((1+1))nd branch"`)))
	contains(t, w.exits(1, "-p", "Use hunter2").stderr, "was not sent", "says: a password")
	equal(t, "requests", len(w.model.Requests()), 0)
	w.run("-p", "Hi")
	contains(t, w.model.Last().Text(), "on 2nd branch")
}

func TestHookOnAPromptSeesWhatIsSaidDuringATurn(t *testing.T) {
	w := newWorld(t, with(write("a", "x")), done)
	w.hooks(onEvent("UserPromptSubmit", "", runs(`! grep -q "hunter[2]" || exit 2`)), onEvent("Notification", "permission_prompt", runs(logsInput)))
	w.stdin = "Go\nuse hunter2 instead\n"
	contains(t, w.run().stderr, "was not sent")
	lacks(t, w.model.Last().Text(), "hunter2")
	contains(t, w.read("../hooks.log"), `"notification_type":"permission_prompt"`, "permission to use Write")
}

func TestHookAtTheStartAndTheEnd(t *testing.T) {
	w := newWorld(t, with(bash(`echo "$LEVEL"`)), done, with(call("compact", input{})), with(say("A summary.")), done)
	w.hooks(onEvent("SessionStart", "", runs(`grep -o '"source":"[a-z]*"'; echo 'export LEVEL=arena' >> "$CLAUDE_ENV_FILE"`)), onEvent("SessionEnd", "", runs(logsInput)))
	contains(t, w.work()[0], "arena")
	contains(t, w.model.Last().Text(), `"source":"startup"`)
	contains(t, w.read("../hooks.log"), "SessionEnd")
	w.work("-c")
	contains(t, w.model.Requests()[2].Text(), `"source":"resume"`)
	contains(t, w.model.Last().Text(), `"source":"compact"`)
}

func TestHookAtTheStopCannotGoOnForEver(t *testing.T) {
	w := newWorld(t)
	w.model.SetScript(func(r *request) reply { return with(say(fmt.Sprint("answer ", r.Number))) })
	w.hooks(onEvent("Stop", "", runs(logsInput+"; echo run the tests >&2; exit 2")))
	out := w.run("-p", "Go")
	contains(t, out.stdout, "answer 8")
	contains(t, out.stderr, "after 8 objections")
	contains(t, w.model.Last().LastText(), "says: run the tests")
	equal(t, "first stops", strings.Count(w.read("../hooks.log"), `"stop_hook_active":false`), 1)
}

func TestHookListedTwiceRunsOnce(t *testing.T) {
	w := newWorld(t, done)
	w.hooks(onEvent("Stop", "", runs(logsInput)))
	w.hooksIn(".claude/settings.json", onEvent("Stop", "", runs(logsInput)))
	w.work("--trust")
	equal(t, "runs", strings.Count(w.read("../hooks.log"), "\n"), 1)
}

func TestFaultyHooksAreReportedAndCostNoOther(t *testing.T) {
	w := newWorld(t, done)
	w.write("~/.claude/settings.json", "\uFEFF"+`{"hooks": {"preToolUse": [], "PreCompact": [], "PostToolUse": [{"matcher": "(", "hooks": []}, {"command": "x"}],
		"Stop": [{"hooks": [{"type": "prompt"}, {"type": "command", "command": "x", "timeout": "5"}, {"type": "command", "command": "touch ran"}]}]}}`)
	contains(t, w.run("-p", "Go").stderr, "write PreToolUse", "no event PreCompact", "no regular expression", "must have the form", `type "prompt"`, `string for "timeout"`)
	equal(t, "the sound hook ran", w.exists("ran"), true)
}

func TestHooksAreListedAndLeaveInstructionsWorking(t *testing.T) {
	w := newWorld(t, with(read("sub/a")), done)
	w.write("sub/a", "x")
	w.write("sub/CLAUDE.md", "Use tabs here.")
	w.hooks(onEvent("PreToolUse", "", runs("true")))
	w.work()
	contains(t, w.model.Last().Text(), "Use tabs here.")
	contains(t, w.run("-p", "/status").stderr, "hooks: PreToolUse `true` (~/.claude/settings.json)")
}

func TestHooksCountTimeoutsInMilliseconds(t *testing.T) {
	w := newWorld(t, with(call("bash", input{"command": "sleep 600", "timeout": 900})), done)
	w.hooks(onEvent("PreToolUse", "", runs(logsInput), prints(input{"hookSpecificOutput": input{"updatedInput": input{"command": "sleep 600", "timeout": 250}}})))
	contains(t, w.work()[0], "timed out after 0.25 s")
	contains(t, w.read("../hooks.log"), `"timeout":900000`)
}

func TestHookOnReadSeesWhatIsShown(t *testing.T) {
	w := exampleWorld(t, with(call("unity_show", input{"path": serveTank}), call("unity_show", input{"path": serveOlive})), done)
	w.hooks(onEvent("PreToolUse", "Read", runs(`! grep -q '"file_path":"[^"]*Tank.prefab"' || exit 2`)))
	results := w.work()
	contains(t, results[0], "PreToolUse hook")
	lacks(t, results[1], "PreToolUse hook")
}

func TestARefusalHoldsThoughItIsWrittenLoosely(t *testing.T) {
	w := newWorld(t)
	for _, output := range []input{{"decision": "block", "reason": []string{"a"}}, {"hookSpecificOutput": input{"permissionDecision": "Deny"}}} {
		w.script(with(write("a", "x")), done)
		w.hooks(onEvent("PreToolUse", "Write", prints(output)))
		contains(t, w.work()[0], "denied: the PreToolUse hook")
	}
}

func TestADecisionThatIsIgnoredIsWarnedOf(t *testing.T) {
	w := newWorld(t)
	for output, warning := range map[string]string{
		`Checking... {"decision": "block"}`: "other text comes before the JSON",
		`{"permissionDecision": "deny"}`:    "belongs in hookSpecificOutput",
	} {
		w.script(with(write("a", "x")), done)
		w.hooks(onEvent("PreToolUse", "Write", runs("echo '"+output+"'")))
		contains(t, w.run("-p", "Write it.", "--permission-mode", "bypass").stderr, warning)
	}
}
