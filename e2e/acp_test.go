package e2e

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"cc4u/internal/llm/llmtest"
)

func TestACPStreamsAsksAndLoads(t *testing.T) {
	todos := call("todo", input{"items": []input{{"content": "Greet", "status": "in_progress", "activeForm": "Greeting"}}})
	w := newWorld(t, with(think("Hmm."), say("Looking."), todos, edit("a.txt", "two", "二")), with(edit("a.txt", "one", "一")), done, done)
	w.write("a.txt", "one\ntwo\nthree")
	c := w.ide().newSession()
	id := c.prompt("Translate it")
	question := c.question()
	contains(t, question.raw, `"oldText":"one\ntwo\nthree"`, `"newText":"one\n二\nthree"`, "edit(./a.txt)")
	equal(t, "the file before the answer", w.read("a.txt"), "one\ntwo\nthree")
	c.choose(question, "always")
	contains(t, c.response(id).raw, "end_turn")
	equal(t, "the file", w.read("a.txt"), "一\n二\nthree")
	contains(t, c.log(), `"sessionUpdate":"plan"`, `"content":"Greet"`, `"sessionUpdate":"usage_update"`, `"newText":"一\n二\nthree"`)
	lacks(t, c.log(), "_cc4u/")
	live := c.transcript()
	contains(t, live, "agent_thought: Hmm.\nagent_message: Looking.\ntodo", "edit a.txt: completed\nedit a.txt: completed\nagent_message: done")
	must(t, c.out.Close())

	later := w.ide()
	contains(t, later.result("session/list", nil), c.session, `"title":"Translate it"`)
	later.session = c.session
	later.result("session/load", nil)
	equal(t, "the loaded transcript", later.transcript(), "user_message: Translate it\n"+live)
	later.result("session/prompt", acpText("Thanks"))
	contains(t, w.model.Last().Text(), "Translate it", "Thanks")
	later.result("session/prompt", acpText("/rewind 1 --conversation"))
	contains(t, later.log(), `"entries":[]`)
}

func TestACPRejectsCancelsAndChangesMode(t *testing.T) {
	w := newWorld(t, with(write("a", "x")), with(write("b", "x")), with(write("c", "x")), done)
	c := w.ide().newSession()
	id := c.prompt("Go")
	question := c.question()
	lacks(t, question.raw, "oldText")
	c.choose(question, "reject")
	c.question()
	c.cancel()
	contains(t, c.response(id).raw, "cancelled")
	contains(t, w.model.Last().Results()[0], "denied by the user")

	contains(t, c.call("session/set_mode", input{"modeId": "reckless"}).Error.Message, "no permission mode")
	c.result("session/set_mode", input{"modeId": "accept-edits"})
	c.result("session/prompt", acpText("Again"))
	equal(t, "the files", [3]bool{w.exists("a"), w.exists("b"), w.exists("c")}, [3]bool{false, false, true})
	equal(t, "the transcript", c.transcript(), "write a: failed\nwrite b: failed\nwrite c: completed\nagent_message: done")
}

func TestACPStartsInTheModeOfTheFlag(t *testing.T) {
	w := newWorld(t, with(write("a", "x")), done)
	c := w.ide("--permission-mode", "accept-edits").newSession()
	contains(t, c.log(), `"currentModeId":"accept-edits"`)
	c.result("session/prompt", acpText("Go"))
	equal(t, "the file, written without a question", w.read("a"), "x")
}

func TestACPAttachmentsReachTheModel(t *testing.T) {
	w := newWorld(t, done)
	path := filepath.ToSlash(w.path("a b.cs"))
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
	w.ide().newSession().result("session/prompt", input{"prompt": []input{
		{"type": "text", "text": "Fix"},
		{"type": "resource_link", "name": "a b.cs", "uri": uri.String()},
		{"type": "resource", "resource": input{"uri": "unity:console", "text": "NullReference ``` here"}},
	}})
	contains(t, w.model.Last().LastText(), "Fix @"+path+"\n", "unity:console\n``````\nNullReference ``` here\n``````")
}

func TestACPErrorsNameTheirCause(t *testing.T) {
	w := newWorld(t, llmtest.Fail(400, "invalid_request_error", "no credit left"), done)
	c := w.ide().newSession()
	for want, response := range map[string]rpc{
		"no credit left":    c.call("session/prompt", acpText("Go")),
		"is empty":          c.call("session/prompt", acpText(" ")),
		"over 2 MB":         c.call("session/prompt", acpText(strings.Repeat("x", 3<<20))),
		"over 8 MB":         c.call("session/prompt", acpText(strings.Repeat("x", 11<<20))),
		"belongs to":        c.call("session/load", input{"cwd": w.home}),
		"save this as a":    c.call("session/prompt", input{"prompt": []input{{"type": "audio", "data": "", "mimeType": "audio/wav"}}}),
		"absolute path":     c.call("session/new", input{"cwd": "."}),
		"no session":        c.call("session/load", input{"sessionId": c.session[:5]}),
		"load it first":     c.call("session/set_mode", input{"sessionId": "other", "modeId": "ask"}),
		"from 1 to 200 cha": c.call("session/set_title", input{"title": " "}),
	} {
		contains(t, response.Error.Message, want)
	}
	c.result("session/prompt", acpText("Go on"))

	w.env["ANTHROPIC_API_KEY"] = ""
	keyless := w.ide().call("session/new", nil).Error
	equal(t, "code", keyless.Code, -32000)
	contains(t, keyless.Message, "cc4u login")
	w.exits(2, "acp", "--editor-pid", "1")
}

