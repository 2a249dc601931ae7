package e2e

import (
	"fmt"
	"strings"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
	"cc4u/internal/llm/llmtest"
)

// gatewayWorld is a world whose default provider is the user's own, with the model "m", which thinks and sees.
func gatewayWorld(t *testing.T, format llm.Format, replies ...reply) *world {
	w := newWorld(t, replies...)
	w.useGateway(format)
	return w
}

func (w *world) useGateway(format llm.Format) {
	url := w.model.URL
	if format != llm.Messages {
		url += "/v1"
	}
	w.env["GATEWAY_KEY"] = "dummy-key"
	w.userSettings(fmt.Sprintf(`{"retryDelay": 0.001, "provider": "gateway",
		"providers": {
			"gateway": {"format": %q, "baseURL": %q, "keyEnv": "GATEWAY_KEY", "model": "m", "headers": {"X-Team": "tanks"}},
			"strict": {"format": %[1]q, "baseURL": %[2]q, "model": "m", "needsThinking": true}},
		"models": {"m": {"thinking": "adaptive", "images": true}}}`, format, url))
}

func inEveryFormat(t *testing.T, test func(*testing.T, llm.Format)) {
	t.Parallel()
	for _, format := range []llm.Format{llm.Messages, llm.Chat, llm.Responses} {
		t.Run(string(format), func(t *testing.T) { test(t, format) })
	}
}

// streamed joins the text of the events of one type.
func streamed(t testing.TB, stream string, kind agent.EventType) string {
	var text strings.Builder
	for _, e := range events(t, stream, kind) {
		text.WriteString(e.Text)
	}
	return text.String()
}

func thoughtsOf(r *request) string {
	var thoughts []string
	for _, b := range r.Blocks("thinking") {
		thoughts = append(thoughts, *b.Thinking)
	}
	return strings.Join(thoughts, "|")
}

// The server checks the encrypted content, and that no item is parted from its reasoning.
func TestResponsesKeepReasoningAndPhaseThroughAResume(t *testing.T) {
	w := gatewayWorld(t, llm.Responses,
		with(think("先看 <a> & \"b\""), say("Looking."), llmtest.Redacted(), bash("echo 1"), bash("echo 2")),
		with(think("last"), say("done")), done)
	out := w.run("-p", "Hi", "--permission-mode", "bypass", "--output-format", "stream-json").stdout
	equal(t, "thinking shown", streamed(t, out, agent.ThinkingDelta), "先看 <a> & \"b\"last")
	equal(t, "text shown", streamed(t, out, agent.TextDelta), "Looking.done")
	equal(t, "results", strings.Join(w.work("-c"), ""), "1\n2\n")

	first, last := w.model.Requests()[0], w.model.Last()
	equal(t, "reasoning", thoughtsOf(last), "先看 <a> & \"b\"||last")
	equal(t, "phases", last.Messages[1].Content[1].Phase+" "+last.Messages[3].Content[1].Phase, "commentary final_answer")
	equal(t, "key", last.Header.Get("Authorization"), "Bearer dummy-key")
	equal(t, "header", last.Header.Get("X-Team"), "tanks")
	equal(t, "one cache key", last.Responses.CacheKey != "" && last.Responses.CacheKey == first.Responses.CacheKey, true)
}

func TestResponsesAskForReasoningOnlyWhereThereIsAny(t *testing.T) {
	for args, want := range map[string]string{"--model m": "&{medium auto}", "--effort xhigh": "&{xhigh auto}", "--model gpt-4.1": "<nil>"} {
		t.Run(args, func(t *testing.T) {
			w := gatewayWorld(t, llm.Responses, with(think("a"), bash("true")), done)
			w.work(strings.Fields(args)...)
			equal(t, "reasoning", fmt.Sprint(w.model.Last().Responses.Reasoning), want)
		})
	}
}

func TestResponsesGoOnWithoutSummariesWhereTheyAreRefused(t *testing.T) {
	w := gatewayWorld(t, llm.Responses,
		llmtest.Fail(400, "invalid_request_error", "Your organization must be verified to generate reasoning summaries."),
		with(think("a"), bash("true")), done)
	w.work()
	equal(t, "summary", w.model.Last().Responses.Reasoning.Summary, "")
	equal(t, "reasoning sent back", len(w.model.Last().Blocks("thinking")), 1)
}

