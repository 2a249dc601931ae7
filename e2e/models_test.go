package e2e

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"cc4u/internal/llm"
	"cc4u/internal/llm/llmtest"
)

// at points a preset to the scripted model.
func (w *world) at(provider string) {
	prefix := map[string]string{"glm": "ZAI", "kimi-cn": "MOONSHOT"}[provider]
	if prefix == "" {
		prefix = strings.ToUpper(provider)
	}
	w.env["CC4U_PROVIDER"], w.env[prefix+"_API_KEY"], w.env[prefix+"_BASE_URL"] = provider, "dummy-key", w.model.URL
	if provider == "openrouter" || provider == "gemini" {
		w.env[prefix+"_BASE_URL"] += "/v1"
	}
}

// outputCaps lists the longest reply that each request allowed.
func (w *world) outputCaps() string {
	var caps []int
	for _, r := range w.model.Requests() {
		caps = append(caps, r.MaxTokens)
	}
	return fmt.Sprint(caps)
}

func TestModelAliases(t *testing.T) {
	for _, c := range []struct{ provider, typed, sent string }{
		{"anthropic", "opus", "claude-opus-5-5"},
		{"anthropic", "Sonnet[1M]", "claude-sonnet-5-5"},
		{"anthropic", "haiku", "claude-haiku-5-5"},
		{"anthropic", "fable", "glm-5.3"},
		{"anthropic", "opusplan", "claude-sonnet-5-5"},
		{"anthropic", "default", "claude-sonnet-5-5"},
		{"anthropic", "deepseek-flash[1m]", "deepseek-flash"},
		{"openrouter", "fable", "anthropic/claude-fable-5.2"},
		{"deepseek", "fable", "deepseek-flash"},
		{"kimi-cn", "sonnet", "kimi-k3"},
		{"gemini", "default", "gemini-3.8-flash"},
		{"ollama", "opus", "opus"},
	} {
		t.Run(c.provider+" "+c.typed, func(t *testing.T) {
			w := newWorld(t, done)
			w.at(c.provider)
			w.env["ANTHROPIC_DEFAULT_FABLE_MODEL"] = "glm-5.3[1m]"
			w.run("-p", "Hi", "--model", c.typed)
			equal(t, "model", w.model.Last().Model, c.sent)
		})
	}
}

func TestAliasesFromEverySource(t *testing.T) {
	for source, choose := range map[string]func(*world){
		"ANTHROPIC_MODEL": func(w *world) { w.env["ANTHROPIC_MODEL"] = "opus[1m] " },
		"CC4U_MODEL":      func(w *world) { w.env["CC4U_MODEL"] = "opus" },
		"settings":        func(w *world) { w.userSettings(`{"model": "opus"}`) },
		"login": func(w *world) {
			w.stdin = "stored-key"
			w.run("login", "--provider", "anthropic", "--model", "opus")
			w.stdin = ""
		},
	} {
		t.Run(source, func(t *testing.T) {
			w := newWorld(t, done)
			choose(w)
			w.run("-p", "Hi")
			equal(t, "model", w.model.Last().Model, "claude-opus-5-5")
		})
	}
}

func TestAGatewaysOwnNameIsNoAlias(t *testing.T) {
	w := newWorld(t, done, done, done)
	w.userSettings(fmt.Sprintf(`{"models": {"haiku": {}}, "providers": {
		"plain": {"baseURL": %[1]q, "model": "sonnet"}, "claude": {"baseURL": %[1]q, "model": "team/claude-sonnet-5"}}}`, w.model.URL))
	for args, want := range map[string]string{"--provider plain": "sonnet", "--model haiku": "haiku", "--provider claude --model opus": "team/claude-opus-5-5"} {
		w.run(append(strings.Fields(args), "-p", "Hi")...)
		equal(t, args, w.model.Last().Model, want)
	}
}

