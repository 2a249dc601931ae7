package e2e

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
)

// Each stream here says "On it." and writes the file "made", with these arguments.
const (
	asObject = `{"path":"made","content":"x"}`
	asString = `"{\"path\":\"made\",\"content\":\"x\"}"`
)

// streamsOf are the frames of such a reply as the format documents them. The last is the first that makes it whole.
var streamsOf = map[llm.Format][]string{
	llm.Messages: {
		`{"type":"message_start","message":{"usage":{"input_tokens":7}}}`,
		`{"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}`,
		`{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"On it."}}`,
		`{"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"c","name":"write","input":{}}}`,
		`{"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":` + asString + `}}`,
		`{"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"output_tokens":3}}`,
	},
	llm.Chat: {
		`{"choices":[{"delta":{"content":"On it."}}]}`,
		`{"choices":[{"delta":{"tool_calls":[{"index":0,"id":"c","function":{"name":"write","arguments":` + asString + `}}]}}]}`,
		`{"choices":[{"delta":{},"finish_reason":"tool_calls"}],"usage":{"prompt_tokens":7,"completion_tokens":3}}`,
	},
	llm.Responses: {
		`{"type":"response.output_item.added","output_index":0,"item":{"type":"message","id":"m"}}`,
		`{"type":"response.output_text.delta","output_index":0,"item_id":"m","delta":"On it."}`,
		`{"type":"response.output_item.done","output_index":1,"item":{"type":"function_call","call_id":"c","name":"write","arguments":` + asString + `}}`,
		`{"type":"response.completed","response":{"output":[],"usage":{"input_tokens":7,"output_tokens":3}}}`,
	},
}

func (w *world) requireUnderstood(name string, stream reply) {
	w.t.Helper()
	must(w.t, os.RemoveAll(w.path("made")))
	w.script(stream, done)
	out := w.run("-p", "Hi", "--permission-mode", "bypass", "--output-format", "stream-json").stdout
	equal(w.t, name+": retries", streamed(w.t, out, agent.Retried), "")
	equal(w.t, name+": text shown", streamed(w.t, out, agent.TextDelta), "On it.done")
	equal(w.t, name+": calls", len(w.model.Last().Results()), 1)
	equal(w.t, name+": the call ran", w.exists("made"), true)
	contains(w.t, w.model.Last().Text(), "On it.")
	usage := events(w.t, out, agent.Replied)[0].Usage
	equal(w.t, name+": usage", [2]int{usage.Input, usage.Output}, [2]int{7, 3})
}

func TestAnyPlainFramingIsUnderstood(t *testing.T) {
	inEveryFormat(t, func(t *testing.T, format llm.Format) {
		w := gatewayWorld(t, format)
		framed := func(before, after string) string { return before + strings.Join(streamsOf[format], after+before) }
		for name, body := range map[string]string{
			"nothing after the stop reason": framed("data: ", "\n\n"),
			"[DONE]":                        framed("data: ", "\n\n") + "\n\ndata: [DONE]\n\n",
			"a BOM and CRLF":                "\uFEFF" + framed("data:", "\r\n\r\n") + "\r\n",
			"no blank lines":                framed("data: ", "\n"),
			"keep-alives":                   framed(": hi\ndata: ping\n\ndata:\n\ndata: {}\n\nevent: ping\ndata: 1\n\nid: 1\nevent: message\ndata: ", "\n\n"),
			"frames of its own":             framed("data: {\"type\":\"billing\",\"left\":1}\n\ndata: ", "\n\n"),
			"data on several lines":         strings.ReplaceAll(framed("data: ", "\n\n"), "data: {", "data: {\ndata: "),
			"a value to a line":             framed("", "\n"),
			"an array":                      "[" + framed("", ",\n") + "]",
		} {
			w.requireUnderstood(name, failing(200, body))
		}
		dropped := chatStream(streamsOf[format]...)
		dropped.Header.Set("Content-Length", "9999")
		w.requireUnderstood("a connection dropped after the stop reason", dropped)
		w.requireUnderstood("labelled as a page", reply{Status: 200, Body: dropped.Body, Header: http.Header{"Content-Type": {"text/html"}}})
	})
}

