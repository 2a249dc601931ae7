package e2e

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"cc4u/internal/llm"
	"cc4u/internal/llm/llmtest"
)

// chatWorld has the provider "gateway", and the chat presets, on the scripted model.
func chatWorld(t *testing.T, replies ...reply) *world {
	w := worldIn(t, llm.Chat, replies...)
	w.env["CC4U_PROVIDER"], w.env["LM_API_TOKEN"] = "", "dummy-key"
	for _, prefix := range []string{"OPENROUTER", "DASHSCOPE", "LMSTUDIO", "VLLM"} {
		w.env[prefix+"_BASE_URL"], w.env[prefix+"_API_KEY"] = w.model.URL+"/v1/", prefix+"-key"
	}
	w.userSettings(fmt.Sprintf(`{"retryDelay": 0.001, "providers": {
		"gateway": {"format": "OpenAI", "baseURL": "%[1]s/v1", "model": "m"},
		"strict": {"format": "openai", "baseURL": "%[1]s/v1", "model": "m", "needsThinking": true}}}`, w.model.URL))
	return w
}

func (w *world) writePicture(name string) {
	var file bytes.Buffer
	must(w.t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 8))))
	w.write(name, file.String())
}

func chatStream(frames ...string) reply {
	return reply{Status: 200, Header: http.Header{"Content-Type": {"text/event-stream"}}, Body: "data: " + strings.Join(frames, "\n\ndata:") + "\n\n"}
}

func TestChatPresetsSpeakTheirOwnDialect(t *testing.T) {
	for args, want := range map[string]string{
		"openai":                 "gpt-5.2, Bearer dummy-key, max_completion_tokens, effort medium",
		"openai --effort high":   "gpt-5.2, Bearer dummy-key, max_completion_tokens, effort high",
		"openrouter":             "anthropic/claude-sonnet-5.5, Bearer OPENROUTER-key, reasoning, cache_control",
		"qwen":                   "qwen3.7-plus, Bearer DASHSCOPE-key",
		"qwen-cn":                "qwen3.7-plus, Bearer DASHSCOPE-key",
		"lmstudio --model m":     "m, Bearer dummy-key",
		"vllm --model m":         "m, Bearer VLLM-key",
		"gateway":                "m",
		"gateway --model gpt-5x": "gpt-5x, max_completion_tokens",
	} {
		t.Run(args, func(t *testing.T) {
			w := chatWorld(t, done)
			w.run(append([]string{"-p", "Hi", "--provider"}, strings.Fields(args)...)...)

			r := w.model.Last()
			got := r.Model
			note := func(sent bool, what string) {
				if sent {
					got += ", " + what
				}
			}
			note(r.Header.Get("Authorization") != "", r.Header.Get("Authorization"))
			note(r.Chat.MaxCompletionTokens > 0, "max_completion_tokens")
			note(r.Output.Effort != "", "effort "+r.Output.Effort)
			note(r.Chat.Reasoning != nil, "reasoning")
			note(r.Chat.Cache != nil, "cache_control")
			equal(t, "request", got, want)
		})
	}
}

func TestOwnMessagesEndpointMayShareAPresetsName(t *testing.T) {
	for _, name := range []string{"vllm", "local"} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, done)
			w.userSettings(fmt.Sprintf(`{"provider": %q, "providers": {%[1]q: {"baseURL": %q, "model": "m"}}}`, name, w.model.URL))
			w.run("-p", "Hi")
			equal(t, "chat options", w.model.Last().Chat, nil)
		})
	}
}

func TestUnknownFormatIsRefused(t *testing.T) {
	w := newWorld(t)
	w.userSettings(`{"providers": {"x": {"format": "grpc"}}}`)
	contains(t, w.exits(1, "-p", "Hi").stderr, "settings.json:1", "must be anthropic, openai or responses")
}

func TestChatCallsAreToldApart(t *testing.T) {
	for name, numbering := range map[string]llmtest.Numbering{"interleaved": llmtest.Interleaved, "all zero": llmtest.AllZero, "bare": llmtest.Bare} {
		t.Run(name, func(t *testing.T) {
			w := worldIn(t, llm.Chat, reply{Parts: []llmtest.Part{bash("echo 1"), bash("echo 2"), bash("echo 3")}, Numbering: numbering, Stop: "stop"}, done)
			equal(t, "results", strings.Join(w.work(), ""), "1\n2\n3\n")
		})
	}
}

// The server takes reasoning back only in the field that it used, and checks the signatures of details.
func TestChatReasoningGoesBackAsItCame(t *testing.T) {
	for field, redacted := range map[llmtest.ReasoningField]int{llmtest.ReasoningContent: 0, llmtest.Reasoning: 0, llmtest.ReasoningDetails: 1} {
		t.Run(string(field), func(t *testing.T) {
			w := chatWorld(t, with(think("先看 <a> & \"b\"\n"), llmtest.Redacted(), bash("echo one")), with(think("last"), say("done")), done)
			w.model.SetReasoningField(field)
			w.work("--provider", "gateway")
			w.work("-c")

			var thoughts []string
			for _, b := range w.model.Last().Blocks("thinking") {
				thoughts = append(thoughts, *b.Thinking)
			}
			equal(t, "thinking", strings.Join(thoughts, "|"), "先看 <a> & \"b\"\n|last")
			equal(t, "encrypted details", len(w.model.Last().Blocks("redacted_thinking")), redacted)
		})
	}
}

