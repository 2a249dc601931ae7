// Package mcp offers the tools of MCP servers to the model, in a few kilobytes however many there are.
package mcp

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"cc4u/internal/mcp/client"
	"cc4u/internal/nearest"
	"cc4u/internal/output"
	"cc4u/internal/tool"
)

// Name is that of the one tool through which all others can be reached.
const Name = "mcp"

//go:embed mcp.md
var description string

const schema = `{"type": "object", "required": ["action"], "properties": {
	"action": {"type": "string", "enum": ["list", "schema", "call"]},
	"server": {"type": "string"},
	"tool": {"type": "string", "description": "mcp__SERVER__TOOL"},
	"arguments": {"type": "object"}
}}`

// Config is what the tools need.
type Config struct {
	Hub     *client.Hub
	Outputs *output.Store
	Images  bool                   // the model can see them
	Allows  func(name string) bool // which of the servers' tools this agent has
}

type input struct {
	Action    string          `json:"action"`
	Server    string          `json:"server"`
	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments"`
}

// Tools returns the mcp tool, which also takes any call by a full name, and the tools that are offered by their own.
func (c Config) Tools() []tool.Tool {
	direct := func(call tool.Call) (tool.Action, error) { return c.prepareCall(call.Name, call.Input) }
	gateway := tool.New(Name, description, schema, c.prepare)
	byAction := gateway.Prepare
	gateway.Prefix, gateway.Prepare = client.Prefix, func(call tool.Call) (tool.Action, error) {
		if call.Name != Name {
			return direct(call)
		}
		return byAction(call)
	}
	tools := []tool.Tool{gateway}
	for _, spec := range c.native() {
		tools = append(tools, tool.Tool{Spec: spec, Prepare: direct})
	}
	return tools
}

func (c Config) prepare(_ tool.Call, in input) (tool.Action, error) {
	servers, err := c.servers(in.Server)
	if err != nil {
		return tool.Action{}, err
	}
	if in.Action == "list" {
		return c.lookUp("list "+in.Server, func(ctx context.Context) (string, error) { return c.list(ctx, servers), ctx.Err() }), nil
	}
	if in.Action != "schema" && in.Action != "call" {
		return tool.Action{}, fmt.Errorf("there is no action %q; use list, schema or call", in.Action)
	}
	name := in.Tool
	switch {
	case name == "":
		return tool.Action{}, errors.New(`the parameter "tool" is required; send the call again with it`)
	case !strings.HasPrefix(name, client.Prefix) && len(servers) == 1:
		name = servers[0].Prefix + name
	}
	if in.Action == "call" {
		action, err := c.prepareCall(name, in.Arguments)
		action.Title = strings.TrimPrefix(name, client.Prefix) + " " + action.Title
		return action, err
	}
	server, err := c.owner(name)
	return c.lookUp("schema "+name, func(ctx context.Context) (string, error) {
		t, err := server.Find(ctx, name)
		return fmt.Sprintf("%s\n%s\n\nParameters: %s", t.Name, t.Description, t.Schema), c.withOffer(name, err)
	}), err
}

// servers returns the one of that name, or with no name all.
func (c Config) servers(name string) ([]*client.Server, error) {
	var known []string
	for _, s := range c.Hub.Servers() {
		own := s.Report().Name
		if strings.EqualFold(name, own) || strings.EqualFold(client.Prefix+name+"__", s.Prefix) {
			return []*client.Server{s}, nil
		}
		known = append(known, own)
	}
	if name != "" {
		return nil, fmt.Errorf("there is no MCP server %q%s", name, nearest.Suggest(name, known))
	}
	return c.Hub.Servers(), nil
}

func (c Config) owner(name string) (*client.Server, error) {
	server := c.Hub.Owner(name)
	switch {
	case server == nil:
		return nil, fmt.Errorf("no MCP server has %q%s", name, c.offerTools(name))
	case !c.Allows(name):
		return nil, fmt.Errorf("%s is not among this agent's tools; do without it", name)
	}
	return server, nil
}

// offerTools ends an error with the tools like a name, of those that this agent has. It starts no server.
func (c Config) offerTools(name string) string {
	var own []string
	full := map[string][]string{}
	for _, s := range c.Hub.Servers() {
		for _, t := range s.Report().Tools {
			if short := strings.TrimPrefix(t.Name, s.Prefix); c.Allows(t.Name) {
				own, full[short] = append(own, short), append(full[short], t.Name)
			}
		}
	}
	if _, short, ok := strings.Cut(strings.TrimPrefix(name, client.Prefix), "__"); ok {
		name = short // a shared prefix would make all names alike
	}
	var names []string
	for _, short := range nearest.Names(name, own) {
		names = append(names, full[short]...)
	}
	return cmp.Or(nearest.Offer(names), "; the mcp tool's list action shows what there is")
}

// withOffer adds the nearest tools to the error for an unknown one.
func (c Config) withOffer(name string, err error) error {
	if errors.Is(err, client.ErrNoTool) {
		return fmt.Errorf("%w%s", err, c.offerTools(name))
	}
	return err
}

// lookUp is an action that runs none of a server's tools, and so needs no approval.
func (c Config) lookUp(title string, find func(context.Context) (string, error)) tool.Action {
	return tool.Action{Title: strings.TrimSpace(title), Concurrent: true, Run: func(ctx context.Context) (tool.Result, error) {
		text, err := find(ctx)
		return tool.Result{Text: c.page(text)}, err
	}}
}

func (c Config) prepareCall(name string, given json.RawMessage) (tool.Action, error) {
	server, err := c.owner(name)
	if err != nil {
		return tool.Action{}, err
	}
	if report := server.Report(); report.State == client.Connected { // so that nobody is asked about a call that must fail
		if _, err := report.Find(name); err != nil {
			return tool.Action{}, c.withOffer(name, err)
		}
	}
	arguments, err := asObject(given)
	if err != nil {
		return tool.Action{}, err
	}
	return tool.Action{
		Title: fmt.Sprintf("%.200s", arguments), Effect: tool.Execute, Remote: name,
		Run: func(ctx context.Context) (tool.Result, error) {
			result, err := server.Call(ctx, name, arguments)
			switch {
			case errors.Is(err, client.ErrUnknownOutcome): // a result, because the loop rewords the error of an interrupted call
				t, _ := server.Listing().Find(name)
				return tool.Result{IsError: true, Text: unknownOutcome(err, t)}, nil
			case err != nil:
				return tool.Result{}, c.withOffer(name, err)
			}
			return c.convert(ctx, result), nil
		},
	}, nil
}

func unknownOutcome(err error, t client.Tool) string {
	if t.ReadOnly {
		return err.Error() + ". The server says that this tool only reads, so you may call it again."
	}
	return err.Error() + ". It may have run, in whole or in part, and was not repeated. Check its effect before you call it again."
}

// asObject also takes an object inside a string, as models send it where the schema names no properties.
func asObject(given json.RawMessage) (json.RawMessage, error) {
	var inner string
	if json.Unmarshal(given, &inner) == nil {
		given = []byte(inner)
	}
	if len(given) == 0 {
		return []byte("{}"), nil
	}
	var object bytes.Buffer
	if json.Compact(&object, given) != nil || object.Bytes()[0] != '{' {
		return nil, errors.New("the arguments must be a JSON object; send the call again")
	}
	return object.Bytes(), nil
}
