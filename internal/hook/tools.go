package hook

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/tool"
)

// counterpart is how Claude Code names one of our tools, and those of its parameters that differ.
type counterpart struct {
	name       string
	parameters map[string]string
}

var counterparts = map[string]counterpart{
	"bash":      {"Bash", map[string]string{"background": "run_in_background"}},
	"read":      {"Read", map[string]string{"path": "file_path"}},
	"write":     {"Write", map[string]string{"path": "file_path"}},
	"edit":      {"Edit", map[string]string{"path": "file_path", "old": "old_string", "new": "new_string", "all": "replace_all"}},
	"grep":      {"Grep", map[string]string{"ignore_case": "-i", "context": "-C"}},
	"glob":      {"Glob", nil},
	"todo":      {"TodoWrite", map[string]string{"items": "todos"}},
	"agent":     {"Agent", map[string]string{"type": "subagent_type"}},
	"skill":     {"Skill", map[string]string{"name": "skill"}},
	"web_fetch": {"WebFetch", nil},
}

// otherNames also match in a matcher that lists names.
var otherNames = map[string][]string{
	"Agent":      {"Task"},
	"PowerShell": {"Bash"}, // a hook that guards commands must not lapse where Git Bash is missing
}

var agentTypes = map[string]string{"explore": "Explore", "plan": "Plan", "code": "general-purpose"}

// AgentType returns Claude Code's name for a type of sub-agent.
func AgentType(name string) string { return cmp.Or(agentTypes[name], name) }

// Call is a prepared call of a tool.
type Call struct {
	tool.Call
	Action     tool.Action
	PowerShell bool                   // commands are written for it
	Meets      func(rule string) bool // whether a permission rule is about this call
}

// parameters has no fixed shape: it is any tool's input.
type parameters map[string]json.RawMessage

func (c Call) parameters() parameters {
	p := parameters{}
	_ = json.Unmarshal(c.Input, &p) // the tool has accepted it
	if p == nil {
		return parameters{}
	}
	return p
}

// throughGateway reports whether a server's tool is called by way of the mcp tool.
func (c Call) throughGateway() bool { return c.Action.Remote != "" && c.Name == "mcp" }

// ToolName is what hooks know the tool by.
func (c Call) ToolName() string {
	if c.Name == "bash" && c.PowerShell {
		return "PowerShell"
	}
	return cmp.Or(c.Action.Remote, counterparts[c.Name].name, c.Name)
}

// describe fills in the call as Claude Code would have made it.
func (c Call) describe(in Input) Input {
	theirs := counterparts[c.Name]
	if in.ToolName = c.ToolName(); in.Event != PermissionRequest {
		in.ToolUseID = c.ID
	}
	p := parameters{}
	for name, value := range c.parameters() {
		p[cmp.Or(theirs.parameters[name], name)] = value
	}
	if _, has := p["file_path"]; has && theirs.name != "" && len(c.Action.Paths) > 0 {
		p["file_path"] = encode(c.Action.Paths[0])
	}
	switch c.Name {
	case "bash":
		p.scale("timeout", 1000)
	case "edit":
		p["replace_all"] = encode(p.isSet("replace_all"))
	case "grep":
		p["output_mode"] = encode("content")
		if p.isSet("files_only") {
			p["output_mode"] = encode("files_with_matches")
		}
		delete(p, "files_only")
	case "agent":
		var kind string
		_ = json.Unmarshal(p["subagent_type"], &kind) // the tool has accepted it
		p["subagent_type"] = encode(AgentType(kind))
	case "web_fetch":
		p["url"], p["prompt"] = encode(c.Action.Title), encode("")
	}
	if in.ToolInput = encode(p); c.throughGateway() {
		if in.ToolInput = p["arguments"]; in.ToolInput == nil {
			in.ToolInput = []byte("{}")
		}
	}
	return in
}

// With returns the call with an input that a hook gave in Claude Code's terms. Registry.Coerce knows that agent's names.
func (c Call) With(input json.RawMessage) tool.Call {
	p := Call{Call: tool.Call{Input: input}}.parameters()
	switch {
	case c.throughGateway():
		p = c.parameters()
		p["arguments"] = input
	case c.Name == "bash":
		p.scale("timeout", 0.001)
	case c.Name == "agent" && string(p["subagent_type"]) == `"general-purpose"`:
		p["subagent_type"] = encode("code")
	}
	c.Input = encode(p)
	return c.Call
}

func (p parameters) isSet(name string) bool { return strings.TrimSpace(string(p[name])) == "true" }

func (p parameters) scale(name string, by float64) {
	if n, err := strconv.ParseFloat(string(p[name]), 64); err == nil {
		p[name] = encode(n * by)
	}
}

// changedFiles lists what a tool that Claude Code lacks would change, without .meta files beside their assets.
func (c Call) changedFiles() []string {
	if _, known := counterparts[c.Name]; known || c.Action.Effect != tool.Write {
		return nil
	}
	listed := map[string]bool{}
	for _, path := range c.Action.Paths {
		listed[path] = true
	}
	return slices.DeleteFunc(slices.Clone(c.Action.Paths), func(path string) bool {
		return filepath.Ext(path) == ".meta" && listed[strings.TrimSuffix(path, ".meta")]
	})
}

// asFileCall describes one of a call's files to a hook that knows only Read, Edit and Write.
func asFileCall(in Input, toolName, path string) Input {
	in.ToolName, in.ToolInput = toolName, encode(parameters{"file_path": encode(path)})
	if in.ToolResponse != nil {
		in.ToolResponse = fileResponse{FilePath: path}
	}
	return in
}

type (
	commandResponse struct {
		Stdout      string `json:"stdout"` // with standard error, as in Claude Code
		Stderr      string `json:"stderr"`
		Interrupted bool   `json:"interrupted"`
		IsImage     bool   `json:"isImage"`
	}
	fileResponse struct {
		FilePath   string          `json:"filePath"`
		Content    json.RawMessage `json:"content,omitempty"`
		OldString  json.RawMessage `json:"oldString,omitempty"`
		NewString  json.RawMessage `json:"newString,omitempty"`
		ReplaceAll *bool           `json:"replaceAll,omitempty"`
	}
	readResponse struct {
		Type string       `json:"type"`
		File fileResponse `json:"file"`
	}
	textBlock struct {
		Type string `json:"type"`
		Text string `json:"text"`
	}
	textResponse struct {
		Content []textBlock `json:"content"`
	}
)

// Response is the result of the call, for Input.ToolResponse.
func (c Call) Response(text string) any {
	p, blocks := c.parameters(), []textBlock{{"text", text}}
	switch {
	case c.Action.Remote != "":
		return blocks
	case c.Name == "bash":
		return commandResponse{Stdout: strings.TrimRight(text, "\n")}
	case len(c.Action.Paths) == 0:
	case c.Name == "read":
		return readResponse{"text", fileResponse{FilePath: c.Action.Paths[0], Content: encode(text)}}
	case c.Name == "write":
		return fileResponse{FilePath: c.Action.Paths[0], Content: p["content"]}
	case c.Name == "edit":
		return fileResponse{FilePath: c.Action.Paths[0], OldString: p["old"], NewString: p["new"], ReplaceAll: new(p.isSet("all"))}
	}
	return textResponse{blocks}
}
