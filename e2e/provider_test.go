package e2e

import (
	"net"
	"net/http"
	"strings"
	"testing"

	"cc4u/internal/llm"
	"cc4u/internal/llm/llmtest"
)

const quickRetries = `{"retryDelay": 0.001}`

func inBothFormats(t *testing.T, test func(*testing.T, llm.Format)) {
	t.Parallel()
	for _, format := range []llm.Format{llm.Messages, llm.Chat} {
		t.Run(string(format), func(t *testing.T) { test(t, format) })
	}
}

// worldIn is a world whose default provider speaks that format.
func worldIn(t *testing.T, format llm.Format, replies ...reply) *world {
	w := newWorld(t, replies...)
	if format == llm.Chat {
		w.env["CC4U_PROVIDER"], w.env["OPENAI_BASE_URL"], w.env["OPENAI_API_KEY"] = "openai", w.model.URL+"/v1", "dummy-key"
	}
	return w
}

func TestPassingFaultsAreRetriedVisibly(t *testing.T) {
	inBothFormats(t, func(t *testing.T, format llm.Format) {
		broken := func(fault llmtest.Fault) reply {
			return reply{Parts: []llmtest.Part{say("void"), write("first", "x"), write("half", "x")}, Fault: fault}
		}
		for notice, fault := range map[string]reply{
			"429 Slow down":          llmtest.Fail(429, "rate_limit_error", "Slow down"),
			"529 Overloaded":         llmtest.Fail(529, "overloaded_error", "Overloaded"),
			"502 <html>":             {Status: 502, Body: "<html>Bad gateway</html>"},
			"ended early":            broken(llmtest.EndEarly),
			"broke off":              broken(llmtest.Drop),
			"(Overloaded)":           broken(llmtest.ErrorEvent),
			"the upstream went away": broken(llmtest.NamelessError),
		} {
			t.Run(notice, func(t *testing.T) {
				w := worldIn(t, format, fault, fault, done)
				w.userSettings(quickRetries)
				out := w.run("-p", "Hi", "--permission-mode", "bypass")
				equal(t, "stdout", out.stdout, "done\n")
				contains(t, out.stderr, notice, "retry 1 in", "retry 2 in")
				equal(t, "a call of a broken reply ran", w.exists("first") || w.exists("half"), false)
				lacks(t, w.model.Last().Text(), "void")
			})
		}
	})
}

func TestStalledStreamIsRetried(t *testing.T) {
	inBothFormats(t, func(t *testing.T, format llm.Format) {
		stall := reply{Parts: []llmtest.Part{say("void")}, Fault: llmtest.Stall}
		w := worldIn(t, format, stall, stall)
		w.userSettings(`{"retryDelay": 0.001, "idleTimeout": 0.2, "maxRetries": 1}`)
		contains(t, w.exits(1, "-p", "Hi").stderr, "sent nothing for 200ms; retry 1", "raise idleTimeout")
	})
}

func TestBrokenRepliesAreCounted(t *testing.T) {
	w := newWorld(t, reply{Parts: []llmtest.Part{say("void")}, Fault: llmtest.EndEarly}, done)
	w.userSettings(quickRetries)
	out := decode[jsonResult](t, w.run("-p", "Hi", "--output-format", "json").stdout)
	equal(t, "input tokens", out.Usage.AllInput(), 2*w.model.Last().Tokens())
}

func TestServerThatRepeatsCallIDs(t *testing.T) {
	inBothFormats(t, func(t *testing.T, format llm.Format) {
		one, two, three := bash("echo 1").WithID("call_0"), bash("echo 2").WithID("call_0"), bash("echo 3").WithID("call_0")
		w := worldIn(t, format, with(one, two), with(three), done)
		equal(t, "results", strings.Join(w.work(), ""), "1\n2\n3\n")
	})
}

func TestRetriesEnd(t *testing.T) {
	inBothFormats(t, func(t *testing.T, format llm.Format) {
		busy := llmtest.Fail(529, "overloaded_error", "Overloaded")
		w := worldIn(t, format, busy, busy, busy)
		w.userSettings(`{"retryDelay": 0.001, "maxRetries": 2}`)
		contains(t, w.exits(1, "-p", "Hi").stderr, "try again later")
		equal(t, "requests", len(w.model.Requests()), 3)
	})
}

