package config

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"cc4u/internal/llm"
)

// resolve tests what a scripted server can't: the vendors' own hosts. It sends nothing.
func resolve(t *testing.T, file, environment string) (llm.Endpoint, llm.Model) {
	t.Helper()
	for _, p := range presets() {
		if p.name != Local {
			t.Setenv(p.urlEnv, "")
			t.Setenv(p.KeyEnv, "dummy-key")
		}
	}
	for _, name := range []string{tokenVariable, headersVariable, "ANTHROPIC_DEFAULT_OPUS_MODEL"} {
		t.Setenv(name, "")
	}
	if name, value, found := strings.Cut(environment, "="); found {
		t.Setenv(name, value)
	}
	settings, err := parseSettings(file)
	if err != nil {
		t.Fatal(err)
	}
	endpoint, model, err := settings.over(defaults()).Resolve()
	if err != nil {
		t.Fatal(err)
	}
	return endpoint, model
}

func TestFormatAndModelFollowTheBaseURL(t *testing.T) {
	for _, c := range []struct{ file, environment, want string }{
		{`{"provider": "openai"}`, "", "responses gpt-6.1-sol"},
		{`{"provider": "openai"}`, "OPENAI_BASE_URL=https://api.openai.com/v1/", "responses gpt-6.1-sol"},
		{`{"provider": "openai"}`, "OPENAI_BASE_URL=https://gateway.test/v1", "openai gpt-5.2"},
		{`{"provider": "openai", "providers": {"openai": {"baseURL": "https://gateway.test/v1"}}}`, "", "openai gpt-5.2"},
		{`{"provider": "openai", "providers": {"openai": {"format": "openai"}}}`, "", "openai gpt-5.2"},
		{`{"provider": "openai", "providers": {"openai": {"format": "Responses"}}}`, "OPENAI_BASE_URL=https://gateway.test/v1", "responses gpt-6.1-sol"},
		{`{"provider": "openai"}`, "OPENAI_BASE_URL=https://generativelanguage.googleapis.com/v1beta/openai/", "openai gemini-3.8-flash"},
		{`{"model": "opus"}`, "ANTHROPIC_BASE_URL=https://api.deepseek.com/anthropic", "anthropic deepseek-flash"},
		{`{"model": "opus"}`, "ANTHROPIC_BASE_URL=https://api.moonshot.cn/anthropic", "anthropic kimi-k3"},
	} {
		endpoint, model := resolve(t, c.file, c.environment)
		if got := fmt.Sprint(endpoint.Format, " ", model.ID); got != c.want {
			t.Errorf("%s with %q gives %s, want %s", c.file, c.environment, got, c.want)
		}
	}
}

func TestEveryDefaultModelHasAPrice(t *testing.T) {
	for _, p := range Providers() {
		if !p.NeedsKey {
			continue
		}
		for _, name := range []string{"default", "haiku", "sonnet", "opus", "fable"} {
			if _, model := resolve(t, fmt.Sprintf(`{"provider": %q, "model": %q}`, p.Name, name), ""); model.Price == nil {
				t.Errorf("%s at %s is %s, which has no price", name, p.Name, model.ID)
			}
		}
	}
}

func TestLocalServersGetAnHourForTheFirstToken(t *testing.T) {
	for _, c := range []struct {
		file, environment string
		want              time.Duration
	}{
		{`{"provider": "local"}`, "", time.Hour},
		{`{"provider": "ollama", "model": "m"}`, "OLLAMA_BASE_URL=http://desktop.test:11434", time.Hour},
		{`{}`, "ANTHROPIC_BASE_URL=http://LocalHost:4000", time.Hour},
		{`{}`, "ANTHROPIC_BASE_URL=http://[::1]:4000", time.Hour},
		{`{}`, "", 0},
		{`{"provider": "local", "idleTimeout": 300}`, "", 0},
	} {
		if endpoint, _ := resolve(t, c.file, c.environment); endpoint.FirstTokenTimeout != c.want || endpoint.IdleTimeout != 5*time.Minute {
			t.Errorf("%s with %q waits %v, then %v", c.file, c.environment, endpoint.FirstTokenTimeout, endpoint.IdleTimeout)
		}
	}
}
