package agent

import (
	"slices"

	"cc4u/internal/llm"
)

// The functions here are the only ones that change what was already sent.
// They replace messages instead of changing them: see llm.Message.

// clear puts stubs in place of results, and returns the index of the first message that changed.
func (h *History) clear(stubs []Stub) (first int) {
	first = len(h.Messages)
	for i, m := range h.Messages {
		for j, b := range m.Blocks {
			if len(stubs) == 0 || b.Kind != llm.KindToolResult || b.ID != stubs[0].CallID {
				continue
			}
			if h.Messages[i] == m {
				h.Messages[i] = &llm.Message{Role: m.Role, Blocks: slices.Clone(m.Blocks)}
			}
			h.Messages[i].Blocks[j].Content = []llm.Block{llm.Text(stubs[0].Text)}
			stubs, first = stubs[1:], min(first, i)
		}
	}
	return first
}

func (h *History) compact(text string, kept int) {
	tail := h.Messages[max(0, len(h.Messages)-kept):]
	h.Messages = append([]*llm.Message{{Role: llm.User, Blocks: []llm.Block{h.noteBlock(text, "")}}}, tail...)
}

// rewrite settles a change to the messages from an index on, which voids the thinking that follows it.
func (h *History) rewrite(from int, keepsThinking bool) {
	estimate := h.FixedTokens()
	for i, m := range h.Messages {
		if i >= from && !keepsThinking && slices.ContainsFunc(m.Blocks, llm.Block.IsThinking) {
			h.Messages[i] = &llm.Message{Role: m.Role, Blocks: slices.DeleteFunc(slices.Clone(m.Blocks), llm.Block.IsThinking)}
		}
		estimate += llm.EstimateBlocks(h.Messages[i].Blocks)
	}
	h.size.rescale(estimate)
}