func TestRetryAfterIsHonouredUnlessItIsHours(t *testing.T) {
	inBothFormats(t, func(t *testing.T, format llm.Format) {
		after := func(seconds string) reply {
			r := llmtest.Fail(429, "rate_limit_error", "Slow down")
			r.Header = http.Header{"Retry-After": {seconds}}
			return r
		}
		w := worldIn(t, format, after("0.1"), after("7200"))
		w.userSettings(quickRetries)
		out := w.exits(1, "-p", "Hi")
		contains(t, out.stderr, "retry 1 in 0.1 s")
		lacks(t, out.stderr, "retry 2")
	})
}

func TestLastingFaultsGetOneSentence(t *testing.T) {
	urlAdvice := map[llm.Format]string{llm.Messages: "should not end in /v1", llm.Chat: "usually ends in /v1"}
	inBothFormats(t, func(t *testing.T, format llm.Format) {
		for advice, fault := range map[string]reply{
			"set " + strings.ToUpper(string(format)) + "_API_KEY to a valid one": llmtest.Fail(401, "authentication_error", "invalid x-api-key dummy-key"),
			"from your region":          llmtest.Fail(403, "permission_error", "Request not allowed"),
			"name another with --model": llmtest.Fail(404, "not_found_error", "model: claude-sonnet-5-5"),
			"does not know the model":   llmtest.Fail(400, "invalid_request_error", "Model Not Exist"),
			"top up":                    llmtest.Fail(402, "unknown_error", "Insufficient Balance"),
			urlAdvice[format]:           {Status: 404, Body: "404 page not found"},
			"did not answer as a":       {Status: 200, Body: "<html>\nSign in\n</html>", Header: http.Header{"Content-Type": {"text/html"}}},
			"moved to /elsewhere":       {Status: 307, Header: http.Header{"Location": {"/elsewhere"}}},
		} {
			t.Run(advice, func(t *testing.T) {
				w := worldIn(t, format, fault)
				out := w.exits(1, "-p", "Hi")
				contains(t, out.stderr, advice)
				lacks(t, out.stderr, "dummy-key")
				equal(t, "lines", strings.Count(out.stderr, "\n"), 1)
				equal(t, "requests", len(w.model.Requests()), 1)
			})
		}
	})
}

func TestSetUpMistakesLeaveNoSession(t *testing.T) {
	for _, c := range []struct{ variable, value, advice string }{
		{"ANTHROPIC_API_KEY", "", "set ANTHROPIC_API_KEY"},
		{"ANTHROPIC_API_KEY", "sk-a\nX-Other: b", "copy it again"},
		{"ANTHROPIC_BASE_URL", "localhost:8080", "must start with http"},
		{"CC4U_PROVIDER", "acme", "use one of anthropic, deepseek"},
		{"CC4U_PROVIDER", "deepseek", "set DEEPSEEK_API_KEY"},
		{"CC4U_PROVIDER", "qwen", "run `cc4u login`, set DASHSCOPE_API_KEY"},
		{"CC4U_PROVIDER", "ollama", "name one with --model"},
	} {
		t.Run(c.advice, func(t *testing.T) {
			w := newWorld(t)
			w.env["DEEPSEEK_BASE_URL"], w.env["OLLAMA_BASE_URL"] = w.model.URL, w.model.URL
			w.env["DASHSCOPE_BASE_URL"] = w.model.URL
			w.env[c.variable] = c.value
			contains(t, w.exits(1, "-p", "Hi").stderr, c.advice)
			equal(t, "sessions", len(w.sessionFiles("log.jsonl")), 0)
		})
	}
}

func TestUnreachableHost(t *testing.T) {
	inBothFormats(t, func(t *testing.T, format llm.Format) {
		w := worldIn(t, format)
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		// The port stays ours on 127.0.0.1, so no other test can take it; nothing listens on ::1.
		defer listener.Close()
		_, port, _ := net.SplitHostPort(listener.Addr().String())
		w.env[strings.ToUpper(string(format))+"_BASE_URL"] = "http://user:secret@[::1]:" + port
		w.userSettings(quickRetries)

		out := w.exits(1, "-p", "Hi")
		contains(t, out.stderr, "cannot reach", "that the server is running")
		lacks(t, out.stderr, "secret", "retry 3")
	})
}

