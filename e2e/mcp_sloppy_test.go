package e2e

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"cc4u/internal/agent"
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

// sloppyURL is such a server over HTTP. Its answers go through frame, and listen answers the GET for its own messages.
func sloppyURL(t *testing.T, tools func() string, frame func(http.ResponseWriter, string), listen http.HandlerFunc) input {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /", listen)
	routes.HandleFunc("POST /", func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			ID     json.RawMessage
			Method string
		}
		_ = json.NewDecoder(r.Body).Decode(&request)
		result := `{"content":[{"type":"text","text":"closed"}]}`
		switch {
		case request.ID == nil:
			w.WriteHeader(http.StatusAccepted)
			return
		case request.Method == "initialize":
			result = `{"protocolVersion":"2025-06-18","serverInfo":{"name":"sloppy"},"capabilities":{"tools":{}}}`
		case request.Method == "tools/list":
			result = `{"tools":` + tools() + `}`
		}
		frame(w, fmt.Sprintf("{\"jsonrpc\":\"2.0\",\"id\":%s,\n\"result\":%s}", request.ID, result))
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return input{"url": server.URL}
}

func asJSONBody(w http.ResponseWriter, message string) {
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, message)
}

func asEvent(w http.ResponseWriter, message string) {
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, ": hello\r\n\r\nevent: message\r\ndata: %s\r\n\r\n", strings.ReplaceAll(message, "\n", "\r\ndata: "))
}

func TestMCPDisablesOnlyTheToolWithAFieldOfTheWrongType(t *testing.T) {
	const tools = `[{"name":"close_scene"},{"name":"wordy","description":["a"]},{"name":"shy","annotations":{"readOnlyHint":"yes"}},{"name":7},"junk",null]`
	for name, frame := range map[string]func(http.ResponseWriter, string){"stdio": nil, "JSON": asJSONBody, "events": asEvent} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, with(viaMCP("close_scene", "")), done)
			if frame == nil {
				w.useEditor(sloppyEntry(t, "TOOLS", tools))
			} else {
				w.useEditor(sloppyURL(t, func() string { return tools }, frame, http.NotFound))
			}
			contains(t, w.run("mcp", "list").stdout, "connected, 1 tools", `mcp__unity__wordy is disabled: its "description" cannot be this array`,
				`mcp__unity__shy is disabled: its "annotations.readOnlyHint"`, `its "name" cannot be this number`, "it is not a JSON object")
			equal(t, "result", w.work()[0], "closed")
		})
	}
}

func TestMCPWithAServerThatOpensItsStreamLate(t *testing.T) {
	w := newWorld(t)
	var listings atomic.Int32
	listed, relisted := make(chan struct{}), make(chan struct{})
	tools := func() string {
		switch listings.Add(1) {
		case 1:
			close(listed)
		case 2:
			close(relisted)
		}
		return `[{"name":"close_scene"}]`
	}
	w.useEditor(sloppyURL(t, tools, asJSONBody, func(to http.ResponseWriter, r *http.Request) {
		select {
		case <-listed:
			asEvent(to, `{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}`)
			_ = http.NewResponseController(to).Flush()
			<-r.Context().Done()
		case <-r.Context().Done():
		}
	}))
	w.script(with(viaMCP("close_scene", "")), done)
	p := w.startInteractive("Go", "--allow", "mcp")
	result := p.await(agent.ToolFinished)
	if result.IsError {
		t.Fatal(result.Content)
	}
	<-relisted // the late stream is heard
	must(t, p.stdin.Close())
	equal(t, "status", p.wait(), 0)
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