func TestPlainDeparturesFromAFormatAreUnderstood(t *testing.T) {
	const usage = `"usage":{"input_tokens":"7","output_tokens":3.0,"cache_read_input_tokens":null,"input_tokens_details":[]}`
	const chatUsage = `"usage":{"prompt_tokens":"7","completion_tokens":3.0,"prompt_tokens_details":[],"cost":{"total":1}}`
	const chatMessage = `"message":{"content":"On it.","tool_calls":[{"id":"c","function":{"name":"write","arguments":` + asString + `}}]}`
	const output = `"output":[{"type":"message","content":[{"type":"output_text","text":"On it."}]},` +
		`{"type":"function_call","call_id":"c","name":"write","arguments":` + asObject + `}]`
	cases := map[llm.Format]map[string]reply{
		llm.Messages: {
			"a whole reply": failing(200, "\n\n{\n"+`"type":"message","content":[{"type":"text","text":"On it."},`+
				`{"type":"tool_use","id":"c","name":"write","input":`+asObject+`}],`+"\n"+`"stop_reason":"tool_use",`+usage+"}"),
			"a block never started, and other types": chatStream(
				`{"type":"content_block_delta","index":"0","delta":{"type":"text_delta","text":"On it."},"error":null,"usage":[]}`,
				`{"type":"content_block_start","index":"0","content_block":{"type":"tool_use","id":5,"name":"write","input":""}}`,
				`{"type":"content_block_delta","index":0,"delta":{"partial_json":`+asObject+`}}`,
				`{"type":"message_delta","delta":{"stop_reason":"tool_calls"},`+usage+`}`),
			"text in a block of another kind, and input at the start": chatStream(
				`{"type":"content_block_start","index":0,"content_block":{"type":"server_tool_use"}}`,
				`{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"On it."}}`,
				`{"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"c","name":"write","input":`+asString+`}}`,
				`{"type":"message_stop",`+usage+`}`),
		},
		llm.Chat: {
			"a whole reply": failing(200, `{"choices":[{`+chatMessage+`}],`+chatUsage+`}`),
			"lists, objects and strings": chatStream(
				`{"choices":[{"delta":{"content":[{"type":"thinking","thinking":[{"type":"text","text":"Hm"}]},{"type":"text","text":"On it."}],"tool_calls":""},"finish_reason":"null"}],"error":""}`,
				`{"choices":[{"delta":{"content":null,"tool_calls":[{"index":"0","id":5,"function":{"name":"write","arguments":`+asObject+`}}]}}],"usage":[]}`,
				`{"choices":[{"delta":[],"finish_reason":"STOP"}],`+chatUsage+`}`),
			"the whole again at the end": chatStream(streamsOf[llm.Chat][0], streamsOf[llm.Chat][1], `{"choices":[{`+chatMessage+`,"finish_reason":"stop"}],`+chatUsage+`}`),
			"the older form of a call": chatStream(
				`{"choices":[{"delta":{"content":"On it.","function_call":{"name":"write","arguments":` + asString + `}},"finish_reason":"function_call"}],` + chatUsage + `}`),
		},
		llm.Responses: {
			"a whole reply":       failing(200, `{"object":"response","status":"completed","error":null,`+output+`,`+usage+`}`),
			"only the last event": chatStream(`{"type":"response.completed","response":{` + output + `,` + usage + `}}`),
			"items never started or done, and IDs that change": chatStream(
				`{"type":"response.output_text.delta","item_id":"a","delta":"On "}`,
				`{"type":"response.output_text.delta","item_id":"b","delta":"it."}`,
				`{"type":"response.function_call_arguments.delta","output_index":"1","item_id":"c","delta":"{\"path\""}`,
				`{"type":"response.completed","response":{`+output+`,`+usage+`}}`),
		},
	}
	inEveryFormat(t, func(t *testing.T, format llm.Format) {
		w := gatewayWorld(t, format)
		for name, stream := range cases[format] {
			w.requireUnderstood(name, stream)
		}
	})
}

func TestStreamThatIsCutAnywhereIsRetried(t *testing.T) {
	inEveryFormat(t, func(t *testing.T, format llm.Format) {
		frames := streamsOf[format]
		whole := chatStream(frames...).Body
		cuts := []reply{failing(200, whole[:len(whole)-3]), failing(200, frames[0][:20]), failing(200, "")}
		for i := 1; i < len(frames); i++ {
			cuts = append(cuts, chatStream(append(frames[:i:i], "[DONE]")...), failing(200, strings.Join(frames[:i], "\n")))
		}
		if format == llm.Messages {
			for _, i := range []int{3, 4} { // in the text, and in the call
				cuts = append(cuts, chatStream(append(frames[:i:i], `{"type":"message_stop"}`)...))
			}
		}
		w := gatewayWorld(t, format)
		for _, cut := range cuts {
			w.script(cut, done)
			contains(t, w.run("-p", "Hi", "--permission-mode", "bypass").stderr, "retry 1")
			if w.exists("made") || len(w.model.Last().Results()) > 0 {
				t.Fatalf("a call was taken from %q", cut.Body)
			}
		}
	})
}

func TestStopReasonInEveryPieceDoesNotHideADroppedConnection(t *testing.T) {
	const piece = `{"choices":[{"delta":{"content":"half"},"finish_reason":"stop"}]}`
	dropped := chatStream(piece, piece)
	dropped.Header.Set("Content-Length", "9999")
	equal(t, "answer", gatewayWorld(t, llm.Chat, dropped, done).run("-p", "Hi").stdout, "done\n")
}

func TestAMalformedEventShowsNoKey(t *testing.T) {
	w := gatewayWorld(t, llm.Chat, chatStream(`{"choices":"none for dummy-key"}`), done)
	stderr := w.run("-p", "Hi").stderr
	contains(t, stderr, "malformed", "none for [key]")
	lacks(t, stderr+w.read(w.sessionFiles("log.jsonl")[0]), "dummy-key")
}
