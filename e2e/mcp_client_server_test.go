package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"cc4u/internal/llm/llmtest"
)

// editorVariable makes the test binary an MCP server over stdio, of the kind that it names.
const editorVariable = "CC4U_TEST_MCP_SERVER"

func init() {
	switch kind := os.Getenv(editorVariable); kind {
	case "":
		return
	case "broken":
		fmt.Fprint(os.Stderr, strings.Repeat("noise\n", 100_000), "no Editor was found\n")
		os.Exit(3)
	case "sloppy":
		serveSloppily()
	case "telltale":
		fmt.Fprintln(os.Stderr, "can't log in:", os.Getenv("API_TOKEN"), os.Getenv("INHERITED_SECRET"), os.Getenv("LEVEL"), os.Args[1:])
		os.Exit(1)
	case "mute":
		_, _ = io.Copy(io.Discard, os.Stdin)
	default:
		if _, err := os.Stat("reloading"); err == nil {
			editorRecord("starts", "refused")
			os.Exit(4)
		}
		fmt.Println("A banner, which is no message.")
		log.Print(editorServer(kind, "", func() { os.Exit(9) }).Run(context.Background(), &mcp.StdioTransport{}))
	}
	os.Exit(0)
}

func editorRecord(path, line string) {
	if file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644); err == nil {
		fmt.Fprintln(file, line)
		file.Close()
	}
}

func editorText(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}

type editorInput struct{ Text string }

// editorServer stands in for a Unity server. It notes each call in the file "calls" of dir.
func editorServer(kind, dir string, vanish func()) *mcp.Server {
	options := &mcp.ServerOptions{Instructions: "Save often.", PageSize: 40}
	if kind == "modern" {
		options.SupportedProtocolVersions = []string{"2026-07-28"}
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "editor"}, options)
	add := func(name, schema string, answer func(context.Context, editorInput) *mcp.CallToolResult) {
		tool := &mcp.Tool{Name: name, Description: "Does " + name + ". More.", InputSchema: json.RawMessage(schema), Annotations: &mcp.ToolAnnotations{ReadOnlyHint: name == "echo"}}
		server.AddTool(tool, func(ctx context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			editorRecord(dir+"calls", name+" "+string(r.Params.Arguments))
			var in editorInput
			_ = json.Unmarshal(r.Params.Arguments, &in)
			return answer(ctx, in), nil
		})
	}
	const plain = `{"type":"object","properties":{"text":{"type":"string"}}}`
	echo := func(_ context.Context, in editorInput) *mcp.CallToolResult { return editorText("echo: " + in.Text) }
	for name, answer := range map[string]func(context.Context, editorInput) *mcp.CallToolResult{
		"echo": echo,
		"env": func(context.Context, editorInput) *mcp.CallToolResult {
			return editorText(strings.Join(append(os.Environ(), os.Args[1:]...), "\n"))
		},
		"capture": editorCapture,
		"dump": func(context.Context, editorInput) *mcp.CallToolResult {
			return editorText("[" + strings.Repeat(`{"name":"Tank"},`, 20_000) + `"last"]`)
		},
		"delete": func(_ context.Context, in editorInput) *mcp.CallToolResult {
			return editorText(fmt.Sprint(os.Remove(in.Text)))
		},
		"reload": func(_ context.Context, in editorInput) *mcp.CallToolResult {
			if in.Text != "" {
				editorRecord(dir+in.Text, "")
			}
			vanish()
			return editorText("too late")
		},
		"hang": func(ctx context.Context, in editorInput) *mcp.CallToolResult {
			if alive, err := os.OpenFile(in.Text, os.O_WRONLY, 0); err == nil { // held until the process ends
				fmt.Fprintln(alive, "started")
				defer alive.Close()
				select {}
			}
			<-ctx.Done()
			editorRecord(dir+"calls", "cancelled")
			return editorText("too late")
		},
		"grow": func(context.Context, editorInput) *mcp.CallToolResult {
			add("grown", plain, echo)
			return editorText("ok")
		},
	} {
		add(name, plain, answer)
	}
	switch kind {
	case "large":
		for i := range 150 {
			add(fmt.Sprintf("manage_game_object_%03d", i), `{"type":"object","properties":{"text":{"type":"string","description":"`+strings.Repeat("x", 540)+`"}}}`, echo)
		}
	case "odd":
		add("scene.open", plain, echo)
		add("场景", plain, echo)
		add(strings.Repeat("long", 25), plain, echo)
		add("either", `{"type":"object","oneOf":[{"required":["a"]}]}`, echo)
		add("vector", `{"type":"object","properties":{"at":{"type":"Vector3"}}}`, echo)
		add("flagged", `{"type":"object","properties":{"at":{"type":"string","required":true}}}`, echo)
		server.AddResource(&mcp.Resource{URI: "unity://state", Name: "state", Description: "Whether it compiles"}, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: "unity://state", Text: "idle"}}}, nil
		})
	}
	return server
}

