package e2e

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm/llmtest"
)

func mcpOffered(r *request, name string) bool {
	return slices.ContainsFunc(r.Tools, func(t llmtest.Tool) bool { return t.Name == name })
}

func TestMCPListsDescribesAndCalls(t *testing.T) {
	w := newWorld(t, with(listMCP), with(
		call("mcp", input{"action": "schema", "tool": "echo"}), viaMCP("echo", "一"), directMCP("echo", "two"),
		call("mcp", input{"action": "call", "server": "unity", "tool": "echo", "arguments": `{"id": 9007199254740993}`}),
		directMCP("nothing", ""), call("mcp__other__echo", input{}),
	), done)
	w.useEditor(editorEntry(t, "small"))
	results := w.work()

	contains(t, results[0], "unity: connected", "Save often.", "mcp__unity__echo: Does echo\n")
	contains(t, results[1], "Does echo. More.", `"text":{"type":"string"}`)
	equal(t, "through mcp", results[2], "echo: 一")
	equal(t, "by its name", results[3], "echo: two")
	contains(t, w.read("calls"), `{"id":9007199254740993}`)
	contains(t, results[5], "Error: there is no tool")
	contains(t, results[6], "Error: no MCP server has")
	contains(t, w.model.Last().Text(), "- capture: Does capture")
	equal(t, "offered natively at first", mcpOffered(w.model.Last(), "mcp__unity__echo"), false)

	w.script(with(directMCP("echo", "three")), done)
	equal(t, "result", w.work()[0], "echo: three")
	equal(t, "offered natively once known", mcpOffered(w.model.Last(), "mcp__unity__echo"), true)
	lacks(t, w.model.Last().Text(), "- capture")
}

func TestMCPWithAServerOfOnlyTheNewestProtocol(t *testing.T) {
	w := newWorld(t, with(viaMCP("echo", "hi")), done)
	w.useEditor(editorEntry(t, "modern"))
	equal(t, "result", w.work()[0], "echo: hi")
}

func TestMCPKeepsThePromptSmall(t *testing.T) {
	w := exampleWorld(t, done)
	fixed := func() (size int) {
		last := w.model.Last()
		tools, err := json.Marshal(last.Tools)
		must(t, err)
		for _, block := range last.Blocks("text") {
			if strings.HasPrefix(block.Text, "MCP servers") {
				size += len(block.Text)
			}
		}
		return size + len(last.System[0].Text) + len(tools)
	}
	w.work()
	alone := fixed()
	lacks(t, w.model.Last().Text()+editorJSON(t, w.model.Last().Tools)+w.model.Last().System[0].Text, "mcp", "MCP server")

	w.userSettings(editorJSON(t, input{"mcpServers": input{"unity": editorEntry(t, "large"), "another": editorEntry(t, "small")}}))
	listed := decode[struct {
		Servers []struct{ Tools json.RawMessage }
	}](t, w.run("mcp", "list", "--json").stdout)
	w.script(with(directMCP("manage_game_object_149", "far")), done)
	equal(t, "result", w.work()[0], "echo: far")
	contains(t, w.model.Last().Text(), "manage_game_object_000", "more that the list action shows")
	t.Logf("%d bytes alone, %d with the servers", alone, fixed())
	if schemas := len(strings.Join(strings.Fields(string(listed.Servers[1].Tools)), "")); schemas < 90_000 || alone > 13_000 || fixed() > 18_000 {
		t.Errorf("prompt and tools take %d bytes alone, and %d with %d of schemas", alone, fixed(), schemas)
	}
}

func TestMCPResultsBecomeImagesAndPages(t *testing.T) {
	w := newWorld(t, with(viaMCP("capture", ""), viaMCP("dump", "")), done)
	w.useEditor(editorEntry(t, "small"))
	results := w.work()
	contains(t, results[0], "3136x20, shown at 1568x10", "can't be decoded", "[Resource unity://shot]", `{"camera":"Main"}`)
	content := w.model.Last().Blocks("tool_result")[0].Content
	equal(t, "blocks", len(content), 2)
	equal(t, "the second", content[1].Source.MediaType, "image/png")
	contains(t, results[1], "[Cut at line", `"last"`)
	equal(t, "names saved on lines of their own", strings.Count(w.read(regexp.MustCompile(`all of it: (.*) \]`).FindStringSubmatch(results[1])[1]), "\n\"name\""), 20_000)

	w.script(with(viaMCP("capture", "")), done)
	contains(t, w.work("--model", "blind")[0], "this model can't see images")
	equal(t, "blocks", len(w.model.Last().Blocks("tool_result")[0].Content), 1)
}

