// Package hook runs the user's commands at fixed points of a session, in Claude Code's format.
package hook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2"

	"cc4u/internal/nearest"
)

// Event is a point at which hooks run.
type Event string

// The events.
const (
	SessionStart       Event = "SessionStart"
	UserPromptSubmit   Event = "UserPromptSubmit"
	PreToolUse         Event = "PreToolUse"
	PermissionRequest  Event = "PermissionRequest"
	PostToolUse        Event = "PostToolUse"
	PostToolUseFailure Event = "PostToolUseFailure"
	Notification       Event = "Notification"
	SubagentStart      Event = "SubagentStart"
	SubagentStop       Event = "SubagentStop"
	Stop               Event = "Stop"
	SessionEnd         Event = "SessionEnd"
)

var events = []Event{
	SessionStart, UserPromptSubmit, PreToolUse, PermissionRequest, PostToolUse, PostToolUseFailure,
	Notification, SubagentStart, SubagentStop, Stop, SessionEnd,
}

// canBlock reports whether a hook's objection means anything.
func (e Event) canBlock() bool {
	return e != SessionStart && e != SessionEnd && e != SubagentStart && e != Notification
}

const (
	defaultTimeout = 10 * time.Minute
	promptTimeout  = 30 * time.Second        // the user is waiting
	exitTimeout    = 1500 * time.Millisecond // and wants to leave
	maxSeconds     = 86400
)

// Group is the hooks of one event that share a matcher, as a settings file has them.
type Group struct {
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []Handler `json:"hooks"`
}

// Handler says what to run.
type Handler struct {
	Type      string   `json:"type"`
	Command   string   `json:"command,omitempty"`
	Args      []string `json:"args,omitempty"` // if present, Command is a program, and there is no shell
	Shell     string   `json:"shell,omitempty"`
	If        string   `json:"if,omitempty"` // a permission rule that the call must meet
	Async     bool     `json:"async,omitempty"`
	OnFailure string   `json:"onFailure,omitempty"`

	// These are for the type mcp_tool, which only other agents run.
	Server string          `json:"server,omitempty"`
	Tool   string          `json:"tool,omitempty"`
	Input  json.RawMessage `json:"input,omitempty"`

	Timeout float64 `json:"timeout,omitempty"` // seconds
}

// The type and the server of the hooks by which other agents use cc4u's guard.
const (
	MCPToolType = "mcp_tool"
	OwnServer   = "cc4u"
)

// IsGuard reports whether the handler calls cc4u's own MCP server.
func (h Handler) IsGuard() bool { return h.Type == MCPToolType && h.Server == OwnServer }

// Hook is a handler and when it runs.
type Hook struct {
	Handler
	Event   Event
	Matcher string
	pattern *regexp2.Regexp // nil where Matcher is a list of names
}

// String names a hook in a sentence.
func (h Hook) String() string { return fmt.Sprintf("the %s hook `%s`", h.Event, h.line()) }

// Title names a hook in a list.
func (h Hook) Title() string { return fmt.Sprintf("%s `%s`", h.Event, h.line()) }

func (h Hook) line() string {
	line := strings.Join(strings.Fields(h.Command+" "+strings.Join(h.Args, " ")), " ")
	if short := fmt.Sprintf("%.60s", line); short != line {
		line = short + "…"
	}
	return line
}

func (h Hook) timeout() time.Duration {
	switch {
	case h.Timeout > 0:
		return time.Duration(min(h.Timeout, maxSeconds) * float64(time.Second))
	case h.Event == UserPromptSubmit:
		return promptTimeout
	case h.Event == SessionEnd:
		return exitTimeout
	}
	return defaultTimeout
}

// matches takes a tool's name, or whatever else the event's matcher is about, and then other names for the same.
// A regular expression sees only the first, or ^(?!Agent) would match Agent as Task.
func (h Hook) matches(names ...string) bool {
	switch {
	case h.Matcher == "" || h.Matcher == "*" || h.Event == Stop || h.Event == UserPromptSubmit:
		return true
	case h.pattern != nil:
		found, _ := h.pattern.MatchString(names[0]) // fails only by a timeout, and it has none
		return found
	}
	return slices.ContainsFunc(strings.FieldsFunc(h.Matcher, isSeparator), func(name string) bool { return slices.Contains(names, name) })
}

