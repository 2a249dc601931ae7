package hook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

const (
	blockingExit = 2
	maxTextRunes = 10_000 // of each thing that a hook says
)

// Permission is a hook's word on whether a call needs approval.
type Permission int

// Of several hooks, the highest holds. To deny is to block.
const (
	Undecided Permission = iota
	Allow
	Ask
)

// Outcome is what the hooks of an event said, taken together.
type Outcome struct {
	Blocks     []string // objections, each naming its hook
	Halt       string   // why the agent must stop altogether, if it must
	Permission Permission
	Question   string          // the reason for Ask
	Input      json.RawMessage // in place of the call's
	Context    []string        // for the model
	Warnings   []string        // for the user
}

// Objection is empty if no hook blocks or halts.
func (o Outcome) Objection() string { return cmp.Or(strings.Join(o.Blocks, "\n"), o.Halt) }

func (o *Outcome) add(other Outcome) {
	o.Blocks, o.Context, o.Warnings = appendNew(o.Blocks, other.Blocks), appendNew(o.Context, other.Context), appendNew(o.Warnings, other.Warnings)
	o.Halt, o.Question, o.Permission = cmp.Or(o.Halt, other.Halt), cmp.Or(o.Question, other.Question), max(o.Permission, other.Permission)
	if other.Input != nil {
		o.Input = other.Input
	}
}

// Output is the JSON that a hook may print.
type Output struct {
	Continue      *bool    `json:"continue,omitempty"`
	StopReason    string   `json:"stopReason,omitempty"`
	SystemMessage string   `json:"systemMessage,omitempty"`
	Decision      string   `json:"decision,omitempty"`
	Reason        string   `json:"reason,omitempty"`
	Specific      Specific `json:"hookSpecificOutput,omitzero"`
	Misplaced     string   `json:"permissionDecision,omitempty"` // a common slip
}

// Specific is the part of an Output that depends on the event.
type Specific struct {
	Event              Event           `json:"hookEventName"`
	Context            string          `json:"additionalContext,omitempty"`
	PermissionDecision string          `json:"permissionDecision,omitempty"`
	PermissionReason   string          `json:"permissionDecisionReason,omitempty"`
	UpdatedInput       json.RawMessage `json:"updatedInput,omitempty"`
	Decision           struct {        // of a PermissionRequest
		Behavior     string          `json:"behavior"`
		Message      string          `json:"message"`
		Interrupt    bool            `json:"interrupt"`
		UpdatedInput json.RawMessage `json:"updatedInput"`
	} `json:"decision,omitzero"`
}

// printed is what came of running a hook.
type printed struct {
	stdout, stderr string
	code           int
	err            error // it didn't start, or didn't end
}

// interpret takes valid JSON whatever the exit code, except that code 2 blocks whatever the JSON.
func (h Hook) interpret(p printed) (o Outcome) {
	failure := p.err
	switch {
	case failure != nil:
	case strings.HasPrefix(p.stdout, "{") && (json.Valid([]byte(p.stdout)) || h.Event != SessionStart && h.Event != UserPromptSubmit):
		o, failure = h.decode(p.stdout)
	case p.code != 0:
		failure = fmt.Errorf("exit code %d", p.code)
	case p.stdout != "" && (h.Event == SessionStart || h.Event == UserPromptSubmit):
		o.Context = []string{h.says(p.stdout)}
	case strings.Contains(p.stdout, `"permissionDecision"`), strings.Contains(p.stdout, `"decision"`):
		failure = errors.New("its decision was ignored, since other text comes before the JSON")
	}
	switch {
	case p.code == blockingExit && len(o.Blocks) == 0:
		o.Blocks = []string{h.says(p.stderr)}
	case failure != nil:
		text := strings.TrimSuffix(fmt.Sprintf("%s failed (%v): %s", h, failure, clip(p.stderr)), ": ")
		if o.Warnings = append(o.Warnings, text); h.OnFailure == "block" {
			o.Blocks, o.Warnings = []string{text}, nil
		}
	}
	if !h.Event.canBlock() {
		o.Warnings, o.Blocks = append(o.Warnings, o.Blocks...), nil
	}
	return o
}

func (h Hook) decode(text string) (o Outcome, err error) {
	var out Output
	if err := json.Unmarshal([]byte(text), &out); err != nil {
		if out.Decision == "block" || out.Specific.PermissionDecision == "deny" { // a refusal holds though its reason is a list
			o.Blocks = []string{h.says(text)}
		}
		return o, fmt.Errorf("its output is not the JSON of a hook: %w", err)
	}
	s := out.Specific
	if s.Event != "" && s.Event != h.Event {
		return o, fmt.Errorf("its hookEventName is %s", s.Event)
	}
	if out.Continue != nil && !*out.Continue || s.Decision.Interrupt {
		o.Halt = h.says(cmp.Or(out.StopReason, s.Decision.Message))
	}
	if out.SystemMessage != "" {
		o.Warnings = []string{clip(out.SystemMessage)}
	}
	if s.Context != "" {
		o.Context = []string{h.says(s.Context)}
	}
	if strings.HasPrefix(string(s.UpdatedInput), "{") {
		o.Input = s.UpdatedInput
	}
	reason := h.says(cmp.Or(s.PermissionReason, s.Decision.Message, out.Reason))
	for _, decision := range []string{out.Decision, s.PermissionDecision, s.Decision.Behavior} {
		switch strings.ToLower(decision) {
		case "block", "deny":
			o.Blocks = []string{reason}
		case "approve", "allow":
			o.Permission = max(o.Permission, Allow)
		case "ask":
			o.Permission, o.Question = Ask, reason
		case "":
		default:
			err = fmt.Errorf("cc4u knows no decision %q", decision)
		}
	}
	if out.Misplaced != "" && s.PermissionDecision == "" {
		err = errors.New("its permissionDecision was ignored, since that belongs in hookSpecificOutput")
	}
	if strings.HasPrefix(string(s.Decision.UpdatedInput), "{") { // what it allowed is not what would run
		o.Permission, err = Undecided, errors.New("only a PreToolUse hook can change the input")
	}
	return o, err
}

func (h Hook) says(text string) string {
	if text == "" {
		return h.String() + " gave no reason"
	}
	return h.String() + " says: " + clip(text)
}

func clip(text string) string {
	if short := fmt.Sprintf("%.*s", maxTextRunes, text); len(short) < len(text) {
		return short + "\n[The rest is cut.]"
	}
	return text
}
