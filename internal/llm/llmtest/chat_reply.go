package llmtest

import (
	"cmp"
	"fmt"
	"io"
	"strings"
)

// Numbering is how the chat side tells the calls of one reply apart.
type Numbering int

// The ways that servers number calls.
const (
	InOrder     Numbering = iota
	Interleaved           // every call starts before any goes on
	AllZero               // each has the index 0
	Bare                  // no index and no ID
)

func (r Reply) streamChat(w io.Writer, req *Request) {
	fmt.Fprint(w, ": keep-alive\r\n\r\n")
	sendDelta(w, `"role":"assistant","content":null`)
	finish, size, calls := "stop", 0, 0
	var heldBack []string
	for i, part := range r.Parts {
		id := fmt.Sprintf("%d_%d", req.serial, i)
		deltas := part.chatDeltas(req, id, i)
		if part.kind == "tool_use" {
			deltas = part.callDeltas(req.Model, r.Numbering, id, calls)
			finish, calls = "tool_calls", calls+1
		}
		switch {
		case i == len(r.Parts)-1 && (r.Fault != NoFault || r.Stop == "max_tokens"):
			deltas = deltas[:min(1, len(deltas))]
		case part.kind == "tool_use" && r.Numbering == Interleaved:
			deltas, heldBack = deltas[:1], append(heldBack, deltas[1:]...)
		}
		sendDelta(w, deltas...)
		size += len(part.body)
	}
	if r.Fault != NoFault {
		return
	}
	sendDelta(w, heldBack...)
	finish = cmp.Or(map[string]string{"max_tokens": "length", "refusal": "content_filter"}[r.Stop], r.Stop, finish)
	fmt.Fprintf(w, "data: {\"choices\":[{\"index\":0,\"delta\":{},\"finish_reason\":%q}]}\n\n", finish)
	if req.Chat.StreamOptions.IncludeUsage {
		fmt.Fprintf(w, `data: {"choices":[],"usage":{"prompt_tokens":%d,"completion_tokens":%d,"prompt_tokens_details":{"cached_tokens":%d}}}`+"\n\n",
			req.Tokens(), size/4+1, req.Usage.CacheRead)
	}
	fmt.Fprint(w, "data: [DONE]\n\n")
}

// chatDeltas are the pieces of text or reasoning.
func (p Part) chatDeltas(req *Request, id string, index int) []string {
	first, second := p.halves()
	detail := func(kind, key, value string) string {
		return fmt.Sprintf(`"reasoning_details":[{"type":%q,%q:%s,"format":"test-v1","index":%d}]`, kind, key, value, index)
	}
	field := req.Chat.field
	switch {
	case p.kind == "text":
		return []string{`"content":` + first, `"content":` + second}
	case p.kind == "thinking" && field == ReasoningDetails:
		return []string{
			`"reasoning":` + first + "," + detail("reasoning.text", "text", first),
			`"reasoning":` + second + "," + detail("reasoning.text", "text", second),
			detail("reasoning.text", "signature", mustJSON(req.prompt.sign(p.body, id))),
		}
	case p.kind == "thinking":
		return []string{fmt.Sprintf("%q:%s", field, first), fmt.Sprintf("%q:%s", field, second)}
	case p.kind == "redacted_thinking" && field == ReasoningDetails:
		return []string{detail("reasoning.encrypted", "data", mustJSON(req.prompt.sign("", id)))}
	}
	return nil
}

func (p Part) callDeltas(model string, numbering Numbering, id string, index int) []string {
	first, second := p.halves()
	place, identity := fmt.Sprintf(`"index":%d,`, index), fmt.Sprintf(`"id":%q,`, cmp.Or(p.id, "call_"+id))
	switch numbering {
	case AllZero:
		place = `"index":0,`
	case Bare:
		place, identity = "", ""
	}
	if index == 0 && strings.HasPrefix(model, "gemini") {
		identity += `"extra_content":` + geminiSignature(model+p.name) + ","
	}
	return []string{
		fmt.Sprintf(`"tool_calls":[{%s%s"type":"function","function":{"name":%q,"arguments":%s}}]`, place, identity, p.name, first),
		fmt.Sprintf(`"tool_calls":[{%s"function":{"arguments":%s}}]`, place, second),
	}
}

// halves are the body as two JSON strings.
func (p Part) halves() (first, second string) {
	runes := []rune(p.body)
	first = string(runes[:len(runes)/2])
	return mustJSON(first), mustJSON(strings.TrimPrefix(p.body, first))
}

func sendDelta(w io.Writer, deltas ...string) {
	for _, fields := range deltas {
		fmt.Fprintf(w, "data: {\"choices\":[{\"index\":0,\"delta\":{%s},\"finish_reason\":null}],\"usage\":null}\n\n", fields)
	}
}
