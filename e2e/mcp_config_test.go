package e2e

import (
	"strings"
	"testing"
)

func TestMCPServersOfAProjectNeedTrust(t *testing.T) {
	for _, file := range []string{".mcp.json", ".cc4u/settings.json"} {
		t.Run(file, func(t *testing.T) {
			w := newWorld(t, done)
			w.write(file, editorJSON(t, input{"mcpServers": input{"unity": editorEntry(t, "small")}}))
			contains(t, w.run("-p", "Go").stderr, file, "not trusted", "--trust")
			equal(t, "offered", mcpOffered(w.model.Last(), "mcp"), false)
			lacks(t, w.exits(1, "mcp", "list").stdout, "unity")
			contains(t, w.run("mcp", "list", "--trust").stdout, "unity: connected, 8 tools")
		})
	}
}

func TestMCPFileAsPeopleHaveIt(t *testing.T) {
	w := newWorld(t, with(viaMCP("env", "")), done)
	w.env["SELF"], w.env["OPENAI_API_KEY"] = editorEntry(t, "")["command"].(string), "other-key"
	w.write(".mcp.json", "\uFEFF"+strings.ReplaceAll(`{
  // for VS Code
  "inputs": [],
  "servers": {
    "unity": {
      "type": "stdio", "command": "${SELF}", "autoApprove": ["echo"],
      "args": ["${workspaceFolder}/a b", "http://x/*,]", "${UNSET:-a default}", "$HOME", 8090],
      "env": {"`+editorVariable+`": "small", "PORT": 8090, "NAMED": "${env:OPENAI_API_KEY}"},
    },
    "off": {"command": "no-such-program", "disabled": true},
    "unset": {"url": "http://127.0.0.1/${UNSET}"},
    "typo": {"command": "x", "args": "y"},
    "old": {"type": "sse", "url": "http://127.0.0.1/"}
  }
}`, "\n", "\r\n"))
	out := w.run("-p", "Go", "--trust", "--allow", "mcp")
	seen := w.model.Last().Results()[0]
	contains(t, seen, "PORT=8090", "NAMED=other-key", w.dir+"/a b\nhttp://x/*,]\na default\n$HOME\n8090")
	lacks(t, seen, "dummy-key", "OPENAI_API_KEY")
	contains(t, out.stderr, `.mcp.json:11: the MCP server "unset" is left out: the variable UNSET is not set`, `.mcp.json:12:`, `"args" cannot be this string`, `its type is "sse"`)
	lacks(t, out.stderr, "no-such-program")

	w.write(".mcp.json", `{"mcpServers": {"absent": {"command": "no-such-program"}}}`)
	contains(t, w.run("doctor", "--offline").stdout, `absent: the program "no-such-program" was not found`)
}

func TestMCPFileWithATypoEndsNoSession(t *testing.T) {
	for text, want := range map[string]string{
		"{\"mcpServers\": {\n\"a\": {\"command\": \"C:\\unity\"}}}": ".mcp.json:2: invalid ",
		"{\n\"mcpServer\": {}}":  `.mcp.json:2: there is no "mcpServers"`,
		"{\n\"mcpServers\": []}": ".mcp.json:2: \"mcpServers\" must be an object",
		"[]":                     "must be a JSON object",
	} {
		t.Run(want, func(t *testing.T) {
			w := newWorld(t, done)
			w.write(".mcp.json", text)
			contains(t, w.run("-p", "Go", "--trust").stderr, want)
		})
	}
}

func TestMCPAddAndRemoveKeepTheRestOfTheFile(t *testing.T) {
	w := newWorld(t)
	const before = "\uFEFF{\r\n\t// ours\r\n\t\"mcpServers\": {\r\n\t\t\"z\": {\"command\": \"z\",  \"other\": 1.0}\r\n\t},\r\n\t\"a\": \"中\"\r\n}"
	w.write(".mcp.json", before)
	contains(t, w.run("mcp", "add", "unity").stdout, "unity mcp", "terms-of-service", "--trust")
	equal(t, "file", w.read(".mcp.json"), strings.Replace(before, "1.0}",
		"1.0},\r\n\t\t\"unity\": {\r\n\t\t\t\"command\": \"unity\",\r\n\t\t\t\"args\": [\r\n\t\t\t\t\"mcp\"\r\n\t\t\t]\r\n\t\t}", 1))
	contains(t, w.exits(1, "mcp", "add", "Unity", "x").stderr, "already has")
	contains(t, w.exits(2, "mcp", "add", "nothing").stderr, "there is no preset")
	contains(t, w.exits(2, "mcp", "add", "mcp-unity").stderr, "no built server")
	w.run("mcp", "remove", "unity")
	equal(t, "file", w.read(".mcp.json"), before)
	contains(t, w.exits(1, "mcp", "remove", "unity").stderr, "there is no MCP server")

	w.write("Library/PackageCache/com.gamelovers.mcp-unity@1/Server~/build/index.js", "")
	w.run("mcp", "add", "mcp-unity")
	w.run("mcp", "remove", "z")
	contains(t, w.read(".mcp.json"), `"Library/PackageCache/com.gamelovers.mcp-unity@1/Server~/build/index.js"`, "// ours")

	w.write(".mcp.json", "{broken")
	w.exits(1, "mcp", "add", "unity")
	equal(t, "file", w.read(".mcp.json"), "{broken")
}