func TestSubAgentAliases(t *testing.T) {
	for _, c := range []struct{ main, named, variable, sent string }{
		{"opus", "sonnet[1m]", "", "claude-sonnet-5-5"},
		{"deepseek-v4-pro[1m]", "haiku", "", "deepseek-v4-pro"},
		{"deepseek-v4-pro", "haiku", "ANTHROPIC_DEFAULT_HAIKU_MODEL", "deepseek-flash"},
		{"deepseek-v4-pro", "inherit", "CLAUDE_CODE_SUBAGENT_MODEL", "deepseek-flash"},
	} {
		t.Run(c.named+c.variable, func(t *testing.T) {
			w := newWorld(t, with(delegate("helper", "Look.")), with(say("fine")), done)
			w.write(".claude/agents/helper.md", "---\ndescription: Helps\nmodel: "+c.named+"\n---\nHelp.\n")
			if c.variable != "" {
				w.env[c.variable] = "deepseek-flash[1m]"
			}
			w.work("--model", c.main)
			equal(t, "model", w.model.Requests()[1].Model, c.sent)
		})
	}
}

func TestLongSuffixWidensTheWindow(t *testing.T) {
	w := newWorld(t, done, done, done, done)
	window := func(args ...string) int {
		w.run(append(args, "-p", "Hi")...)
		return 5 * w.model.Last().MaxTokens
	}
	w.userSettings(`{"model": "coder[1m]", "models": {"coder": {"maxOutput": 900000}}}`)
	equal(t, "with it", window(), 1_000_000)
	equal(t, "resumed", window("-c"), 1_000_000)
	equal(t, "without it", window("--model", "coder"), 128_000)
	equal(t, "with a flag", window("--context-window", "50000"), 50_000)
}

func TestModelsGetTheirFamilysDefaults(t *testing.T) {
	for _, c := range []struct {
		model, thinking string
		output          int
		priced          bool
	}{
		{"claude-opus-4-8", "adaptive", 64_000, true},
		{"GLM-5.2", "enabled", 64_000, true},
		{"claude-sonnet-7", "adaptive", 64_000, false},
		{"claude-mythos-5-2", "adaptive", 64_000, false},
		{"claude-haiku-4-9", "enabled", 40_000, false},
		{"glm-9.1", "", 64_000, false},
		{"claude-3-5-sonnet-20241022", "", 8192, false},
		{"qwen9-32b", "", 8192, false},
		{"42", "", 8192, false},
	} {
		t.Run(c.model, func(t *testing.T) {
			w := newWorld(t, done)
			out := decode[jsonResult](t, w.run("-p", "Hi", "--model", c.model, "--output-format", "json").stdout)
			r, thinking := w.model.Last(), ""
			if r.Thinking != nil {
				thinking = r.Thinking.Type
			}
			equal(t, "thinking", thinking, c.thinking)
			equal(t, "max_tokens", r.MaxTokens, c.output)
			equal(t, "priced", !out.Usage.Cost.Unknown, c.priced)
		})
	}
}

func TestRejectedOutputCapIsLoweredAndRemembered(t *testing.T) {
	inBothFormats(t, func(t *testing.T, format llm.Format) {
		for message, want := range map[string]string{
			"max_tokens: 64000 > 32000, which is the maximum allowed number of output tokens for claude-x-20250514": "[64000 32000 32000]",
			"Invalid max_tokens value, the valid range of max_tokens is [1, 8192] (id fc65-9701-b810)":              "[64000 8192 8192]",
			"it has a maxOutputTokens value of 64000 but the range is from 1 (inclusive) to 8193 (exclusive)":       "[64000 8192 8192]",
			"This model's maximum context length is 65536 tokens. However, you requested 68000 tokens":              "[64000 13107 13107]",
			"input length and `max_tokens` exceed context limit: 4000 + 64000 > 65000":                              "[64000 13000 13000]",
			"max_tokens参数非法": "[64000 32000 16000 16000]",
		} {
			t.Run(want, func(t *testing.T) {
				w := worldIn(t, format)
				replies := []reply{with(bash("true")), done}
				for range strings.Count(want, " ") - 1 {
					replies = append([]reply{llmtest.Fail(400, "invalid_request_error", message)}, replies...)
				}
				w.script(replies...)
				out := w.run("-p", "Hi", "--model", "glm-9", "--permission-mode", "bypass")
				equal(t, "caps", w.outputCaps(), want)
				contains(t, out.stderr, "cannot be asked for 64000 tokens")
			})
		}
	})
}

