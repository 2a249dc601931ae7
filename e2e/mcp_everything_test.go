package e2e

import (
	"bufio"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// everythingOnLoopback makes the server, which has no setting for it, listen on a free port of loopback and print its URL.
const everythingOnLoopback = `import http from "node:http";
const listen = http.Server.prototype.listen;
http.Server.prototype.listen = function () {
  return listen.call(this, 0, "127.0.0.1", () => console.log("http://127.0.0.1:" + this.address().port + "/mcp"));
};`

func TestMCPWithTheReferenceServer(t *testing.T) {
	modules := os.Getenv("CC4U_NODE_MODULES")
	if modules == "" {
		t.Skip("CC4U_NODE_MODULES names no node_modules folder")
	}
	script := filepath.Join(modules, "@modelcontextprotocol", "server-everything", "dist", "index.js")
	for _, transport := range []string{"stdio", "streamableHttp"} {
		t.Run(transport, func(t *testing.T) {
			w := newWorld(t, with(
				listMCP, call("mcp__unity__get-sum", input{"a": 2, "b": 40}), call("mcp__unity__get-tiny-image", input{}),
				call("mcp__unity__get-structured-content", input{"location": "Chicago"}),
				call("mcp__unity__read_resource", input{"uri": "demo://resource/dynamic/text/7"}), call("mcp__unity__get-sum", input{"a": "x"}),
			), done)
			entry := input{"command": "node", "args": []string{script, transport}}
			if transport != "stdio" {
				entry = input{"type": "http", "url": everythingURL(w, script, transport)}
			}
			w.write(".mcp.json", editorJSON(t, input{"mcpServers": input{"unity": entry}}))
			lacks(t, w.run("-p", "Go", "--trust", "--allow", "mcp__unity").stderr, "disabled", "not available")

			results := w.model.Last().Results()
			contains(t, results[0], "unity: connected", "mcp__unity__echo")
			contains(t, results[1], "42")
			equal(t, "image", w.model.Last().Blocks("tool_result")[2].Content[1].Source.MediaType, "image/png")
			contains(t, results[3], "temperature")
			contains(t, results[4], "Resource 7")
			contains(t, results[5], "Error:")
		})
	}
}

func everythingURL(w *world, args ...string) string {
	cmd := exec.CommandContext(w.t.Context(), "node", append([]string{"--import", "data:text/javascript," + url.PathEscape(everythingOnLoopback)}, args...)...)
	cmd.Env = w.command().Env
	stdout, err := cmd.StdoutPipe()
	must(w.t, err)
	must(w.t, cmd.Start())
	w.t.Cleanup(func() { _ = cmd.Wait() })
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if u, err := url.Parse(lines.Text()); err == nil && u.Scheme == "http" {
			return u.String()
		}
	}
	w.t.Fatal("the server printed no URL")
	return ""
}