func editorCapture(context.Context, editorInput) *mcp.CallToolResult {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3136, 20)))
	const afterHeader = 33
	withBadExtra := slices.Insert(picture.Bytes(), afterHeader, []byte("\x00\x00\x00\x01tEXtx!CRC")...)
	return &mcp.CallToolResult{StructuredContent: input{"camera": "Main"}, Content: []mcp.Content{
		&mcp.ImageContent{MIMEType: "image/png", Data: withBadExtra},
		&mcp.ImageContent{MIMEType: "image/png", Data: []byte("damaged")},
		&mcp.ResourceLink{URI: "unity://shot", Name: "shot"},
	}}
}

func editorEntry(t testing.TB, kind string) input {
	self, err := os.Executable()
	must(t, err)
	return input{"command": self, "env": input{editorVariable: kind}}
}

func editorJSON(t testing.TB, value any) string {
	data, err := json.MarshalIndent(value, "", "  ")
	must(t, err)
	return string(data)
}

// useEditor configures a server named unity in the user's settings, with more settings if any.
func (w *world) useEditor(entry input, more ...any) {
	settings := input{"mcpServers": input{"unity": entry}}
	for i := 0; i < len(more); i += 2 {
		settings[more[i].(string)] = more[i+1]
	}
	w.userSettings(editorJSON(w.t, settings))
}

// viaMCP calls a tool of that server through the mcp tool, and directMCP by its own name.
func viaMCP(name, text string) llmtest.Part {
	return call("mcp", input{"action": "call", "tool": "mcp__unity__" + name, "arguments": input{"text": text}})
}

func directMCP(name, text string) llmtest.Part { return call("mcp__unity__"+name, input{"text": text}) }

var listMCP = call("mcp", input{"action": "list"})

// httpEditor is the server at a URL. A reload drops its connections, and it forgets its sessions.
type httpEditor struct {
	url     string
	mu      sync.Mutex
	handler http.Handler // nil during a reload
	conns   []net.Conn
	refused chan struct{} // yields for a request that came during a reload
	start   func()
}

func startHTTPEditor(w *world, stateless bool) *httpEditor {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(w.t, err)
	e := &httpEditor{url: "http://" + listener.Addr().String() + "/mcp", refused: make(chan struct{}, 1000)}
	e.start = func() {
		server := editorServer("small", w.dir+"/", e.vanish)
		e.mu.Lock()
		defer e.mu.Unlock()
		e.handler = mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: stateless})
	}
	e.start()
	server := &http.Server{Handler: e, ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.conns = append(e.conns, conn)
		return ctx
	}}
	go server.Serve(listener) //nolint:errcheck // it ends with the test
	w.t.Cleanup(func() { server.Close() })
	return e
}

func (e *httpEditor) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e.mu.Lock()
	handler := e.handler
	e.mu.Unlock()
	switch {
	case r.Header.Get("Authorization") != "Bearer sesame":
		w.WriteHeader(http.StatusUnauthorized)
	case handler == nil:
		e.refused <- struct{}{}
		panic(http.ErrAbortHandler)
	default:
		handler.ServeHTTP(w, r)
	}
}

func (e *httpEditor) vanish() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.handler = nil
	for _, conn := range e.conns {
		conn.Close()
	}
}

func (e *httpEditor) entry() input {
	return input{"url": e.url, "headers": input{"Authorization": "Bearer ${EDITOR_TOKEN:-sesame}"}}
}
