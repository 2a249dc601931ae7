package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
)

const checkYourPlan = "You exceeded your current quota, please check your plan and billing details."

func failing(status int, body string) reply { return reply{Status: status, Body: body} }

func geminiQuota(id, delay string) reply {
	return failing(429, fmt.Sprintf(`[{"error":{"code":429,"message":%q,"status":"RESOURCE_EXHAUSTED","details":[
		{"violations":[{"quotaId":%q}]},{"retryDelay":%q}]}}]`, checkYourPlan, id, delay))
}

func TestNoCreditGetsOneRequestAndTheCause(t *testing.T) {
	const credit, limit = "lack of credit (", "has reached a limit ("
	noRetry := failing(429, `{"error":{"message":"No"}}`)
	noRetry.Header = http.Header{"X-Should-Retry": {"false"}}
	inEveryFormat(t, func(t *testing.T, format llm.Format) {
		w := gatewayWorld(t, format)
		for cause, fault := range map[string]reply{
			credit + "Empty":         failing(429, `{"error":{"message":"Empty","type":"insufficient_quota","code":null}}`),
			credit + "Prepaid":       failing(429, `{"error":{"message":"Prepaid","code":"credit_balance_exhausted"}}`),
			credit + "请充值":           failing(429, `{"error":{"code":"1113","message":"请充值"}}`),
			credit + "[1113]":        failing(429, `{"type":"error","error":{"type":"rate_limit_error","message":"[1113][请充值][2026]"}}`),
			credit + "Suspended":     failing(429, `{"error":{"message":"Suspended","type":"exceeded_current_quota_error"}}`),
			credit + "用户额度不足":        failing(403, `{"error":{"message":"用户额度不足"}}`),
			credit + "insufficient":  failing(200, `{"base_resp":{"status_code":1008,"status_msg":"insufficient balance"}}`),
			credit + "In a stream":   chatStream(`{"type":"error","error":{"code":"insufficient_quota","message":"In a stream"}}`),
			limit + "Monthly":        failing(429, `{"type":"error","error":{"type":"rate_limit_error","message":"Monthly","details":{"error_code":"enforced_spend_limit_reached"}}}`),
			limit + "You have":       failing(400, `{"error":{"message":"You have reached your specified workspace API usage limits."}}`),
			limit + "Project":        failing(429, `{"error":{"message":"Project","type":"insufficient_quota","code":"project_spend_limit_exceeded"}}`),
			limit + "Weekly":         failing(429, `{"error":{"code":1310,"message":"Weekly"}}`),
			limit + checkYourPlan:    geminiQuota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "30s"),
			"won't help (429 No); c": noRetry,
		} {
			w.script(fault, fault)
			before := len(w.model.Requests())
			out := w.exits(1, "-p", "Hi").stderr
			contains(t, out, cause)
			lacks(t, out, "try again")
			equal(t, cause+": requests", len(w.model.Requests())-before, 1)
			equal(t, cause+": doctor", w.doctor(1)["request"].Status, "fail")
		}
	})
}

func TestRateLimitsThatSoundLikeNoCreditAreRetried(t *testing.T) {
	inEveryFormat(t, func(t *testing.T, format llm.Format) {
		w := gatewayWorld(t, format,
			geminiQuota("GenerateRequestsPerMinutePerProjectPerModel", "0.2s"),
			failing(429, `{"error":{"code":"insufficient_quota","message":"`+checkYourPlan+` See model-studio/error-code#token-limit"}}`),
			failing(429, `{"error":{"code":"1302","message":"Too many at once, request 1113"}}`),
			failing(429, `{"error":{"message":"The input tokens exceed your rate limit"}}`),
			done)
		contains(t, w.run("-p", "Hi").stderr, "retry 1 in 0.2 s", "retry 4")
	})
}

