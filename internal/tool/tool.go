// Package tool defines what an agent can do, apart from any particular ability.
package tool

import (
	"context"
	"encoding/json"
	"io"
	"sync"

	"cc4u/internal/llm"
)

// Tool is one ability. A call has two halves, so that it can be judged before it runs.
type Tool struct {
	Spec llm.ToolSpec
	// Prepare checks the input and says what the call would do. It changes nothing.
	Prepare func(call Call) (Action, error)
	// Prefix, if set, also gives the tool the calls of any name that starts with it and that no other tool has.
	Prefix string

	schema func() *schema // nil where Spec's is another program's
}

// Call is the model's request to use a tool.
type Call struct {
	ID    string // chosen by the model: not safe as a file name
	Name  string
	Input json.RawMessage
	// Room is how many bytes of a result the context window can take; the loop cuts a longer one. Zero is no limit.
	Room int
	Live io.Writer // takes a command's output as it comes, for people to watch; may be nil
}

// Effect is the most that an action can do to the user's machine.
type Effect int

// The effects, from harmless to unbounded.
const (
	Internal Effect = iota // touches only cc4u's own bookkeeping
	Read                   // reads Paths
	Write                  // changes Paths
	Execute                // runs Command, calls Remote or contacts Host
)

// Action is a call that is ready to run.
type Action struct {
	Title      string // for people: the path, the command, the pattern
	Effect     Effect
	Paths      []string // absolute, with symbolic links resolved
	Command    string
	Remote     string // the full name of an MCP server's tool, whichever way the model called it
	Subject    string // the skill or the type of sub-agent, which a rule may name
	Host       string // the web site that it contacts
	Invalid    bool   // Run only says what is wrong with the call
	Concurrent bool   // may run beside the other concurrent calls of the same reply
	Outside    bool   // the command asks to run outside the sandbox
	// Confine, which only a command has, makes Run use the sandbox.
	Confine func()
	// Preview, which may be nil, returns the diff that Run would make, for the user to approve.
	Preview func(ctx context.Context) (string, error)
	// Run's error reaches the model, so it should say what to do next.
	Run func(ctx context.Context) (Result, error)
}

// Result separates what the model reads from what a person sees.
type Result struct {
	Text    string
	Images  []llm.Block
	IsError bool   // the loop puts "Error: " before Text
	Diff    string // for people only: a unified diff of what changed
	Notice  string // for people too: the part of Text that they shouldn't miss
	Files   []File
	// Untracked are the files that a command changed, which no checkpoint can restore. They are absolute.
	Untracked []string
}

// File is a version of a file that the model has seen or made.
// Sessions store it, so that a later change by someone else is noticed after a resume too.
type File struct {
	Path    string `json:"path"` // absolute
	Version string `json:"version"`
	Changed bool   `json:"changed,omitempty"` // the call wrote it
}

// New returns a tool whose input is decoded into In before prepare sees it.
// The required properties of its JSON Schema are enforced.
func New[In any](name, description, schemaText string, prepare func(call Call, in In) (Action, error)) Tool {
	spec := newSpec(name, description, schemaText)
	parsed := sync.OnceValue(func() *schema { return schemaOf(spec) }) // not at start-up
	return Tool{Spec: spec, schema: parsed, Prepare: func(call Call) (Action, error) {
		var in In
		if err := parsed().decode(call.Input, &in); err != nil {
			return Action{}, err
		}
		return prepare(call, in)
	}}
}
