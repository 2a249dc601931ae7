package server

import (
	"context"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"cc4u/internal/llm"
	"cc4u/internal/tool"
)

// connect serves the tools look and change, and returns a way to call them.
func connect(t *testing.T, run func(name string) string) (call func(name string) string) {
	offer := func(name string, effect tool.Effect) Tool {
		return Tool{Spec: llm.ToolSpec{Name: name, Schema: []byte(`{"type": "object"}`)}, Effect: effect}
	}
	config := Config{
		Tools: []Tool{offer("look", tool.Read), offer("change", tool.Write)},
		Call: func(_ context.Context, call tool.Call) (tool.Result, error) {
			return tool.Result{Text: run(call.Name)}, nil
		},
	}
	ours, theirs := net.Pipe()
	go func() { _ = Serve(t.Context(), config, ours, ours) }()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: theirs, Writer: theirs}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return func(name string) string {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name})
		if err != nil {
			t.Error(err)
			return ""
		}
		return result.Content[0].(*mcp.TextContent).Text
	}
}

func TestAPanicCostsOneCall(t *testing.T) {
	call := connect(t, func(name string) string {
		if name == "change" {
			panic("boom")
		}
		return "seen"
	})
	if text := call("change"); !strings.HasPrefix(text, "Error: the tool crashed (boom)") {
		t.Errorf("the call that crashed gave %q", text)
	}
	if text := call("look"); text != "seen" {
		t.Errorf("the next call gave %q", text)
	}
}

// No call can end until all have begun.
func TestReadersOverlap(t *testing.T) {
	var begun, ended sync.WaitGroup
	begun.Add(maxReaders)
	call := connect(t, func(string) string {
		begun.Done()
		begun.Wait()
		return "seen"
	})
	for range maxReaders {
		ended.Go(func() {
			if text := call("look"); text != "seen" {
				t.Errorf("got %q", text)
			}
		})
	}
	ended.Wait()
}