func TestMCPAddToTheUsersSettings(t *testing.T) {
	w := newWorld(t)
	contains(t, w.run("mcp", "list").stdout, "no MCP servers")
	editor := startHTTPEditor(w, false)
	w.env["TOKEN"] = "sesame"
	w.run("mcp", "add", "-s", "user", "web", editor.url, "-H", "Authorization: Bearer ${TOKEN}")
	w.run("mcp", "add", "-s", "user", "我的", "-e", editorVariable+"=small", "--", editorEntry(t, "")["command"].(string), "--flag")
	listed := decode[struct {
		Servers []struct {
			Name, State string
			Tools       []struct{ Name string }
		}
	}](t, w.run("mcp", "list", "--json").stdout).Servers
	equal(t, "states", listed[0].State+" "+listed[1].State, "connected connected")
	equal(t, "first tool", listed[0].Tools[0].Name, "mcp__web__capture")
	equal(t, "a project file was made", w.exists(".mcp.json"), false)

	w.env["TOKEN"] = "wrong"
	contains(t, w.exits(1, "mcp", "list").stdout, "web: failed", "refused access")
	w.run("mcp", "remove", "-s", "user", "web")
	w.run("mcp", "remove", "-s", "user", "我的")
	equal(t, "settings", w.read("~/cc4u/settings.json"), "{\n  \"mcpServers\": {}\n}\n")
}

func TestMCPAddAndRemoveLeaveCommentsWhereTheyAre(t *testing.T) {
	const a, b, off = "\n    \"a\": {\"command\": \"a\"}", "\n    \"b\": {\n      \"url\": \"http://b\"\n    }", "\n    // \"off\": {},"
	added := strings.Replace(b, `"url"`, "\"type\": \"http\",\n      \"url\"", 1)
	w := newWorld(t)
	for _, c := range []struct{ before, command, after string }{
		{a + "," + off + b, "remove a", off + b},
		{a + "," + off + b, "remove b", a + off},
		{a + ", // of a" + b + ",", "remove b", a + ", // of a"},
		{off + a, "remove a", off},
		{off + "\n\"a\": {}, \"c\": {}", "remove a", off + "\n \"c\": {}"},
		{a + " // of a", "add b http://b", a + ", // of a" + added},
		{a + ", // of a", "add b http://b", a + ", // of a" + added + ","},
	} {
		file := func(servers string) string {
			return strings.ReplaceAll("{\n  \"mcpServers\": {"+servers+"\n  }\n}", "\n", "\r\n")
		}
		w.write(".mcp.json", file(c.before))
		w.run(strings.Fields("mcp " + c.command)...)
		equal(t, c.command, w.read(".mcp.json"), file(c.after))
	}
}

func TestMCPPassesOverItsOwnServer(t *testing.T) {
	w := exampleWorld(t, done)
	w.write(".mcp.json", editorJSON(t, input{"mcpServers": input{
		"plain":   input{"command": binary, "args": []string{"mcp", "serve"}},
		"windows": input{"command": "cmd", "args": []string{"/c", `C:\bin\CC4U.exe`, "mcp", "serve", "-C", "${workspaceFolder}"}},
	}}))
	lacks(t, w.run("-p", "Go", "--trust").stderr, "MCP")
	equal(t, "offered", mcpOffered(w.model.Last(), "mcp"), false)

	elsewhere := t.TempDir() // where that project's tools are not cc4u's own
	w.run("-C", elsewhere, "mcp", "add", "game", "--", binary, "mcp", "serve", "--directory="+w.dir)
	contains(t, w.run("-C", elsewhere, "mcp", "list", "--trust").stdout, "game: connected")
}

func TestMCPFileInALegacyEncoding(t *testing.T) {
	w := newWorld(t)
	const game = "\xd3\xce\xcf\xb7" // 游戏 in GBK
	w.write(".mcp.json", `{"mcpServers": {"unity": {"command": "D:/`+game+`/server.exe"}}}`)
	contains(t, w.exits(1, "mcp", "list", "--trust").stderr, `"unity" is left out`, "save it as UTF-8")
	contains(t, w.exits(1, "mcp", "add", "工具", "x").stderr, "save it as UTF-8")
}