func TestACPAnswersAPipedScript(t *testing.T) {
	w := newWorld(t)
	w.stdin = "\uFEFF" + `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":1}}` + "\r\nhello\n" +
		fmt.Sprintf(`{"jsonrpc":"2.0","id":2,"method":"session/new","params":{"cwd":%q,"mcpServers":[]}}`, w.dir)
	out := w.run("acp")
	contains(t, out.stdout, `"id":1,"result"`, `"id":null,"error":{"code":-32700`, `"id":2,"result"`)
	equal(t, "stderr", out.stderr, "")
}

func TestACPAnswersItsPromptsWhenTheInputEnds(t *testing.T) {
	c := newWorld(t, with(write("a", "x"))).ide().newSession()
	id := c.prompt("Go")
	c.question()
	must(t, c.out.(exiting).WriteCloser.Close())
	contains(t, c.response(id).raw, "cancelled")
	must(t, c.out.Close())
}

func TestACPTakesACancelledApprovalForAStop(t *testing.T) {
	c := newWorld(t, with(write("a", "x")), done).ide().newSession()
	for _, text := range []string{"Go", "/trust"} {
		c.seen = nil
		id := c.prompt(text)
		c.write(input{"id": c.question().ID, "result": input{"outcome": input{"outcome": "cancelled"}}})
		contains(t, c.response(id).raw, "cancelled")
		contains(t, c.log(), `"status":"failed"`)
	}
}

func TestACPLetsASecondPromptReplaceTheFirst(t *testing.T) {
	c := newWorld(t, with(write("a", "x")), done).ide().newSession()
	first := c.prompt("Go")
	c.question()
	second := c.prompt("No, just talk")
	stops := map[int]string{}
	c.until(func(m rpc) bool {
		if m.Result != nil {
			stops[*m.ID] = string(m.Result)
		}
		return len(stops) == 2
	})
	contains(t, stops[first], "cancelled")
	contains(t, stops[second], "end_turn")
	equal(t, "the transcript", c.transcript(), "write a: failed\nagent_message: done")
}

func TestACPRenamesClosesAndDeletes(t *testing.T) {
	w := newWorld(t, done, done)
	c := w.ide().newSession()
	c.result("session/prompt", acpText("Hello"))
	c.result("session/set_title", input{"title": "坦克"})
	contains(t, w.run("sessions").stdout, "坦克")
	contains(t, w.exits(1, "-c", "-p", "Hi").stderr, "in use")
	c.result("session/close", nil)
	w.run("-c", "-p", "Hi")

	c.seen = nil
	c.result("session/resume", nil)
	equal(t, "what a resume replays", c.transcript(), "")
	c.result("session/delete", nil)
	equal(t, "the list", c.result("session/list", nil), `{"sessions":[]}`)
}

func TestACPCommands(t *testing.T) {
	w := newWorld(t, done, done, done)
	w.write(".cc4u/settings.json", `{"permissionMode": "bypass"}`)
	w.write(".cc4u/skills/deploy/SKILL.md", "---\ndescription: Ships it.\n---\n")
	c := w.ide().newSession()
	c.result("session/prompt", acpText("/deploy now"))
	contains(t, c.log(), "not trusted", `"description":"Ships it."`)
	contains(t, w.model.Last().LastText(), "The skill deploy.", "ARGUMENTS: now")
	c.result("session/prompt", acpText("/usr/bin is odd"))
	contains(t, w.model.Last().LastText(), "/usr/bin is odd")

	id := c.prompt("/trust")
	c.choose(c.question(), "allow")
	c.response(id)
	contains(t, c.result("session/new", nil), `"currentModeId":"bypass"`)
}

func TestACPShowsASubAgentsCalls(t *testing.T) {
	w := newWorld(t, with(call("agent", input{"type": "code", "description": "helper", "prompt": "Write"})), with(write("a", "x")), done, done)
	c := w.ide().newSession()
	id := c.prompt("Go")
	c.choose(c.question(), "allow")
	c.response(id)
	contains(t, c.transcript(), "helper] write a: completed")
}

func TestACPWithTheTypeScriptSDK(t *testing.T) {
	ops := []input{{"op": "set", "object": "Tank", "component": "BoxCollider", "property": "m_Size.x", "value": 7}}
	todos := call("todo", input{"items": []input{{"content": "Widen", "status": "completed", "activeForm": "Widening"}}})
	w := exampleWorld(t,
		with(think("First the prefab."), call("unity_edit", input{"path": "Assets/Prefabs/Tank.prefab", "ops": ops})),
		with(write("notes.md", "widened\n"), todos), with(say("The tank is wider.")),
		reply{Parts: []llmtest.Part{say("Let me ramble on")}, Fault: llmtest.Stall})
	equal(t, "what the client saw", runPeerScript(w, "acp_client.ts"), `asked: unity_edit Assets/Prefabs/Tank.prefab
asked: write notes.md
diff: notes.md "widened\n"
plan: Widen completed
end_turn: The tank is wider.
mode: plan
cancelled
listed: Widen the tank
loaded: Widen the tank | Ramble
`)
	contains(t, w.read("Assets/Prefabs/Tank.prefab"), "m_Size: {x: 7,")
}