func TestUsageSetsCachedTokensApart(t *testing.T) { inEveryFormat(t, cachedTokensAreSetApart) }

func cachedTokensAreSetApart(t *testing.T, format llm.Format) {
	w := gatewayWorld(t, format, with(read("big.txt")), with(bash("true")), done)
	w.write("big.txt", strings.Repeat("some words\n", 1000))
	got := decode[jsonResult](t, w.run("-p", "Hi", "--output-format", "json").stdout).Usage

	var sent, cached int
	for _, r := range w.model.Requests() {
		sent, cached = sent+r.Tokens(), cached+r.Usage.CacheRead
	}
	equal(t, "input", [2]int{got.AllInput(), got.CacheRead}, [2]int{sent, cached})
	equal(t, "the second request was read from the cache", cached >= w.model.Requests()[1].Tokens(), true)
}

func TestChatCostIsTheServersOrElseAnEstimate(t *testing.T) {
	const answer = `{"choices":[{"delta":{"content":"done"},"finish_reason":"stop"}]}`
	w := worldIn(t, llm.Chat, chatStream(answer, `{"usage":{"prompt_tokens":9,"completion_tokens":1,"cost":0.25}}`), chatStream(answer))
	equal(t, "reported cost", decode[jsonResult](t, w.run("-p", "Hi", "--output-format", "json").stdout).Usage.Cost.USD, 0.25)
	guess := decode[jsonResult](t, w.run("-p", "Hi", "--output-format", "json").stdout).Usage.Input
	if sent := w.model.Last().Tokens(); guess < sent/2 || guess > 2*sent {
		t.Errorf("%d tokens were estimated as %d", sent, guess)
	}
}

func TestChatErrorsInsideAStream(t *testing.T) {
	for want, frame := range map[string]string{
		"top up":                   `{"error":{"code":402,"message":"More credits are required"}}`,
		"the upstream's own words": `{"error":{"code":400,"message":"Provider returned error","metadata":{"raw":"the upstream's own words"}}}`,
		"out of memory":            `{"error":"out of memory"}`,
		`the reason "error"`:       `{"choices":[{"delta":{"content":"half"},"finish_reason":"error"}]}`,
		"an event is malformed":    `{"choices":[`,
	} {
		t.Run(want, func(t *testing.T) {
			w := worldIn(t, llm.Chat, chatStream(frame, "[DONE]"))
			w.userSettings(`{"maxRetries": 0}`)
			contains(t, w.exits(1, "-p", "Hi").stderr, want)
		})
	}
}

func TestModelThatTakesToolsOnlyWithoutReasoning(t *testing.T) {
	w := chatWorld(t)
	w.model.SetScript(func(r *request) reply {
		if r.Output.Effort != "none" {
			return llmtest.Fail(400, "invalid_request_error", "To use function tools, use /v1/responses or set reasoning_effort to 'none'.")
		}
		return done
	})
	contains(t, w.run("-p", "Hi", "--provider", "openai", "--model", "gpt-5.6").stderr, "only with reasoning off")
}

// The server fails the test on foreign thinking, and on an ID that the format forbids.
func TestHistoryStaysValidFromProviderToProvider(t *testing.T) {
	w := chatWorld(t)
	w.writePicture("a.png")
	for i, leg := range []struct {
		provider, id string
		field        llmtest.ReasoningField
		images       int
	}{
		{"anthropic", "toolu_" + strings.Repeat("x", 60), "", 1},
		{"openai", "", "", 2},
		{"gateway", "functions.read:0", llmtest.Reasoning, 0},
		{"openrouter", "", llmtest.ReasoningDetails, 3},
		{"strict", "", "", 0},
		{"anthropic", "", "", 4},
	} {
		w.model.SetReasoningField(cmp.Or(leg.field, llmtest.ReasoningContent))
		w.script(with(think("by "+leg.provider), read("a.png").WithID(leg.id)), done)
		args := []string{"--provider", leg.provider}
		if i > 0 {
			args = append(args, "-c")
		}
		equal(t, leg.provider+": results", len(w.work(args...)), i+1)

		last := w.model.Last()
		images, thoughts := len(last.Blocks("image")), 1
		for _, result := range last.Blocks("tool_result") {
			for _, b := range result.Content {
				if b.Type == "image" {
					images++
				}
			}
		}
		if leg.provider == "strict" {
			thoughts = len(last.Messages) / 2 // one for each of the assistant's turns
		}
		equal(t, leg.provider+": images", images, leg.images)
		equal(t, leg.provider+": thoughts", len(last.Blocks("thinking")), thoughts)
	}
}

func TestOnlyLlamaCppIsAskedForProgress(t *testing.T) {
	w := newWorld(t, done, done)
	w.userSettings(fmt.Sprintf(`{"providers": {
		"llamacpp": {"format": "openai", "baseURL": "%[1]s/v1"},
		"gateway": {"format": "openai", "baseURL": "%[1]s/v1", "model": "m"}}}`, w.model.URL))
	for _, provider := range []string{"llamacpp", "gateway"} {
		w.run("-p", "Hi", "--provider", provider)
		equal(t, provider, w.model.Last().Chat.ReturnProgress, provider == "llamacpp")
	}
}
