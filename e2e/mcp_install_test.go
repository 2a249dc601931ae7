package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestInstallKeepsTheUsersFilesAndCanRunTwice(t *testing.T) {
	w := exampleWorld(t, done)
	before := map[string]string{
		".mcp.json": "{\n\t\"mcpServers\": {}\n}\n",
		".claude/settings.json": "\uFEFF{\r\n    \"model\": \"坦克\",\r\n    \"hooks\": {\r\n        \"PreToolUse\": [],\r\n" +
			"        \"Stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"true && true\"}]}]\r\n    }\r\n}",
		".claude/skills/unity-prefabs/SKILL.md": "---\nname: unity-prefabs\ndescription: ours\n---\nOur way.\n",
		".codex/config.toml":                    "# ours\r\n[mcp_servers.docs]\r\nurl = 'https://example.com'",
	}
	for name, text := range before {
		w.write(name, text)
	}
	contains(t, w.run("mcp", "install", "claude").stdout, ".mcp.json: added the MCP server", ".claude/settings.json: added the guard",
		"unity-building/SKILL.md: wrote", "unity-prefabs/SKILL.md: kept your own")
	contains(t, w.run("mcp", "install", "Codex").stdout, ".codex/config.toml: added", ".codex/hooks.json: added", ".agents/skills/unity-prefabs/SKILL.md: wrote")
	after := map[string]string{}
	for name, text := range before {
		after[name] = w.read(name)
		rest := after[name]
		for _, c := range text {
			var found bool
			if _, rest, found = strings.Cut(rest, string(c)); !found {
				t.Fatalf("%s lost some of its text:\n%s", name, after[name])
			}
		}
	}
	settings := after[".claude/settings.json"]
	equal(t, "bare line feeds", strings.Count(settings, "\n"), strings.Count(settings, "\r\n"))
	stops := decode[struct {
		Hooks struct{ Stop, PreToolUse []input }
	}](t, strings.TrimPrefix(settings, "\uFEFF")).Hooks
	equal(t, "hooks", fmt.Sprint(len(stops.Stop), len(stops.PreToolUse)), "2 1")
	contains(t, after[".codex/config.toml"], "'\r\n\r\n[mcp_servers.cc4u]\r\ncommand = \"cc4u\"\r\n")

	for _, agent := range []string{"claude", "codex"} {
		lacks(t, w.run("mcp", "install", agent).stdout, "added", "wrote", "updated")
	}
	for name, text := range after {
		equal(t, name, w.read(name), text)
	}
	lacks(t, w.run("-p", "Hi", "--trust").stderr, "warning")
	lacks(t, toolNames(w.model.Last()), "mcp")
}

func TestInstallUpdatesOnlyItsOwnCopyOfASkill(t *testing.T) {
	const path = ".claude/skills/unity-prefabs/SKILL.md"
	w := exampleWorld(t)
	w.run("mcp", "install", "claude")
	current := w.read(path)
	sum := sha256.Sum256([]byte("Older.\n"))
	w.write(path, fmt.Sprintf("Older.\r\n\r\n<!-- From cc4u mcp install, which updates it unless it is edited: %x -->\r\n", sum[:8]))
	contains(t, w.run("mcp", "install", "claude").stdout, path+": updated")
	equal(t, "the skill", w.read(path), current)
	w.write(path, current+"And ours.\n")
	contains(t, w.run("mcp", "install", "claude").stdout, path+": kept")
}

func TestInstallLeavesAFileThatItCannotChange(t *testing.T) {
	for _, c := range []struct{ agent, file, text, cause string }{
		{"claude", ".claude/settings.json", `{"hooks": {"Stop": [}}`, "settings.json:1"},
		{"claude", ".claude/settings.json", `{"hooks": {"Stop": {}}}`, "Stop must be a list"},
		{"claude", ".mcp.json", `[]`, "must be a JSON object"},
		{"codex", ".codex/config.toml", "model = ", "no valid TOML"},
		{"codex", ".codex/config.toml", "mcp_servers = {}\n", "by hand"},
	} {
		t.Run(c.cause, func(t *testing.T) {
			w := exampleWorld(t)
			w.write(c.file, c.text)
			out := w.exits(1, "mcp", "install", c.agent)
			contains(t, out.stderr, c.cause)
			lacks(t, out.stdout, "is set up")
			equal(t, c.file, w.read(c.file), c.text)
		})
	}
}

func TestInstallNeedsAUnityProjectAndAKnownAgent(t *testing.T) {
	w := newWorld(t)
	contains(t, w.exits(2, "mcp", "install", "cursor").stderr, "use claude or codex")
	contains(t, w.exits(1, "mcp", "install", "claude").stderr, "Unity project")
	equal(t, ".mcp.json exists", w.exists(".mcp.json"), false)
}

func TestServeGuardsAnotherAgentsOwnTools(t *testing.T) {
	w := exampleWorld(t)
	c := serveStart(w)
	on := func(event, id string) string { return c.ok("unity_guard", input{"event": event, "call": id}) }
	_, listed, _ := c.tools()
	lacks(t, listed, "unity_guard")

	on("UserPromptSubmit", "")
	on("PreToolUse", "1")
	must(t, os.Rename(w.path(guardOlive), w.path("Assets/Olive.mat")))
	contains(t, on("PostToolUse", "1"), `"hookEventName":"PostToolUse"`, "moved "+guardOlive+".meta")

	must(t, os.Remove(w.path("Assets/Olive.mat"))) // the user's doing
	on("PreToolUse", "2")
	guardReplace(w, guardTank, "float speed", "float pace")
	on("PreToolUse", "3")
	report := on("PostToolUseFailure", "2")
	contains(t, report, "Tank.speed")
	lacks(t, report, "Olive")
	equal(t, "the other call's report", on("PostToolUse", "3"), "{}")

	c.ok("unity_edit", serveCreate(serveTank, "Flag"))
	contains(t, on("Stop", ""), `"decision":"block"`, "Tank.speed")
	second := on("Stop", "")
	contains(t, second, "systemMessage", "Tank.speed")
	lacks(t, second, "block")
	equal(t, "the next turn's stop", on("Stop", ""), "{}")
}

func TestServeOutlivesEveryBadLine(t *testing.T) {
	w := exampleWorld(t)
	const ping = `{"jsonrpc":"2.0","id":%s,"method":"ping"}`
	bad := []string{
		"[]", "[1]", "[[]]", "[{}]", "[null]", "[", "null", "5", `"x"`, "{}", fmt.Sprintf(ping, "{}"), fmt.Sprintf(ping, "true"),
		`{"JSONRPC":"2.0","ID":1,"METHOD":"ping"}`, `{"jsonrpc":"2.0","id":null}`, `{"jsonrpc":"2.0","id":1,"error":5}`, `{"jsonrpc":"2.0","id":1,"method":5}`,
	}
	w.stdin = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}` + "\n" + strings.Join(bad, "\n") + "\n" +
		"[" + fmt.Sprintf(ping, "7") + `,{"jsonrpc":"2.0","method":"notifications/initialized"}]` + "\n" + fmt.Sprintf(ping, "8") + "\n"
	out := w.run("mcp", "serve").stdout
	equal(t, "errors in "+out, strings.Count(out, `"error":{"code":-32`), len(bad))
	contains(t, out, `[{"jsonrpc":"2.0","id":7,"result":{}}]`, `"id":8,"result"`)
}
