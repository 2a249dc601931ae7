package llmtest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const maxImageBytes = 5 << 20

var plainID = regexp.MustCompile(`^[a-zA-Z0-9_-]+$`)

// validate checks the rules that need no history. See prompt for cache marks and thinking.
func (r *Request) validate() error {
	switch {
	case r.Model == "" || r.MaxTokens < 1 || !r.Stream:
		return errors.New("model, max_tokens and stream are required")
	case r.Thinking != nil && r.Thinking.Type == "enabled" && (r.Thinking.Budget < 1024 || r.Thinking.Budget >= r.MaxTokens):
		return errors.New("thinking.budget_tokens must be at least 1024 and less than max_tokens")
	case len(r.Messages)%2 == 0:
		return errors.New("messages must start and end with the user's")
	}
	names := map[string]bool{}
	for _, t := range r.Tools {
		hasSchema := strings.Contains(string(t.Schema), `"type":"object"`) || t.Schema == nil && strings.Contains(r.Model, "gemini")
		if t.Name == "" || names[t.Name] || !hasSchema {
			return fmt.Errorf("tool %q needs a unique name and an object schema", t.Name)
		}
		names[t.Name] = true
	}
	if err := validateBlocks(r.System); err != nil {
		return fmt.Errorf("system: %w", err)
	}
	pairs := pairing{seen: map[string]bool{}}
	for i, m := range r.Messages {
		if err := errors.Join(m.validate(i), pairs.next(m)); err != nil {
			return fmt.Errorf("messages.%d: %w", i, err)
		}
	}
	return nil
}

// checkCallIDs is a rule of the Messages format alone.
func (r *Request) checkCallIDs() error {
	for _, call := range r.Blocks("tool_use") {
		if !plainID.MatchString(call.ID) {
			return fmt.Errorf("tool_use.id %q should match %v", call.ID, plainID)
		}
	}
	return nil
}

func (m Message) validate(position int) error {
	switch {
	case m.Role != []string{"user", "assistant"}[position%2]:
		return errors.New("roles must alternate") // chat templates of local models insist
	case len(m.Content) == 0:
		return errors.New("content must not be empty")
	case m.Content[len(m.Content)-1].isThinking():
		return errors.New("the final block cannot be thinking")
	}
	return validateBlocks(m.Content)
}

func validateBlocks(blocks []Block) error {
	for _, b := range blocks {
		var ok bool
		switch b.Type {
		case "text":
			ok = strings.TrimSpace(b.Text) != ""
		case "thinking":
			ok = b.Thinking != nil && b.Signature != nil
		case "redacted_thinking":
			ok = b.Data != ""
		case "image":
			ok = b.Source != nil && len(b.Source.Data) > 0 && len(b.Source.Data)*4/3 <= maxImageBytes
		case "tool_use":
			ok = b.ID != "" && b.Name != "" && strings.HasPrefix(string(b.Input), "{")
		case "tool_result":
			ok = validateBlocks(b.Content) == nil && (!b.IsError || len(b.Content) > 0)
		}
		if !ok || (b.isThinking() && b.Cache != nil) {
			return fmt.Errorf("an empty or malformed %q block", b.Type)
		}
	}
	return nil
}

func (b Block) isThinking() bool { return b.Type == "thinking" || b.Type == "redacted_thinking" }

// pairing checks that each call is answered at the start of the next turn, and in order.
type pairing struct {
	seen    map[string]bool
	waiting []string
}

func (p *pairing) next(m Message) error {
	var calls, answers []string
	for i, b := range m.Content {
		switch b.Type {
		case "tool_use":
			if p.seen[b.ID] || m.Role != "assistant" {
				return fmt.Errorf("tool_use %s is repeated or misplaced", b.ID)
			}
			p.seen[b.ID] = true
			calls = append(calls, b.ID)
		case "tool_result":
			if i != len(answers) {
				return errors.New("tool_result blocks must come first")
			}
			answers = append(answers, b.ToolUseID)
		}
	}
	if !slices.Equal(answers, p.waiting) {
		return fmt.Errorf("the calls %v got the results %v", p.waiting, answers)
	}
	p.waiting = calls
	return nil
}