func isSeparator(c rune) bool { return c == '|' || c == ',' || c == ' ' }

func isPlain(c rune) bool {
	return isSeparator(c) || c == '_' || c == '-' || c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
}

// Parse reads the "hooks" of a settings file. A fault costs only the hooks that it touches, and is returned as a sentence.
// checkRule judges an "if".
func Parse(settings json.RawMessage, checkRule func(string) error) (hooks []Hook, faults []string) {
	var byEvent map[Event]json.RawMessage
	if len(settings) > 0 && json.Unmarshal(settings, &byEvent) != nil {
		return nil, []string{`"hooks" must be an object, with a key for each event`}
	}
	for _, event := range slices.Sorted(maps.Keys(byEvent)) {
		var groups []json.RawMessage
		if !slices.Contains(events, event) {
			faults = append(faults, unknownEvent(event))
		} else if json.Unmarshal(byEvent[event], &groups) != nil {
			faults = append(faults, fmt.Sprintf("%s must be a list", event))
		}
		for _, group := range groups {
			parsed, errs := parseGroup(event, group, checkRule)
			hooks = append(hooks, parsed...)
			for _, err := range errs {
				faults = append(faults, fmt.Sprintf("one for %s %v", event, err))
			}
		}
	}
	return hooks, faults
}

func unknownEvent(event Event) string {
	for _, known := range events {
		if len(nearest.Same(string(event), []string{string(known)})) > 0 {
			return fmt.Sprintf("there is no event %s; write %s", event, known)
		}
	}
	return fmt.Sprintf("cc4u has no event %s", event)
}

func parseGroup(event Event, text json.RawMessage, checkRule func(string) error) (hooks []Hook, errs []error) {
	var group struct {
		Matcher string
		Hooks   []json.RawMessage
	}
	if json.Unmarshal(text, &group) != nil || group.Hooks == nil {
		return nil, []error{errors.New(`must have the form {"matcher": "Bash", "hooks": [{"type": "command", "command": "..."}]}`)}
	}
	template := Hook{Event: event, Matcher: strings.TrimSpace(group.Matcher)}
	if template.Matcher != "*" && strings.TrimFunc(template.Matcher, isPlain) != "" {
		var err error // these are written for JavaScript, and Go's own package has no lookahead
		if template.pattern, err = regexp2.Compile(template.Matcher, regexp2.ECMAScript); err != nil {
			return nil, []error{fmt.Errorf("has the matcher %q, which is no regular expression", template.Matcher)}
		}
	}
	for _, handler := range group.Hooks {
		h := template
		err := json.Unmarshal(handler, &h.Handler)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("has a %s for %q", wrong.Value, cmp.Or(wrong.Field, "hooks"))
		}
		if h.IsGuard() { // a session has the guard built in
			continue
		}
		if err = cmp.Or(err, h.validate(checkRule)); err != nil {
			errs = append(errs, err)
		} else {
			hooks = append(hooks, h)
		}
	}
	return hooks, errs
}

func (h Handler) validate(checkRule func(string) error) error {
	switch {
	case h.Type != "command":
		return fmt.Errorf(`has the type %q, and cc4u runs only "command"`, h.Type)
	case strings.TrimSpace(h.Command) == "":
		return errors.New("has no command")
	case h.Timeout < 0:
		return errors.New("has a negative timeout")
	case h.Shell != "" && h.Shell != "bash" && h.Shell != "powershell":
		return fmt.Errorf(`has the shell %q; use "bash" or "powershell"`, h.Shell)
	case h.If != "" && checkRule(h.If) != nil:
		return fmt.Errorf(`has a bad "if": %w`, checkRule(h.If))
	}
	return nil
}
