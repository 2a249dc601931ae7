package config

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"

	"cc4u/internal/llm"
)

const anthropic = "anthropic"

// ProviderSettings changes a preset, or describes another endpoint that speaks the Messages format.
type ProviderSettings struct {
	BaseURL       string `json:"baseURL"`
	KeyEnv        string `json:"keyEnv"`
	Bearer        *bool  `json:"bearer"`
	Model         string `json:"model"`
	NeedsThinking *bool  `json:"needsThinking"`
}

func (p ProviderSettings) over(base ProviderSettings) ProviderSettings {
	return ProviderSettings{
		BaseURL:       cmp.Or(p.BaseURL, base.BaseURL),
		KeyEnv:        cmp.Or(p.KeyEnv, base.KeyEnv),
		Bearer:        cmp.Or(p.Bearer, base.Bearer),
		Model:         cmp.Or(p.Model, base.Model),
		NeedsThinking: cmp.Or(p.NeedsThinking, base.NeedsThinking),
	}
}

type preset struct {
	ProviderSettings
	urlEnv string
	local  bool // needs no key, and costs nothing
}

func presets() map[string]preset {
	yes := new(true)
	return map[string]preset{
		anthropic:  {ProviderSettings{"https://api.anthropic.com", "ANTHROPIC_API_KEY", nil, "claude-sonnet-5-5", nil}, "ANTHROPIC_BASE_URL", false},
		"deepseek": {ProviderSettings{"https://api.deepseek.com/anthropic", "DEEPSEEK_API_KEY", nil, "deepseek-flash", yes}, "DEEPSEEK_BASE_URL", false},
		"kimi":     {ProviderSettings{"https://api.moonshot.ai/anthropic", "MOONSHOT_API_KEY", yes, "kimi-k3", yes}, "MOONSHOT_BASE_URL", false},
		"glm":      {ProviderSettings{"https://api.z.ai/api/anthropic", "ZAI_API_KEY", yes, "glm-5.3", nil}, "ZAI_BASE_URL", false},
		"glm-cn":   {ProviderSettings{"https://open.bigmodel.cn/api/anthropic", "ZHIPUAI_API_KEY", yes, "glm-5.3", nil}, "ZHIPUAI_BASE_URL", false},
		"ollama":   {ProviderSettings{"http://127.0.0.1:11434", "OLLAMA_API_KEY", yes, "", nil}, "OLLAMA_BASE_URL", true},
		"llamacpp": {ProviderSettings{"http://127.0.0.1:8080", "LLAMA_API_KEY", yes, "default", nil}, "LLAMACPP_BASE_URL", true},
	}
}

// KeyVariables names every variable that may hold a model key, of any provider.
func (s Settings) KeyVariables() []string {
	names := []string{"ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_CUSTOM_HEADERS", "OPENAI_API_KEY", "OPENROUTER_API_KEY", "DASHSCOPE_API_KEY"}
	for _, p := range presets() {
		names = append(names, p.KeyEnv)
	}
	for _, p := range s.Providers {
		if p.KeyEnv != "" {
			names = append(names, p.KeyEnv)
		}
	}
	return names
}

// Resolve returns where requests go, and which model answers them.
func (s Settings) Resolve() (llm.Endpoint, llm.Model, error) {
	p, err := s.provider()
	if err != nil {
		return llm.Endpoint{}, llm.Model{}, err
	}
	endpoint := llm.Endpoint{
		Name: s.Provider, BaseURL: p.BaseURL,
		Key: variable(p.KeyEnv), KeyFrom: p.KeyEnv, Bearer: isSet(p.Bearer),
		NeedsThinking: isSet(p.NeedsThinking), IdleTimeout: Seconds(s.IdleTimeout),
	}
	if token := variable("ANTHROPIC_AUTH_TOKEN"); s.Provider == anthropic && endpoint.Key == "" && token != "" {
		endpoint.Key, endpoint.KeyFrom, endpoint.Bearer = token, "ANTHROPIC_AUTH_TOKEN", true
	}
	id := cmp.Or(s.Model, p.Model)
	switch {
	case endpoint.Key == "" && p.KeyEnv != "" && !p.local:
		err = fmt.Errorf("there is no key for %s; set %s, or choose another provider with --provider", s.Provider, p.KeyEnv)
	case strings.ContainsFunc(endpoint.Key, func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII }):
		err = fmt.Errorf("the key in %s has a space or another character that no key has; copy it again", endpoint.KeyFrom)
	case id == "":
		err = fmt.Errorf("%s has no default model; name one with --model", s.Provider)
	}
	return endpoint, s.model(id, p.local), err
}

func (s Settings) provider() (preset, error) {
	known := presets()
	p, isPreset := known[s.Provider]
	own, isOwn := s.Providers[s.Provider]
	if !isPreset && !isOwn {
		names := append(slices.Sorted(maps.Keys(known)), slices.Sorted(maps.Keys(s.Providers))...)
		return p, fmt.Errorf("there is no provider %q; use one of %s", s.Provider, strings.Join(names, ", "))
	}
	p.BaseURL = strings.TrimRight(cmp.Or(variable(p.urlEnv), own.BaseURL, p.BaseURL), "/")
	if u, err := url.Parse(p.BaseURL); err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return p, fmt.Errorf("the base URL of %s must start with http:// or https://; correct %s", s.Provider, cmp.Or(p.urlEnv, "baseURL in the settings"))
	}
	// Many people reach DeepSeek and the others through ANTHROPIC_BASE_URL.
	for _, other := range known {
		if other.BaseURL == p.BaseURL {
			p.Model, p.NeedsThinking = other.Model, other.NeedsThinking
		}
	}
	own.BaseURL = ""
	p.ProviderSettings = own.over(p.ProviderSettings)
	return p, nil
}

// variable forgives the space that cmd.exe leaves after "set KEY=value && ...".
func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }

func isSet(flag *bool) bool { return flag != nil && *flag }

// Seconds converts a setting to a duration.
func Seconds(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }
