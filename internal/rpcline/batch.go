package rpcline

import (
	"encoding/json"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// batch gathers the replies to an array of messages. The SDK gets those one by one:
// it hangs up on an empty array, and on any under a version of MCP that has no batches.
type batch struct {
	due     []jsonrpc.ID
	replies []json.RawMessage
}

// admitBatch returns a line for each message of the array.
func (s *Stream) admitBatch(items []json.RawMessage) (lines []byte) {
	b := &batch{}
	for _, item := range items {
		message, refused := decode(item)
		id, isCall := callID(message)
		switch {
		case refused != nil:
			b.replies = append(b.replies, refused)
			continue
		case isCall && slices.Contains(b.due, id):
			b.replies = append(b.replies, refusal(envelope{}, codeInvalidRequest, "each request of a batch needs an ID of its own"))
			continue
		case isCall:
			b.due = append(b.due, id)
		}
		lines = append(append(lines, item...), '\n')
	}
	s.due.Add(int64(len(b.due)))
	s.writing.Lock()
	defer s.writing.Unlock()
	s.batches = append(s.batches, b)
	_ = s.sendIfWhole(b) // the SDK learns of a broken output by itself
	return lines
}

// claim returns the batch that waits for a reply, and gives it that. The caller holds s.writing.
func (s *Stream) claim(reply []byte) *batch {
	for _, b := range s.batches {
		message, _ := jsonrpc.DecodeMessage(reply)
		response, ok := message.(*jsonrpc.Response)
		if !ok {
			break
		}
		if i := slices.Index(b.due, response.ID); i >= 0 {
			b.due, b.replies = slices.Delete(b.due, i, i+1), append(b.replies, slices.Clone(reply))
			return b
		}
	}
	return nil
}

// sendIfWhole needs s.writing held. A batch of notifications has no reply.
func (s *Stream) sendIfWhole(b *batch) error {
	if len(b.due) > 0 {
		return nil
	}
	s.batches = slices.DeleteFunc(s.batches, func(other *batch) bool { return other == b })
	if len(b.replies) == 0 {
		return nil
	}
	return json.NewEncoder(s.out).Encode(b.replies)
}