func TestResponsesDropRefusedReasoning(t *testing.T) {
	w := gatewayWorld(t, llm.Responses, with(think("a"), bash("true")),
		llmtest.Fail(400, "invalid_request_error", "The encrypted content for item rs_1 could not be verified."), done)
	equal(t, "results", len(w.work()), 1)
	equal(t, "reasoning", thoughtsOf(w.model.Last()), "")
}

func TestResponsesShowImagesInsideResults(t *testing.T) {
	w := gatewayWorld(t, llm.Responses, with(read("a.png")), done, done)
	w.writePicture("a.png")
	w.work()
	content := w.model.Last().Blocks("tool_result")[0].Content
	equal(t, "last part", content[len(content)-1].Type, "image")
	contains(t, w.work("-c", "--model", "blind")[0], "cannot see")
}

func TestResponsesThatStopShort(t *testing.T) {
	w := gatewayWorld(t, llm.Responses,
		reply{Parts: []llmtest.Part{think("cut in the middle")}, Stop: "max_tokens"},
		reply{Parts: []llmtest.Part{think("a"), write("whole", "x"), write("half", "y")}, Stop: "max_tokens"},
		done,
		reply{Parts: []llmtest.Part{say("I can't help.")}, Stop: "refusal"},
		reply{Parts: []llmtest.Part{write("filtered", "x")}, Stop: "refusal"})
	contains(t, w.work()[1], "Error: not run")
	for range 2 {
		contains(t, w.exits(1, "-p", "Hi", "--permission-mode", "bypass").stderr, "declined")
	}
	equal(t, "files", [3]bool{w.exists("whole"), w.exists("half"), w.exists("filtered")}, [3]bool{true, false, false})
}

func TestResponsesThatBreakAreRetried(t *testing.T) {
	broken := func(fault llmtest.Fault) reply {
		return reply{Parts: []llmtest.Part{say("void"), write("first", "x"), write("half", "x")}, Fault: fault}
	}
	w := gatewayWorld(t, llm.Responses, broken(llmtest.EndEarly), broken(llmtest.Drop), broken(llmtest.ErrorEvent),
		chatStream(`{"type":"error","code":"server_error","message":"Flat error"}`),
		chatStream(`{"type":"response.failed","response":{"error":{"code":"rate_limit_exceeded","message":"Slow down"}}}`),
		done,
		chatStream(`{"type":"response.failed","response":{"error":{"code":"invalid_image","message":"Bad picture"}}}`))
	out := w.run("-p", "Hi", "--permission-mode", "bypass")
	equal(t, "stdout", out.stdout, "done\n")
	contains(t, out.stderr, "ended early", "broke off", "(Overloaded)", "(Flat error)", "429 Slow down")
	equal(t, "a call of a broken reply ran", w.exists("first") || w.exists("half"), false)
	contains(t, w.exits(1, "-p", "Hi").stderr, "rejected the request (400 Bad picture)")
}

// The provider's name and model stay the same, so nothing tells the session to drop its thinking.
func TestHistoryStaysValidWhenAProviderChangesFormat(t *testing.T) {
	w := newWorld(t)
	for i, format := range []llm.Format{llm.Chat, llm.Responses, llm.Messages} {
		w.useGateway(format)
		w.script(with(think("in "+string(format)), bash("true").WithID(strings.Repeat("x", 70+i))), done)
		equal(t, "results", len(w.work([]string{"-c"}[:min(i, 1)]...)), i+1)
		equal(t, "thinking", thoughtsOf(w.model.Last()), "in "+string(format))
	}
}

func TestResponsesGiveAnotherModelNoReasoning(t *testing.T) {
	w := gatewayWorld(t, llm.Responses, with(think("a"), bash("true")), with(think("b"), say("done")), done)
	w.work()
	w.work("-c", "--model", "other")
	equal(t, "reasoning", thoughtsOf(w.model.Last()), "")
}

func TestDoctorSpeaksResponses(t *testing.T) {
	equal(t, "request", gatewayWorld(t, llm.Responses, done).doctor(0)["request"].Status, "ok")
}