func TestMCPMendsNamesAndDisablesBadSchemas(t *testing.T) {
	w := newWorld(t, with(listMCP), with(
		directMCP("scene_open", "a"), viaMCP("either", ""), call("mcp__unity__read_resource", input{"uri": "unity://state"}),
		call("mcp", input{"action": "schema", "tool": "read_resource"}), call("mcp__unity__read_resource", input{"uri": "unity://none"}),
	), done)
	w.useEditor(editorEntry(t, "odd"))
	out := w.run("-p", "Go", "--allow", "mcp__unity")
	results := w.model.Last().Results()

	contains(t, out.stderr, "mcp__unity__either is disabled", "oneOf", `"Vector3"`, "mcp__unity__flagged is disabled")
	lacks(t, out.stderr, "ignoring the rule")
	equal(t, "names that an API takes", len(regexp.MustCompile(`(?m)^mcp__unity__[\w-]{1,52}: `).FindAllString(results[0], -1)), 12)
	equal(t, "calls", w.read("calls"), "scene.open {\"text\":\"a\"}\n")
	contains(t, results[2], "is disabled, because")
	contains(t, results[3], "idle")
	contains(t, results[4], "unity://state Whether it compiles")
	contains(t, results[5], "the server answered with error")
}

func TestMCPFollowsAChangingListWithoutChangingTheTools(t *testing.T) {
	w := newWorld(t)
	w.model.SetScript(func(r *request) reply {
		switch results := r.Results(); {
		case len(results) == 0:
			return with(viaMCP("grow", ""))
		case slices.Contains(results, "echo: new"):
			return done
		case strings.Contains(r.Text(), "- grown: Does grown"):
			return with(directMCP("grown", "new"))
		}
		return with(viaMCP("echo", strconv.Itoa(r.Number))) // until the server's notice has arrived
	})
	w.useEditor(editorEntry(t, "small"))
	w.work("--max-turns", "1000")
	equal(t, "tools", editorJSON(t, w.model.Last().Tools), editorJSON(t, w.model.Requests()[0].Tools))
}

func TestMCPPermissions(t *testing.T) {
	for flags, want := range map[string]string{
		"":                               "--allow 'mcp__unity__echo'",
		"--permission-mode accept-edits": "nobody can give approval",
		"--allow mcp__unity":             "echo: hi",
		"--allow MCP__Unity__Echo":       "echo: hi",
		"--allow mcp__unity__e*":         "echo: hi",
		"--allow mcp":                    "echo: hi",
		"--allow mcp__uni":               "denied",
		"--allow mcp__unity__ech":        "denied",
		"--allow bash":                   "denied",
		"--allow mcp --deny mcp__unity":  "deny rule mcp__unity ",
		"--allow mcp__unity --deny mcp":  "deny rule mcp ",
		"--permission-mode bypass --deny mcp__unity__echo": "deny rule",
		"--permission-mode plan --allow mcp__unity":        "plan mode allows only reading",
	} {
		t.Run(flags, func(t *testing.T) {
			w := newWorld(t, with(viaMCP("echo", "hi"), directMCP("echo", "hi")), done)
			w.useEditor(editorEntry(t, "small"))
			w.run(append([]string{"-p", "Go"}, strings.Fields(flags)...)...)
			results := w.model.Last().Results()
			equal(t, "by its name", results[1], results[0])
			equal(t, results[0], regexp.MustCompile(want).MatchString(results[0]), true)
			equal(t, "it ran", w.exists("calls"), want == "echo: hi")
		})
	}
}

func TestMCPDenyRulesHoldHoweverTheNameIsSpelled(t *testing.T) {
	w := newWorld(t, with(viaMCP("CLOSE_SCENE", ""), viaMCP("cloſe_scene", ""), directMCP("cloſe_scene", "")), done)
	w.useEditor(editorEntry(t, "sloppy"))
	contains(t, w.work("--deny", "mcp__unity__close_scene")[0], "deny rule")
	lacks(t, w.read("calls"), "tools/call")
}

func TestMCPAsksWithTheArguments(t *testing.T) {
	w := newWorld(t, with(viaMCP("echo", "yes"), directMCP("echo", "no")), done)
	w.useEditor(editorEntry(t, "small"))
	w.stdin = "y\nn\n"
	contains(t, w.run("Go", "--deny", "mcp__unity__echo(x)").stderr, `mcp__unity__echo {"text":"no"}`, "take no pattern")
	equal(t, "calls", w.read("calls"), "echo {\"text\":\"yes\"}\n")
}

func TestMCPAsksInChineseThatTheModelEscaped(t *testing.T) {
	w := newWorld(t, with(think("Echo."), call("mcp__unity__echo", `{"text":"\u5766\u514b \ud83d\ude80 \\u4e00 \u0022 \u202e \ud83d"}`)), done)
	w.useEditor(editorEntry(t, "small"))
	w.stdin = "n\n"
	contains(t, w.run("Go").stderr, `{"text":"坦克 🚀 \\u4e00 \u0022 \u202e \ud83d"}`)
}

func TestMCPInSubAgents(t *testing.T) {
	for kind, want := range map[string][2]string{
		"explore": {"there is no tool", "there is no tool"},
		"code":    {"echo: hi", "Image"},
		"echoer":  {"echo: hi", "not among this agent's tools"},
	} {
		t.Run(kind, func(t *testing.T) {
			w := newWorld(t, with(call("agent", input{"type": kind, "description": "Try", "prompt": "Try."})), with(viaMCP("echo", "hi"), directMCP("capture", "")), done, done)
			w.write(".cc4u/agents/echoer.md", "---\ndescription: Echoes\ntools: Read, mcp__unity__echo\n---\n")
			w.useEditor(editorEntry(t, "small"))
			w.work()
			results := w.model.Requests()[2].Results()
			contains(t, results[0], want[0])
			contains(t, results[1], want[1])
		})
	}
}

