package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// rpc is any message of the Agent Client Protocol, with the fields that the tests read.
type rpc struct {
	raw    string
	ID     *int
	Method string
	Result json.RawMessage
	Error  struct {
		Code    int
		Message string
	}
	Params struct {
		MessageID string
		Running   bool
		Update    struct {
			SessionUpdate, MessageID, ToolCallID, Title, Status string
			Content                                             json.RawMessage
		}
	}
}

// acpClient shares no code with the server. It reads only while a test waits for something.
type acpClient struct {
	t       testing.TB
	out     io.WriteCloser
	in      *bufio.Reader
	dir     string
	session string
	lastID  int
	seen    []rpc
}

// ide starts cc4u acp, as Rider or Zed does.
func (w *world) ide(args ...string) *acpClient {
	cmd := w.command(append([]string{"acp"}, args...)...)
	out, err := cmd.StdinPipe()
	must(w.t, err)
	in, err := cmd.StdoutPipe()
	must(w.t, err)
	must(w.t, cmd.Start())
	c := &acpClient{t: w.t, out: exiting{out, cmd}, in: bufio.NewReader(in), dir: w.dir}
	w.t.Cleanup(func() { c.out.Close() })
	c.result("initialize", input{"protocolVersion": 1})
	return c
}

// exiting is a standard input whose Close waits for the process.
type exiting struct {
	io.WriteCloser
	cmd *exec.Cmd
}

func (e exiting) Close() error {
	e.WriteCloser.Close()
	return e.cmd.Wait()
}

type acpAddress struct {
	file      string
	Port, PID int
	Token     string
}

// listen runs cc4u acp --listen up to its announcement.
func (w *world) listen(args ...string) (*exec.Cmd, acpAddress) {
	cmd := w.command(append([]string{"acp", "--listen"}, args...)...)
	out, err := cmd.StdoutPipe()
	must(w.t, err)
	must(w.t, cmd.Start())
	w.t.Cleanup(func() { _ = cmd.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	must(w.t, err)
	out.Close() // as a script reload does
	file := decode[struct{ File string }](w.t, line).File
	address := decode[acpAddress](w.t, w.read(file))
	address.file = file
	return cmd, address
}

func (w *world) dial(address acpAddress, first string) net.Conn {
	conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", address.Port))
	must(w.t, err)
	w.t.Cleanup(func() { conn.Close() })
	_, err = io.WriteString(conn, first)
	must(w.t, err)
	return conn
}

// window connects as the Editor's window does.
func (w *world) window(address acpAddress, session string) *acpClient {
	conn := w.dial(address, `{"token":"`+address.Token+`"}`+"\n")
	c := &acpClient{t: w.t, out: conn, in: bufio.NewReader(conn), dir: w.dir, session: session}
	c.await(`{"ok":true}`)
	c.result("initialize", input{"protocolVersion": 1, "clientCapabilities": input{"session": input{"notices": input{}}, "_meta": input{"cc4u": true}}})
	return c
}

func (c *acpClient) write(message input) {
	message["jsonrpc"] = "2.0"
	must(c.t, json.NewEncoder(c.out).Encode(message))
}

// send adds the session and the folder to the parameters, and returns the request's ID.
func (c *acpClient) send(method string, params input) int {
	all := input{"sessionId": c.session, "cwd": c.dir, "mcpServers": []string{}}
	maps.Copy(all, params)
	c.lastID++
	c.write(input{"id": c.lastID, "method": method, "params": all})
	return c.lastID
}

func (c *acpClient) cancel() {
	c.write(input{"method": "session/cancel", "params": input{"sessionId": c.session}})
}

// until reads up to a message that matches.
func (c *acpClient) until(match func(rpc) bool) rpc {
	c.t.Helper()
	for {
		line, err := c.in.ReadString('\n')
		if err != nil {
			c.t.Fatalf("%v, after:\n%s", err, c.log())
		}
		message := decode[rpc](c.t, line)
		message.raw = line
		if c.seen = append(c.seen, message); match(message) {
			return message
		}
	}
}

func (c *acpClient) await(text string) rpc {
	c.t.Helper()
	return c.until(func(m rpc) bool { return strings.Contains(m.raw, text) })
}

func (c *acpClient) response(id int) rpc {
	c.t.Helper()
	return c.until(func(m rpc) bool { return m.Method == "" && m.ID != nil && *m.ID == id })
}

func (c *acpClient) call(method string, params input) rpc {
	c.t.Helper()
	return c.response(c.send(method, params))
}

func (c *acpClient) result(method string, params input) string {
	c.t.Helper()
	response := c.call(method, params)
	if response.Error.Code != 0 {
		c.t.Fatalf("%s: %s", method, response.raw)
	}
	return string(response.Result)
}

func (c *acpClient) newSession() *acpClient {
	c.t.Helper()
	c.session = decode[struct{ SessionID string }](c.t, c.result("session/new", nil)).SessionID
	return c
}

func acpText(text string) input { return input{"prompt": []input{{"type": "text", "text": text}}} }

// prompt returns at once.
func (c *acpClient) prompt(text string) int { return c.send("session/prompt", acpText(text)) }

func (c *acpClient) question() rpc {
	c.t.Helper()
	return c.await("session/request_permission")
}

func (c *acpClient) choose(question rpc, option string) {
	c.write(input{"id": question.ID, "result": input{"outcome": input{"outcome": "selected", "optionId": option}}})
}

func (c *acpClient) log() (all string) {
	for _, message := range c.seen {
		all += message.raw
	}
	return all
}

// transcript is what a client would now show, an entry to a line.
func (c *acpClient) transcript() string {
	type entry struct{ id, kind, text string }
	var entries []entry
	for _, m := range c.seen {
		u := m.Params.Update
		kind, isChunk := strings.CutSuffix(u.SessionUpdate, "_chunk")
		switch last := len(entries) - 1; {
		case m.Method == "_cc4u/reset":
			entries = nil
		case m.Method == "_cc4u/retract":
			entries = slices.DeleteFunc(entries, func(e entry) bool { return e.id == m.Params.MessageID })
		case isChunk:
			text := decode[struct{ Text string }](c.t, string(u.Content)).Text
			if last >= 0 && entries[last].id == u.MessageID && entries[last].kind == kind {
				entries[last].text += text
			} else {
				entries = append(entries, entry{u.MessageID, kind, text})
			}
		case kind == "tool_call":
			entries = append(entries, entry{u.ToolCallID, u.Title, u.Status})
		case kind == "tool_call_update" && u.Status != "":
			if i := slices.IndexFunc(entries, func(e entry) bool { return e.id == u.ToolCallID }); i >= 0 {
				entries[i].text = u.Status
			}
		}
	}
	var lines []string
	for _, e := range entries {
		lines = append(lines, e.kind+": "+e.text)
	}
	return strings.Join(lines, "\n")
}
