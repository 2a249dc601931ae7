package compact

import (
	"cmp"
	"fmt"
	"slices"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
)

const (
	resultsKept = 3
	// A stub takes about this many tokens at most, so a smaller result is left alone, and so is a stub.
	stubTokens    = 200
	maxInputShown = 120 // bytes
)

// exchange is a call and its result.
type exchange struct{ call, result llm.Block }

// clear replaces old results with stubs, if that frees enough to be worth restarting the cache.
func (c *Compactor) clear() {
	history := &c.Agent.History
	old := slices.DeleteFunc(oldExchanges(history.Messages), func(x exchange) bool {
		return x.call.Name == skillTool || llm.EstimateBlocks(x.result.Content) <= stubTokens
	})
	freed := 0
	for _, x := range old {
		freed += llm.EstimateBlocks(x.result.Content) - stubTokens/2
	}
	whole := history.FixedTokens() + estimate(history.Messages)
	if float64(freed) < cmp.Or(c.Thresholds.ClearAtLeast, defaultClearAtLeast)*float64(whole) {
		return
	}
	stubs := make([]agent.Stub, len(old))
	for i, x := range old {
		where := "Repeat the call to see the image again."
		if len(llm.OfKind(x.result.Content, llm.KindImage)) == 0 {
			where = "It is in " + c.save(llm.TextOf(x.result.Content))
		}
		stubs[i] = agent.Stub{CallID: x.call.ID, Text: fmt.Sprintf("[Cleared to save room: the result of %s %s. %s ]",
			x.call.Name, head(string(x.call.Input), maxInputShown), where)}
	}
	c.Agent.Record(agent.Event{Type: agent.Cleared, Stubs: stubs, KeepsThinking: c.KeepsThinking})
}

// oldExchanges leaves out the latest few, and all that the model has yet to read.
func oldExchanges(messages []*llm.Message) []exchange {
	var all []exchange
	var calls []llm.Block
	read := 0
	for _, m := range messages {
		if m.Role == llm.Assistant {
			calls, read = llm.OfKind(m.Blocks, llm.KindToolUse), len(all)
		}
		for i, result := range llm.OfKind(m.Blocks, llm.KindToolResult) {
			all = append(all, exchange{calls[i], result})
		}
	}
	return all[:max(0, min(read, len(all)-resultsKept))]
}

// save returns where the text can be read. The log has it too, if less handily.
func (c *Compactor) save(text string) string {
	if path, err := c.Outputs.Save(text); err == nil {
		return path
	}
	return c.Transcript
}

func estimate(messages []*llm.Message) int {
	tokens := 0
	for _, m := range messages {
		tokens += llm.EstimateBlocks(m.Blocks)
	}
	return tokens
}
