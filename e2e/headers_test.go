package e2e

import (
	"fmt"
	"testing"

	"cc4u/internal/llm"
	"cc4u/internal/llm/llmtest"
)

func TestClaudeCodesHeadersAndBothCredentials(t *testing.T) {
	w := newWorld(t, with(bash("env")), done)
	w.env["ANTHROPIC_CUSTOM_HEADERS"] = "anthropic-workspace-id: wrkspc_secret\r\n\r\nX-Route:a:b "
	w.env["ANTHROPIC_AUTH_TOKEN"] = "gateway-token"
	w.userSettings(`{"providers": {"anthropic": {"headers": {"x-route": "older", "X-Team": "art"}}}}`)
	environment := w.work()[0]
	contains(t, environment, "ANTHROPIC_BASE_URL")
	lacks(t, environment, "wrkspc_secret", "gateway-token")
	for name, want := range map[string]string{
		"anthropic-workspace-id": "wrkspc_secret", "x-route": "a:b", "x-team": "art",
		"x-api-key": "dummy-key", "authorization": "Bearer gateway-token", "anthropic-version": "2023-06-01",
	} {
		equal(t, name, fmt.Sprint(w.model.Last().Header.Values(name)), "["+want+"]")
	}

	for _, other := range []string{"deepseek", "glm", "openrouter"} {
		w.script(done)
		w.at(other)
		w.run("-p", "Hi")
		lacks(t, fmt.Sprint(w.model.Last().Header), "wrkspc_secret", "gateway-token", "X-Team")
	}
}

func TestHeadersSettingNeedsTrustAndStaysSecret(t *testing.T) {
	inBothFormats(t, func(t *testing.T, format llm.Format) {
		w := worldIn(t, format, done, llmtest.Fail(403, "permission_error", "bad token team-secret"))
		w.write(".cc4u/settings.json", `{"providers": {"`+string(format)+`": {"headers": {"X-Gate": "Bearer team-secret", "User-Agent": "ours"}}}}`)
		contains(t, w.run("-p", "Hi").stderr, "ignoring providers")
		equal(t, "header without trust", w.model.Last().Header.Get("X-Gate"), "")

		out := w.exits(1, "-p", "Hi", "--trust")
		header := w.model.Last().Header
		equal(t, "headers", header.Get("X-Gate")+", "+header.Get("User-Agent"), "Bearer team-secret, ours")
		contains(t, out.stderr, "bad token [X-Gate]")
		lacks(t, out.stderr, "team-secret")
	})
}

func TestBadHeadersAreRefusedWithoutQuotingThem(t *testing.T) {
	for _, c := range []struct{ variable, setting, cause string }{
		{variable: "A: b\nsecret", cause: "line 2 of ANTHROPIC_CUSTOM_HEADERS: there is no colon"},
		{variable: "Bearer secret: b", cause: "line 1 of ANTHROPIC_CUSTOM_HEADERS: a header's name"},
		{variable: "A: b\rsecret", cause: "the header A has a line break"},
		{setting: `"A": "secret\r\nB: c"`, cause: "settings.json:1: in the headers of anthropic: the header A has a line break"},
		{setting: `"名": "secret"`, cause: "a header's name"},
		{setting: `"host": "secret"`, cause: "cannot be set"},
	} {
		t.Run(c.cause, func(t *testing.T) {
			w := newWorld(t)
			w.env["ANTHROPIC_CUSTOM_HEADERS"] = c.variable
			w.userSettings(`{"providers": {"anthropic": {"headers": {` + c.setting + `}}}}`)
			stderr := w.exits(1, "-p", "Hi").stderr
			contains(t, stderr, c.cause)
			lacks(t, stderr, "secret")
			equal(t, "requests", len(w.model.Requests()), 0)
		})
	}
}

func TestOwnEndpointNamedLikeALaterPreset(t *testing.T) {
	for _, name := range []string{"gemini", "kimi-cn"} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, done)
			w.env["GEMINI_API_KEY"], w.env["MOONSHOT_API_KEY"] = "vendor-key", "vendor-key"
			w.userSettings(fmt.Sprintf(`{"providers": {%q: {"baseURL": %q, "format": "anthropic", "model": "m"}}}`, name, w.model.URL))
			w.run("-p", "Hi", "--provider", name)
			lacks(t, fmt.Sprint(w.model.Last().Header), "vendor-key")
		})
	}
}
