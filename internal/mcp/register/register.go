// Package register sets up another agent, in one project, with cc4u's MCP server, skills and guard.
package register

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"cc4u/internal/config"
	"cc4u/internal/hook"
	"cc4u/internal/nearest"
)

// GuardTool is the tool of cc4u's server that the hooks call.
const GuardTool = "unity_guard"

// Agent is where one keeps a project's set-up. Its paths have forward slashes.
type Agent struct {
	Name, Title string
	Next        string // what is left for the user to do

	serverFile, hookFile, skillDir string
	addServer                      func(path string) (added bool, err error)
	changingTools                  string // a matcher
	afterCall                      []hook.Event
}

func agents() []Agent {
	return []Agent{{
		Name: "claude", Title: "Claude Code", Next: "Start it in this folder, and approve the server cc4u when it asks.",
		serverFile: config.MCPFile, addServer: addJSONServer, hookFile: ".claude/settings.json", skillDir: ".claude/skills",
		changingTools: "Bash|PowerShell|Edit|Write", afterCall: []hook.Event{hook.PostToolUse, hook.PostToolUseFailure},
	}, {
		Name: "codex", Title: "Codex", Next: "Start it in this folder, and trust the folder and the hooks when it asks.",
		serverFile: ".codex/config.toml", addServer: addTOMLServer, hookFile: ".codex/hooks.json", skillDir: ".agents/skills",
		changingTools: "Bash|apply_patch", afterCall: []hook.Event{hook.PostToolUse},
	}}
}

// Names lists the agents.
func Names() (names []string) {
	for _, a := range agents() {
		names = append(names, a.Name)
	}
	return names
}

// Find takes an agent's name or title.
func Find(name string) (Agent, error) {
	for _, a := range agents() {
		if len(nearest.Same(name, []string{a.Name, strings.ReplaceAll(a.Title, " ", "")})) > 0 {
			return a, nil
		}
	}
	return Agent{}, fmt.Errorf("there is no agent %q; use %s", name, strings.Join(Names(), " or "))
}

// Step is what became of one file.
type Step struct {
	Path string // from the project's folder
	Did  string
}

const unchanged = "already set up"

// Register goes on past a file that it can't change, and leaves that as it is. A second run does what is left.
func (a Agent) Register(root string) (steps []Step, err error) {
	do := func(path string, change func(abs string) (string, error)) bool {
		did, failure := change(filepath.Join(root, path))
		if err = errors.Join(err, failure); failure == nil {
			steps = append(steps, Step{path, did})
		}
		return failure == nil
	}
	if do(a.serverFile, a.registerServer) { // the hooks call it
		do(a.hookFile, a.registerGuard)
	}
	for _, s := range builtinSkills() {
		do(a.skillDir+"/"+s.path, s.install)
	}
	return steps, err
}

func (a Agent) registerServer(path string) (string, error) {
	if added, err := a.addServer(path); !added || err != nil {
		return unchanged, err
	}
	return "added the MCP server " + hook.OwnServer, nil
}

func addJSONServer(path string) (added bool, err error) {
	err = config.AddMCPServer(path, hook.OwnServer, config.OwnMCPServer())
	if errors.Is(err, config.ErrHasMCPServer) {
		return false, nil
	}
	return err == nil, err
}

// registerGuard has the hooks call the running server, which remembers the project between calls and needs no shell.
func (a Agent) registerGuard(path string) (string, error) {
	groups := map[hook.Event]hook.Group{}
	for _, event := range append([]hook.Event{hook.UserPromptSubmit, hook.PreToolUse, hook.Stop}, a.afterCall...) {
		matcher, input := a.changingTools, `{"event": "`+event+`", "call": "${tool_use_id}"}`
		if event == hook.UserPromptSubmit || event == hook.Stop {
			matcher, input = "", `{"event": "`+event+`"}`
		}
		handler := hook.Handler{Type: hook.MCPToolType, Server: hook.OwnServer, Tool: GuardTool, Input: []byte(input)}
		groups[event] = hook.Group{Matcher: matcher, Hooks: []hook.Handler{handler}}
	}
	added, err := config.AddGuardHooks(path, groups)
	if len(added) == 0 || err != nil {
		return unchanged, err
	}
	return "added the guard as a hook on " + strings.Join(added, ", "), nil
}
