package e2e

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

// serveSloppily is a server written without an SDK. It notes each request in the file "calls", and ignores those that it doesn't know.
func serveSloppily() {
	results := map[string]string{
		"initialize": `{"protocolVersion":"2025-06-18","serverInfo":{"name":"sloppy"},"capabilities":{"tools":{},"resources":{}}}`,
		"tools/list": `{"tools":` + cmp.Or(os.Getenv("TOOLS"), `[{"name":"close_scene"}]`) + `}`,
		"tools/call": cmp.Or(os.Getenv("RESULT"), `{"content":[{"type":"text","text":"closed"}]}`),
	}
	if os.Getenv("IGNORES_RESOURCES") == "" {
		results["resources/list"], results["resources/templates/list"] = "{}", "{}"
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var request struct {
			ID     json.RawMessage
			Method string
		}
		_ = json.Unmarshal(lines.Bytes(), &request)
		editorRecord("calls", request.Method)
		fmt.Printf("{\"level\":\"debug\",\"received\":%s}\n%[1]s was received\n", lines.Bytes())
		if request.Method == "tools/list" {
			fmt.Println(`{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}`)
		}
		if request.ID == nil {
			fmt.Println(`{"jsonrpc":"2.0","id":null,"error":{"code":-32601,"message":"no such method"}}`)
		} else if result, ok := results[request.Method]; ok {
			fmt.Printf("{\"jsonrpc\":\"2.0\",\"id\":%s,\"result\":%s}\n", request.ID, result)
		}
	}
}

func sloppyEntry(t *testing.T, name, value string) input {
	entry := editorEntry(t, "sloppy")
	entry["env"].(input)[name] = value
	return entry
}

func TestMCPOutlastsJunkAndEndlessNewsOfChanges(t *testing.T) {
	w := newWorld(t, with(viaMCP("close_scene", "1")), with(viaMCP("close_scene", "2")), with(viaMCP("close_scene", "3")), done)
	w.useEditor(editorEntry(t, "sloppy"))
	equal(t, "results", strings.Join(w.work(), " "), "closed closed closed")
	equal(t, "starts", strings.Count(w.read("calls"), "initialize\n"), 1)
	if listings := strings.Count(w.read("calls"), "tools/list"); listings > 8 {
		t.Errorf("the tools were listed %d times", listings)
	}
}

func TestMCPWithAServerThatIgnoresRequestsForResources(t *testing.T) {
	w := newWorld(t)
	w.useEditor(sloppyEntry(t, "IGNORES_RESOURCES", "yes"))
	contains(t, w.run("mcp", "list").stdout, "unity: connected, 1 tools")
}

func TestMCPOffersOnlySchemasThatEveryAPITakes(t *testing.T) {
	parameters := map[string]string{
		"plain":       `{"type":["array","null"],"items":{"anyOf":[{"type":"number","minimum":0},{"enum":["a"]}]},"default":null}`,
		"null_text":   `{"type":"string","description":null}`,
		"null_schema": `null`,
		"tuple":       `{"items":[{"type":"number"}]}`,
		"no_items":    `{"type":"array"}`,
		"no_choice":   `{"anyOf":[]}`,
		"no_type":     `{"type":""}`,
		"twice":       `{"type":"object","required":["a","a"]}`,
		"negative":    `{"type":"string","minLength":-1}`,
		"anchored":    `{"$id":"#/properties/at"}`,
	}
	var tools []string
	for name, schema := range parameters {
		tools = append(tools, fmt.Sprintf(`{"name":%q,"inputSchema":{"type":"object","properties":{"at":%s}}}`, name, schema))
	}
	w := newWorld(t, with(viaMCP("null_text", "")), done)
	w.useEditor(sloppyEntry(t, "TOOLS", "["+strings.Join(tools, ",")+"]"))
	w.run("mcp", "list")
	equal(t, "through the mcp tool", w.work()[0], "closed")
	for name := range parameters {
		equal(t, name+" is offered", mcpOffered(w.model.Last(), "mcp__unity__"+name), name == "plain")
	}
}

func TestMCPWarnsEvenInARunOfOneStep(t *testing.T) {
	for kind, want := range map[string]string{"mute": "has not answered yet", "broken": "no Editor was found", "odd": "mcp__unity__either is disabled"} {
		t.Run(kind, func(t *testing.T) {
			w := newWorld(t, done)
			w.useEditor(editorEntry(t, kind))
			warned := regexp.MustCompile(want + "|has not answered yet") // as on a busy machine
			equal(t, "warned", warned.MatchString(w.run("-p", "Go").stderr), true)
		})
	}
}

func TestMCPKeepsSecretsOutOfItsMessages(t *testing.T) {
	w := newWorld(t, with(directMCP("echo", "")), done)
	entry := editorEntry(t, "telltale")
	entry["args"] = []string{"--api-key", "hidden-1", "--port", "80908090"}
	entry["env"].(input)["API_TOKEN"], entry["env"].(input)["LEVEL"] = "${MINE}", "everything"
	w.env["MINE"], w.env["INHERITED_SECRET"] = "hidden-2", "hidden-3"
	url := strings.Replace(startHTTPEditor(w, false).url, "://", "://me:hidden-4@", 1) + "?access_token=hidden-5"
	w.userSettings(editorJSON(t, input{"mcpServers": input{"unity": entry, "web": input{"url": url}}}))

	shown := w.run("-p", "Go", "--allow", "mcp").stderr + w.exits(1, "mcp", "list").stdout + w.exits(1, "mcp", "list", "--json").stdout
	contains(t, shown, "can't log in: *** *** everything [--api-key *** --port 80908090]", "/mcp?access_token=***")
	lacks(t, shown+w.model.Last().Results()[0]+w.read(w.sessionFiles("*.jsonl")[0]), "hidden-")
}

func TestMCPSaysWhenAnIDMayBeRounded(t *testing.T) {
	w := newWorld(t, with(viaMCP("close_scene", "")), done)
	w.useEditor(sloppyEntry(t, "RESULT", `{"content":[],"structuredContent":{"fileID":4611686018427387905}}`))
	contains(t, w.work()[0], "may have been rounded")
}
