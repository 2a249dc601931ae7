package e2e

import (
	"bufio"
	"encoding/json"
	"io"
	"os/exec"
	"slices"
	"strings"
)

// serveClient speaks MCP to cc4u mcp serve line by line, so that any other output fails the test.
type serveClient struct {
	*world
	cmd          *exec.Cmd
	in           io.WriteCloser
	stdout       io.Closer
	out          *bufio.Reader
	stderr       strings.Builder
	lastID       int
	early        map[int]serveReply
	instructions string
}

type serveReply struct {
	JSONRPC string
	ID      int
	Result  json.RawMessage
	Error   struct{ Message string }
}

type serveTool struct {
	Name, Description string
	Annotations       struct{ ReadOnlyHint, DestructiveHint, OpenWorldHint bool }
}

// serveStart starts a server that has no key, and shakes hands.
func serveStart(w *world, args ...string) *serveClient {
	w.t.Helper()
	delete(w.env, "ANTHROPIC_API_KEY")
	c := &serveClient{world: w, cmd: w.command(append([]string{"mcp", "serve"}, args...)...), early: map[int]serveReply{}}
	c.cmd.Stderr = &c.stderr
	out, err := c.cmd.StdoutPipe()
	must(w.t, err)
	c.stdout, c.out = out, bufio.NewReader(out)
	c.in, err = c.cmd.StdinPipe()
	must(w.t, err)
	must(w.t, c.cmd.Start())
	w.t.Cleanup(func() { _ = c.cmd.Wait() })

	hello := c.await(c.send("initialize", input{"protocolVersion": "2025-06-18", "capabilities": input{}, "clientInfo": input{"name": "test", "version": "1"}}))
	c.instructions = decode[struct{ Instructions string }](w.t, string(hello.Result)).Instructions
	c.notify("notifications/initialized", input{})
	return c
}

func (c *serveClient) notify(method string, params input) {
	must(c.t, json.NewEncoder(c.in).Encode(input{"jsonrpc": "2.0", "method": method, "params": params}))
}

func (c *serveClient) send(method string, params input) (id int) {
	c.lastID++
	must(c.t, json.NewEncoder(c.in).Encode(input{"jsonrpc": "2.0", "id": c.lastID, "method": method, "params": params}))
	return c.lastID
}

func (c *serveClient) await(id int) serveReply {
	c.t.Helper()
	for c.early[id].ID == 0 {
		line, err := c.out.ReadString('\n')
		must(c.t, err)
		reply := decode[serveReply](c.t, line)
		equal(c.t, "protocol of "+line, reply.JSONRPC, "2.0")
		c.early[reply.ID] = reply
	}
	return c.early[id]
}

func (c *serveClient) tools() (tools []serveTool, names string, size int) {
	listing := c.await(c.send("tools/list", input{})).Result
	tools = decode[struct{ Tools []serveTool }](c.t, string(listing)).Tools
	var list []string
	for _, tool := range tools {
		list = append(list, tool.Name)
	}
	slices.Sort(list)
	return tools, strings.Join(list, " "), len(listing)
}

func (c *serveClient) begin(name string, arguments input) (id int) {
	params := input{"name": name}
	if arguments != nil {
		params["arguments"] = arguments
	}
	return c.send("tools/call", params)
}

// text returns a call's result, and requires that it failed or didn't.
func (c *serveClient) text(id int, fails bool) string {
	c.t.Helper()
	reply := c.await(id)
	equal(c.t, "protocol error", reply.Error.Message, "")
	result := decode[struct {
		Content []struct{ Text string }
		IsError bool
	}](c.t, string(reply.Result))
	text := result.Content[0].Text
	if result.IsError != fails || strings.HasPrefix(text, "Error: ") != fails {
		c.t.Errorf("isError = %v, want %v: %.2000s", result.IsError, fails, text)
	}
	return text
}

func (c *serveClient) ok(name string, arguments input) string {
	c.t.Helper()
	return c.text(c.begin(name, arguments), false)
}

func (c *serveClient) fails(name string, arguments input) string {
	c.t.Helper()
	return c.text(c.begin(name, arguments), true)
}

// hangUp closes the server's input, and returns its exit status.
func (c *serveClient) hangUp() int {
	must(c.t, c.in.Close())
	return c.wait()
}

func (c *serveClient) wait() int {
	rest, err := io.ReadAll(c.out)
	must(c.t, err)
	for line := range strings.Lines(string(rest)) {
		equal(c.t, "protocol of "+line, decode[serveReply](c.t, line).JSONRPC, "2.0")
	}
	_ = c.cmd.Wait()
	return c.cmd.ProcessState.ExitCode()
}
