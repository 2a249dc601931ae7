package e2e

import (
	"strings"
	"testing"

	"cc4u/internal/llm"
	"cc4u/internal/llm/llmtest"
)

func signaturesOf(r *request) string {
	var signatures []string
	for _, call := range r.Blocks("tool_use") {
		signatures = append(signatures, strings.Trim(strings.TrimPrefix(call.Extra, `{"google":{"thought_signature":`), `"}`))
	}
	return strings.Join(signatures, ",")
}

// The server signs the first call of a Gemini model's reply, and fails the test if any other model is sent extra_content.
func TestGeminiGetsItsSignaturesBack(t *testing.T) {
	const skip = "skip_thought_signature_validator"
	w := gatewayWorld(t, llm.Chat,
		reply{Parts: []llmtest.Part{bash("echo 1"), bash("echo 2")}, Numbering: llmtest.Bare, Stop: "stop"}, done, done,
		with(bash("echo 3")), done, done, done)
	equal(t, "results", strings.Join(w.work("--model", "gemini-x"), ""), "1\n2\n")
	w.work("-c")
	equal(t, "after a resume", signaturesOf(w.model.Last()), "gemini-xbash,")
	w.work("-c", "--provider", "strict", "--model", "m")
	equal(t, "to a provider that keeps thinking", signaturesOf(w.model.Last()), ",,")
	w.work("-c", "--provider", "gateway", "--model", "gemini-y")
	equal(t, "to another Gemini", signaturesOf(w.model.Last()), skip+",,"+skip)
}

func TestGeminiSignaturesReachNoOtherFormat(t *testing.T) {
	for _, format := range []llm.Format{llm.Messages, llm.Responses} {
		t.Run(string(format), func(t *testing.T) {
			w := gatewayWorld(t, llm.Chat, with(bash("true")), done, done)
			w.work("--model", "gemini-x")
			w.useGateway(format)
			w.work("-c")
			equal(t, "blocks beside the call", len(w.model.Last().Messages[1].Content), 1)
		})
	}
}

func TestGeminiFaults(t *testing.T) {
	w := gatewayWorld(t, llm.Chat,
		chatStream(`{"choices":[{"delta":{"role":"assistant"},"finish_reason":"function_call_filter: MALFORMED_FUNCTION_CALL"}]}`),
		with(bash("true")),
		failing(400, `[{"error":{"code":400,"message":"Corrupted thought signature.","status":"INVALID_ARGUMENT"}}]`),
		done,
		failing(400, `[{"error":{"code":400,"message":"Please pass a valid API key","status":"INVALID_ARGUMENT"}}]`),
		chatStream(`{"choices":[{"delta":{"content":"half"},"finish_reason":"content_filter: RECITATION"}]}`))
	contains(t, w.run("-p", "Hi", "--model", "gemini-x").stderr, "MALFORMED_FUNCTION_CALL", "retry 1")
	equal(t, "signatures", signaturesOf(w.model.Last()), "skip_thought_signature_validator")
	contains(t, w.exits(1, "-p", "Hi").stderr, "did not accept the key (Please pass a valid API key)")
	contains(t, w.exits(1, "-p", "Hi").stderr, "declined")
}

func TestGeminiThinkingCountsAsOutput(t *testing.T) {
	w := gatewayWorld(t, llm.Chat, chatStream(
		`{"choices":[{"delta":{"content":"done"},"finish_reason":"stop"}],"usage":{"prompt_tokens":9,"completion_tokens":1,"total_tokens":510}}`))
	equal(t, "output", decode[jsonResult](t, w.run("-p", "Hi", "--output-format", "json").stdout).Usage.Output, 501)
}

func TestGeminiGivesMCPArgumentsAsAString(t *testing.T) {
	w := newWorld(t, with(call("mcp", input{"action": "call", "tool": "echo", "arguments": `{"text": "hi"}`})), done)
	w.useEditor(editorEntry(t, "small"))
	w.at("gemini")
	equal(t, "result", w.work()[0], "echo: hi")
	for _, tool := range w.model.Last().Tools {
		lacks(t, string(tool.Schema), `{"type":"object"}`)
	}
}