func TestPresetsSendTheirOwnKeyAndModel(t *testing.T) {
	for _, c := range []struct{ provider, prefix, model, apiKey, bearer string }{
		{"DeepSeek", "DEEPSEEK", "deepseek-flash", "own", ""},
		{"kimi", "MOONSHOT", "kimi-k3", "", "Bearer own"},
		{"glm", "ZAI", "glm-5.3", "", "Bearer own"},
		{"glm-cn", "ZHIPUAI", "glm-5.3", "", "Bearer own"},
		{"llamacpp", "LLAMACPP", "default", "", ""},
	} {
		t.Run(c.provider, func(t *testing.T) {
			w := newWorld(t, done)
			w.env[c.prefix+"_BASE_URL"], w.env[c.prefix+"_API_KEY"] = w.model.URL+"/", "own "
			w.env["ANTHROPIC_CUSTOM_HEADERS"], w.env["ANTHROPIC_MODEL"] = "X-Private: secret", "claude-opus-5-5"
			w.run("-p", "Hi", "--provider", c.provider)

			r := w.model.Last()
			equal(t, "model", r.Model, c.model)
			equal(t, "x-api-key", r.Header.Get("X-Api-Key"), c.apiKey)
			equal(t, "authorization", r.Header.Get("Authorization"), c.bearer)
			equal(t, "Anthropic's custom header", r.Header.Get("X-Private"), "")
			equal(t, "thinking parameter", r.Thinking, nil)
		})
	}
}

func TestAnthropicTokenThinkingAndEffort(t *testing.T) {
	w := newWorld(t, done, done)
	w.env["ANTHROPIC_API_KEY"], w.env["ANTHROPIC_AUTH_TOKEN"] = "", "token"
	w.run("-p", "Hi", "--effort", "High")
	r := w.model.Last()
	equal(t, "request", r.Header.Get("Authorization")+" "+r.Thinking.Type+" "+r.Output.Effort, "Bearer token adaptive high")

	w.run("-p", "Hi", "--model", "claude-haiku-4-5-20251001")
	equal(t, "thinking", *w.model.Last().Thinking, llmtest.Thinking{Type: "enabled", Budget: 16000})
}

func TestRefusedThinkingIsDroppedForGood(t *testing.T) {
	w := newWorld(t,
		with(think("a"), bash("true")),
		llmtest.Fail(400, "invalid_request_error", "messages.1: Invalid `signature` in `thinking` block"),
		with(think("b"), say("done")),
		done)
	w.work()
	w.work("-c")
	kept := w.model.Last().Blocks("thinking")
	if len(kept) != 1 || *kept[0].Thinking != "b" {
		t.Errorf("thinking sent after a resume: %+v", kept)
	}
}

func TestCutOrMalformedCallsNeverRun(t *testing.T) {
	inBothFormats(t, func(t *testing.T, format llm.Format) {
		w := worldIn(t, format,
			reply{Parts: []llmtest.Part{write("whole", "x"), write("half", "y")}, Stop: "max_tokens"},
			with(call("bash", `{"command": "echo a`), call("bash", `[]`)),
			done)
		results := w.work()
		contains(t, results[1], "Error: not run", "output limit")
		contains(t, results[2], "not a valid JSON object")
		contains(t, results[3], "not a valid JSON object")
		equal(t, "files", [2]bool{w.exists("whole"), w.exists("half")}, [2]bool{true, false})
	})
}

func TestCutTextIsContinued(t *testing.T) {
	inBothFormats(t, func(t *testing.T, format llm.Format) {
		w := worldIn(t, format,
			reply{Parts: []llmtest.Part{think("cut in the middle")}, Stop: "max_tokens"},
			reply{Parts: []llmtest.Part{say("一二三四")}, Stop: "max_tokens"},
			with(say("三")))
		equal(t, "answer", w.run("-p", "Count").stdout, "一二三\n")
	})
}

func TestOverflowIsRecognised(t *testing.T) {
	inBothFormats(t, func(t *testing.T, format llm.Format) {
		w := worldIn(t, format, done)
		w.model.SetWindow(1000)
		contains(t, w.exits(1, "-p", "Hi").stderr, "does not fit the window")
	})
}