func TestRaisedOutputCapFallsBackToTheProvidersLimit(t *testing.T) {
	w := newWorld(t,
		reply{Parts: []llmtest.Part{think("a long thought")}, Stop: "max_tokens"},
		llmtest.Fail(400, "invalid_request_error", "max_output_tokens is too large: this model supports at most 12000"),
		with(bash("true")), done)
	w.userSettings(fmt.Sprintf(`{"provider": "own", "providers": {"own": {"baseURL": "%s/v1", "format": "responses", "model": "m"}}}`, w.model.URL))
	w.work()
	equal(t, "caps", w.outputCaps(), "[8192 16384 12000 12000]")
}

func TestLoweringTheOutputCapEnds(t *testing.T) {
	w := newWorld(t)
	w.model.SetScript(func(*request) reply { return llmtest.Fail(400, "invalid_request_error", "max_tokens is wrong") })
	contains(t, w.exits(1, "-p", "Hi").stderr, "max_tokens is wrong")
	equal(t, "requests", len(w.model.Requests()), 5)
}

func TestClaudesNarrationShows(t *testing.T) {
	w := newWorld(t, with(think("I will list the scenes."), bash("true")), with(think("That is all."), say("done")))
	out := w.run("-p", "Hi", "--permission-mode", "bypass")
	equal(t, "thinking", *w.model.Last().Thinking, llmtest.Thinking{Type: "adaptive", Display: "summarized"})
	contains(t, out.stderr, "~ I will list the scenes.\n> bash")
	lacks(t, out.stderr, "That is all.")
	equal(t, "stdout", out.stdout, "done\n")
}

func TestGatewayThatRejectsDisplay(t *testing.T) {
	for message, status := range map[string]int{
		"thinking.adaptive.display: Extra inputs are not permitted": 400, `json: unknown field "display"`: 500, "invalid thinking config": 422,
	} {
		t.Run(message, func(t *testing.T) {
			w := newWorld(t, llmtest.Fail(status, "error", message), with(bash("true")), done)
			w.work()
			for _, r := range w.model.Requests()[1:] {
				equal(t, "thinking", *r.Thinking, llmtest.Thinking{Type: "adaptive"})
			}
		})
	}
}

func TestClaudeGetsOnlyWhatItAccepts(t *testing.T) {
	w := newWorld(t, done, done, done)
	w.userSettings(`{"effort": "low", "models": {"claude-sonnet-5-5": {"thinking": "disabled"}, "claude-opus-5": {"thinking": "disabled"}}}`)
	for model, want := range map[string]string{"sonnet": "between_tools low", "claude-opus-5": "disabled low", "claude-haiku-4-5": "enabled "} {
		w.run("-p", "Hi", "--model", model)
		r := w.model.Last()
		equal(t, model, r.Thinking.Type+r.Thinking.Display+" "+r.Output.Effort, want)
	}
}

func TestLongPromptIsPricedAtItsTier(t *testing.T) {
	w := newWorld(t, done, done)
	for size, rate := range map[int]float64{1: 0.1, 420_000: 0.5} {
		w.stdin = strings.Repeat("x", size)
		u := decode[jsonResult](t, w.run("-p", "Hi", "--model", "haiku", "--output-format", "json").stdout).Usage
		want := rate * (float64(u.Input) + 5*float64(u.Output) + 0.1*float64(u.CacheRead) + 1.25*float64(u.CacheWrite)) / 1e6
		if math.Abs(u.Cost.USD-want) > 1e-9 {
			t.Errorf("%d tokens cost %v, want %v", u.AllInput(), u.Cost.USD, want)
		}
	}
}

func TestOutputCapGrowsNoFurtherThanAKnownLimit(t *testing.T) {
	cut := reply{Parts: []llmtest.Part{think("a long thought")}, Stop: "max_tokens"}
	w := newWorld(t, cut, cut, done)
	w.run("-p", "Hi")
	equal(t, "caps", w.outputCaps(), "[64000 128000 128000]")
}

func TestLongSuffixOfAFlagOutlastsAResume(t *testing.T) {
	w := newWorld(t, with(think("hm"), say("done")), done, done, done)
	w.userSettings(`{"models": {"coder": {"maxOutput": 900000}}}`)
	for _, args := range []string{"--model coder[1m]", "-c", "-c", "-c --model coder"} {
		w.run(append(strings.Fields(args), "-p", "Hi")...)
		equal(t, "model", w.model.Last().Model, "coder")
	}
	equal(t, "caps", w.outputCaps(), "[200000 200000 200000 25600]")
	equal(t, "thoughts kept", len(w.model.Last().Blocks("thinking")), 1)
}
