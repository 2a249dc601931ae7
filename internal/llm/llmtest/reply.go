package llmtest

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
)

// Reply is what the server sends.
type Reply struct {
	Parts     []Part
	Stop      string // where it is not tool_use or end_turn; max_tokens cuts the last part in half
	Fault     Fault
	LateUsage bool // zeros in message_start, as GLM sends
	Numbering Numbering

	Status int // with Body and Header, a response that is no stream
	Body   string
	Header http.Header
}

// Fault breaks a stream half-way through its last part.
type Fault int

// The ways for a stream to break.
const (
	NoFault       Fault = iota
	EndEarly            // the response ends in good order, without message_stop or a finish reason
	Drop                // the connection is closed
	Stall               // nothing more comes until the client gives up
	ErrorEvent          // an overloaded_error event
	NamelessError       // an error frame with no event name
)

// Part is one block of a reply.
type Part struct{ kind, name, body, id string }

// WithID gives a call that ID, instead of a unique one.
func (p Part) WithID(id string) Part {
	p.id = id
	return p
}

// Say is text.
func Say(text string) Part { return Part{kind: "text", body: text} }

// Think is a thinking block, signed for the request that it answers. It must come before other kinds of part.
func Think(text string) Part { return Part{kind: "thinking", body: text} }

// Redacted is a redacted thinking block.
func Redacted() Part { return Part{kind: "redacted_thinking"} }

// Call is a tool call. Its input is JSON text, sent as it is, or a value to marshal.
func Call(name string, input any) Part {
	text, isText := input.(string)
	if !isText {
		text = mustJSON(input)
	}
	return Part{kind: "tool_use", name: name, body: text}
}

// With is an ordinary reply.
func With(parts ...Part) Reply { return Reply{Parts: parts} }

// Fail is an HTTP error in Anthropic's form.
func Fail(status int, kind, message string) Reply {
	return Reply{Status: status, Body: errorJSON(kind, message)}
}

func errorJSON(kind, message string) string {
	return fmt.Sprintf(`{"type":"error","error":{"type":%q,"message":%s}}`, kind, mustJSON(message))
}

func (r Reply) send(ctx context.Context, w http.ResponseWriter, req *Request) {
	if r.Status != 0 {
		w.Header().Set("Content-Type", "application/json")
		for name := range r.Header {
			w.Header().Set(name, r.Header.Get(name))
		}
		w.WriteHeader(r.Status)
		fmt.Fprint(w, r.Body)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	switch {
	case req.Chat != nil:
		r.streamChat(w, req)
	case req.Responses != nil:
		r.streamResponses(w, req)
	default:
		r.stream(w, req)
	}
	_ = http.NewResponseController(w).Flush() // fails only if the client has gone
	switch r.Fault {
	case EndEarly:
		if req.Chat != nil {
			fmt.Fprint(w, "data: [DONE]\n\n")
		}
	case Drop:
		panic(http.ErrAbortHandler)
	case Stall:
		<-ctx.Done()
	case ErrorEvent:
		fmt.Fprintf(w, "event: error\ndata: %s\n\n", errorJSON("overloaded_error", "Overloaded"))
	case NamelessError:
		fmt.Fprint(w, "data: {\"error\":{\"message\":\"the upstream went away\"}}\n\n")
	}
}

func (r Reply) stream(w io.Writer, req *Request) {
	input := fmt.Sprintf(`"input_tokens":%d,"cache_read_input_tokens":%d,"cache_creation_input_tokens":%d,`,
		req.Usage.Input, req.Usage.CacheRead, req.Usage.CacheWrite)
	early, late := input, ""
	if r.LateUsage {
		early, late = `"input_tokens":0,`, input
	}
	send(w, "message_start", `,"message":{"role":"assistant","content":[],"usage":{%s"output_tokens":1}}`, early)
	send(w, "ping", "")

	stop, size := "end_turn", 0
	for i, part := range r.Parts {
		last := i == len(r.Parts)-1
		part.stream(w, req, i, last && (r.Fault != NoFault || r.Stop == "max_tokens"))
		if last && r.Fault != NoFault {
			return
		}
		send(w, "content_block_stop", `,"index":%d`, i)
		if size += len(part.body); part.kind == "tool_use" {
			stop = "tool_use"
		}
	}
	send(w, "message_delta", `,"delta":{"stop_reason":%q},"usage":{%s"output_tokens":%d}`, cmp.Or(r.Stop, stop), late, size/4+1)
	send(w, "message_stop", "")
}

// stream sends the part in two pieces, or only the first.
func (p Part) stream(w io.Writer, req *Request, index int, cut bool) {
	id := fmt.Sprintf("%d_%d", req.serial, index)
	block, delta := Block{Type: p.kind}, `"text_delta","text"`
	switch p.kind {
	case "thinking":
		delta = `"thinking_delta","thinking"`
	case "redacted_thinking":
		block.Data = req.prompt.sign("", id)
	case "tool_use":
		block.ID, block.Name, block.Input = cmp.Or(p.id, "toolu_"+id), p.name, []byte("{}")
		delta = `"input_json_delta","partial_json"`
	}
	send(w, "content_block_start", `,"index":%d,"content_block":%s`, index, mustJSON(block))
	runes := []rune(p.body)
	for _, piece := range [][]rune{runes[:len(runes)/2], runes[len(runes)/2:]} {
		if len(piece) > 0 {
			send(w, "content_block_delta", `,"index":%d,"delta":{"type":%s:%s}`, index, delta, mustJSON(string(piece)))
		}
		if cut {
			return
		}
	}
	if p.kind == "thinking" {
		send(w, "content_block_delta", `,"index":%d,"delta":{"type":"signature_delta","signature":%q}`, index, req.prompt.sign(p.body, id))
	}
}

func send(w io.Writer, kind, fields string, args ...any) {
	fmt.Fprintf(w, "event: %s\ndata: {\"type\":%q%s}\n\n", kind, kind, fmt.Sprintf(fields, args...))
}