func TestEveryVendorsOverflowLeadsToCompaction(t *testing.T) {
	for name, c := range map[string]struct {
		format llm.Format
		fault  reply
	}{
		"Gemini":        {llm.Chat, failing(400, `[{"error":{"code":400,"message":"The input token count (9) exceeds the maximum number of tokens allowed (8)."}}]`)},
		"GLM":           {llm.Messages, failing(400, `{"error":{"code":"1261","message":"Prompt exceeds max length"}}`)},
		"GLM in China":  {llm.Messages, failing(400, `{"error":{"message":"Prompt 超长"}}`)},
		"GLM's reason":  {llm.Chat, chatStream(`{"choices":[{"delta":{},"finish_reason":"model_context_window_exceeded"}]}`)},
		"Mistral":       {llm.Chat, chatStream(`{"choices":[{"delta":{},"finish_reason":"model_length"}]}`)},
		"xAI":           {llm.Chat, failing(400, `{"code":"Invalid","error":"This model's maximum prompt length is 8 but the request contains 9 tokens."}`)},
		"Together":      {llm.Chat, failing(403, `{"error":{"message":"The input is longer than the model's context length"}}`)},
		"Bedrock":       {llm.Messages, failing(400, `{"message":"Input is too long for requested model."}`)},
		"old llama.cpp": {llm.Chat, failing(200, "error: {\"code\":400,\"message\":\"the request exceeds the available context size\"}\n\n")},
		"Responses":     {llm.Responses, chatStream(`{"type":"response.failed","response":{"error":{"code":"context_length_exceeded","message":"No"}}}`)},
	} {
		t.Run(name, func(t *testing.T) {
			w := gatewayWorld(t, c.format)
			w.model.SetScript(summarizing(with(say("The summary.")), append(w.pages(6, 20_000), c.fault, done)...))
			out := w.run("-p", "Hi", "--output-format", "stream-json").stdout
			requests := w.model.Requests()
			if refused, last := requests[6].Tokens(), w.model.Last().Tokens(); last >= refused {
				t.Errorf("%d tokens were refused, and then %d were sent", refused, last)
			}
			equal(t, "answer", events(t, out, agent.TurnEnded)[0].Outcome.Answer, "done")
		})
	}
}

func TestOddErrorsAreShownInTheServersWords(t *testing.T) {
	inEveryFormat(t, func(t *testing.T, format llm.Format) {
		w := gatewayWorld(t, format)
		for words, fault := range map[string]reply{
			"(400 in a list)":          failing(400, `[{"error":{"message":"in a list"}}]`),
			"(422 as a detail)":        failing(422, `{"detail":"as a detail"}`),
			"(400 as a string)":        failing(400, `{"error":"as a string"}`),
			"(400 only a string)":      failing(400, `"only a string"`),
			"(400 after a BOM)":        failing(400, "\uFEFF"+`{"error":{"message":"after a BOM"}}`),
			`(400 {"why":"odd"})`:      failing(400, `{"why":"odd"}`),
			"(200 404 NOT_FOUND); che": failing(200, `{"code":500,"msg":"404 NOT_FOUND","success":false}`),
			"(200 <p> data: { </p>)":   failing(200, "<p>\ndata: {\n\n</p>"),
			"(upstream: timed out)":    failing(200, "upstream: timed out\n"),
			"([ERROR] no channel)":     chatStream("[ERROR] no channel"),
			"(no channel for [key])":   chatStream(`{"code":-1,"msg":"no channel for dummy-key"}`, "[DONE]"),
			"(at the top)":             chatStream(`{"object":"error","message":"at the top"}`),
			"(named only)":             failing(200, "event: error\ndata: named only\n\n"),
			"(after a comment)":        failing(200, ": wait\n\n"+`{"error":{"message":"after a comment"}}`),
		} {
			w.script(fault, done)
			var stderr strings.Builder
			cmd := w.command("-p", "Hi")
			cmd.Stderr = &stderr
			retried := cmd.Run() == nil
			contains(t, stderr.String(), words)
			equal(t, words+" was retried", retried, words[1] != '4' && words[1] != '2')
		}
	})
}