func TestMCPCallsGoThroughTheGuard(t *testing.T) {
	w := exampleWorld(t, with(viaMCP("delete", guardOlive)), done, done)
	w.useEditor(editorEntry(t, "small"))
	contains(t, w.work()[0], guardBroke)
}

func TestMCPInASessionThatBeganWithout(t *testing.T) {
	w := newWorld(t, done)
	w.work()
	w.useEditor(editorEntry(t, "small"))
	w.script(with(viaMCP("echo", "late")), done)
	contains(t, w.run("-c", "-p", "Go", "--allow", "mcp").stderr, "this session began with no MCP servers")
	equal(t, "result", w.model.Last().Results()[0], "echo: late")
	equal(t, "the list of tools changed", mcpOffered(w.model.Last(), "mcp"), false)

	w.userSettings("")
	w.script(done)
	w.work("-c")
	contains(t, w.model.Last().Text(), "note on MCP servers no longer holds")
}

func TestMCPServersThatAreSlowOrDeadCostNothing(t *testing.T) {
	w := newWorld(t, with(directMCP("echo", ""), call("mcp__absent__x", input{}), call("mcp__locked__x", input{})), done)
	locked := startHTTPEditor(w, false)
	w.userSettings(editorJSON(t, input{"mcpServers": input{
		"mute": editorEntry(t, "mute"), "unity": editorEntry(t, "broken"), "absent": input{"command": "no-such-program"}, "locked": input{"url": locked.url + "?key=${ANTHROPIC_API_KEY}"},
	}}))
	out := w.run("-p", "Go", "--allow", "mcp")
	results := w.model.Last().Results()
	contains(t, out.stderr, `"unity" is not available: it ended with exit code 3`, "no Editor was found", `"no-such-program" was not found`)
	contains(t, results[0], "the call was not sent", "no Editor was found")
	equal(t, "the log is bounded", len(results[0]) < 1000, true)
	contains(t, results[2], "tell the user: it refused access")
	lacks(t, out.stderr+results[2], "dummy-key")
}

func TestMCPRestartsAServerAndRepeatsNoCall(t *testing.T) {
	w := newWorld(t, with(viaMCP("reload", ""), viaMCP("echo", "back"), viaMCP("reload", "reloading"), viaMCP("echo", "never")), done)
	w.useEditor(editorEntry(t, "small"), "mcpWait", 2)
	results := w.work()
	contains(t, results[0], "the outcome is unknown", "was not repeated")
	equal(t, "after the restart", results[1], "echo: back")
	contains(t, results[3], "the call was not sent", "exit code 4")
	equal(t, "calls", strings.Count(w.read("calls"), "\n"), 3)
	if starts := strings.Count(w.read("starts"), "\n"); starts < 2 || starts > 8 {
		t.Errorf("%d starts were tried", starts)
	}
}

func TestMCPWaitsOutAReloadOverHTTP(t *testing.T) {
	for name, stateless := range map[string]bool{"with sessions": false, "stateless": true} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, with(viaMCP("echo", "before"), viaMCP("reload", "")), with(viaMCP("echo", "after")), done)
			editor := startHTTPEditor(w, stateless)
			w.useEditor(editor.entry())
			p := w.start("-p", "Go", "--allow", "mcp")
			for range 3 {
				p.await(agent.ToolStarted)
			}
			<-editor.refused
			<-editor.refused
			editor.start()
			equal(t, "status", p.wait(), 0)
			results := w.model.Last().Results()
			contains(t, results[1], "the outcome is unknown")
			equal(t, "result", results[2], "echo: after")
			equal(t, "calls", w.read("calls"), "echo {\"text\":\"before\"}\nreload {\"text\":\"\"}\necho {\"text\":\"after\"}\n")
		})
	}
}

func TestMCPNoticesARestartBetweenCalls(t *testing.T) {
	w := newWorld(t)
	editor := startHTTPEditor(w, false)
	steps := llmtest.Steps(with(viaMCP("echo", "one")), with(viaMCP("echo", "two")), done)
	w.model.SetScript(func(r *request) reply {
		if len(r.Results()) == 1 {
			editor.start()
		}
		return steps(r)
	})
	w.useEditor(editor.entry())
	equal(t, "result", w.work()[1], "echo: two")
	equal(t, "calls", strings.Count(w.read("calls"), "\n"), 2)
}

func TestMCPTimeoutLeavesTheServerUsable(t *testing.T) {
	w := newWorld(t, with(viaMCP("hang", ""), viaMCP("echo", "still")), done)
	w.useEditor(editorEntry(t, "small"), "mcpTimeout", 1)
	results := w.work()
	contains(t, results[0], "the outcome is unknown: no answer came in 1s")
	equal(t, "result", results[1], "echo: still")
	contains(t, w.read("calls"), "cancelled")
}
