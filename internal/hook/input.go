package hook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"
)

// Input is what a hook reads on standard input. Each event sets its own fields.
type Input struct {
	SessionID      string  `json:"session_id"`
	TranscriptPath string  `json:"transcript_path"`
	Cwd            string  `json:"cwd"`
	PromptID       string  `json:"prompt_id,omitempty"`
	PermissionMode string  `json:"permission_mode,omitempty"`
	AgentID        string  `json:"agent_id,omitempty"`
	AgentType      string  `json:"agent_type,omitempty"`
	Model          string  `json:"model,omitempty"`
	Event          Event   `json:"hook_event_name"`
	Source         string  `json:"source,omitempty"`
	Reason         string  `json:"reason,omitempty"`
	Prompt         *string `json:"prompt,omitempty"`

	ToolName     string          `json:"tool_name,omitempty"`
	ToolInput    json.RawMessage `json:"tool_input,omitempty"`
	ToolResponse any             `json:"tool_response,omitempty"`
	ToolUseID    string          `json:"tool_use_id,omitempty"`
	Error        string          `json:"error,omitempty"`
	IsInterrupt  *bool           `json:"is_interrupt,omitempty"`
	Milliseconds *int64          `json:"duration_ms,omitempty"`

	Message          string `json:"message,omitempty"`
	NotificationType string `json:"notification_type,omitempty"`

	StopHookActive      *bool   `json:"stop_hook_active,omitempty"`
	AgentTranscriptPath string  `json:"agent_transcript_path,omitempty"`
	LastMessage         *string `json:"last_assistant_message,omitempty"`
}

// subjects returns what a matcher is held against.
func (in Input) subjects() []string {
	switch in.Event {
	case SessionStart:
		return []string{in.Source}
	case SessionEnd:
		return []string{in.Reason}
	case Notification:
		return []string{in.NotificationType}
	case SubagentStart, SubagentStop:
		return []string{in.AgentType}
	}
	return append([]string{in.ToolName}, otherNames[in.ToolName]...)
}

// encode leaves &, < and > as they are, since many hooks only grep their input.
func encode(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // callers give only text, numbers and valid JSON
	return text.Bytes()
}

// inASCII escapes the rest of some JSON. On Windows, Python and PowerShell read their input in the system's code page.
func inASCII(text []byte) []byte {
	escaped := make([]byte, 0, len(text))
	for _, c := range string(text) {
		if c < utf8.RuneSelf {
			escaped = append(escaped, byte(c))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, c) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return escaped
}
