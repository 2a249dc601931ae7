package exchange

import (
	"fmt"
	"strings"

	"cc4u/internal/llm"
)

const (
	endTurn llm.StopReason = "end_turn"
	toolUse llm.StopReason = "tool_use"
)

// SetStop takes a stop reason in any vendor's words, since gateways pass on their upstream's.
// It keeps the Messages format's, which are those of the event stream, and fails for one that means a fault.
func (d *Draft) SetStop(reason string) error {
	word, _, _ := strings.Cut(strings.ToLower(reason), ":") // Gemini adds its own, as in "content_filter: RECITATION"
	switch word {
	case "", "null":
	case "stop_sequence", string(llm.StopPause):
		d.Stop = llm.StopReason(word)
	case "length", "max_tokens", "max_output_tokens":
		d.Stop = llm.StopMaxTokens
	case string(llm.StopWindowFull), "model_length", "context_length_exceeded":
		d.Stop = llm.StopWindowFull
	case "refusal", "content_filter", "sensitive", "safety", "recitation", "prohibited_content", "blocklist", "spii":
		d.Stop = llm.StopRefusal
	case "error", "abort", "cancelled", "network_error", "insufficient_system_resource", "function_call_filter", "malformed_function_call":
		return fmt.Errorf("it ended with the reason %q", excerpt(tidy(reason)))
	default:
		if !d.Stop.Cut() { // a gateway may add a "stop" of its own
			d.Stop = endTurn
		}
	}
	return nil
}
