package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"

	"cc4u/internal/llm"
)

const (
	defaultIdleTimeout = 5 * time.Minute
	// A processor can take this long over a long prompt, and may say nothing meanwhile.
	localFirstTokenTimeout = time.Hour
)

// ErrNoKey is wrapped by Resolve's error when the provider needs a key and has none.
var ErrNoKey = errors.New("there is no key")

// ProviderSettings changes a preset, or describes another endpoint.
type ProviderSettings struct {
	Format        llm.Format `json:"format"`
	BaseURL       string     `json:"baseURL"`
	KeyEnv        string     `json:"keyEnv"`
	Bearer        *bool      `json:"bearer"`
	Model         string     `json:"model"`
	NeedsThinking *bool      `json:"needsThinking"`
	// Headers go with every request. Their values may be secrets.
	Headers map[string]string `json:"headers"`

	// For Local alone: where llama-server is, and more arguments for it.
	Program string   `json:"program"`
	Args    []string `json:"args"`
}

func (p ProviderSettings) over(base ProviderSettings) ProviderSettings {
	return ProviderSettings{
		Format:        llm.Format(strings.ToLower(string(cmp.Or(p.Format, base.Format)))),
		BaseURL:       cmp.Or(p.BaseURL, base.BaseURL),
		KeyEnv:        cmp.Or(p.KeyEnv, base.KeyEnv),
		Bearer:        cmp.Or(p.Bearer, base.Bearer),
		Model:         cmp.Or(p.Model, base.Model),
		NeedsThinking: cmp.Or(p.NeedsThinking, base.NeedsThinking),
		Headers:       mergeEntries(p.Headers, base.Headers, func(top, _ string) string { return top }),
		Program:       cmp.Or(p.Program, base.Program),
		Args:          slices.Concat(base.Args, p.Args),
	}
}

func (p ProviderSettings) validate(name string) error {
	for header, value := range p.Headers {
		if err := checkHeader(header, value); err != nil {
			return fmt.Errorf("in the headers of %s: %w", name, err)
		}
	}
	format := llm.Format(strings.ToLower(string(p.Format)))
	return cmp.Or(
		unless(slices.Contains([]llm.Format{"", llm.Messages, llm.Chat, llm.Responses}, format),
			"the format of %s must be %s, %s or %s", name, llm.Messages, llm.Chat, llm.Responses),
		unless(strings.EqualFold(name, Local) || (p.Program == "" && len(p.Args) == 0), "only the provider %s has a program and args", Local),
	)
}

// StartsServer reports whether cc4u runs the model's server itself. A provider that the user
// has named "local" and given a base URL is an endpoint like any other.
func (s Settings) StartsServer() bool { return s.Provider == Local && s.Providers[Local].BaseURL == "" }

// KeyVariables names every variable that may hold a model key, of any provider.
func (s Settings) KeyVariables() []string {
	names := []string{tokenVariable, headersVariable}
	for _, p := range presets() {
		names = append(names, p.KeyEnv)
	}
	for _, p := range s.Providers {
		names = append(names, p.KeyEnv)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// Resolve returns where requests go, and which model answers them.
// A server that cc4u is yet to start has no base URL.
func (s Settings) Resolve() (llm.Endpoint, llm.Model, error) {
	p, err := s.provider()
	if err != nil {
		return llm.Endpoint{}, llm.Model{}, err
	}
	endpoint := llm.Endpoint{
		Name: s.Provider, Format: cmp.Or(p.Format, llm.Messages), BaseURL: p.BaseURL,
		Key: variable(p.KeyEnv), KeyFrom: p.KeyEnv, Bearer: isSet(p.Bearer),
		NeedsThinking: isSet(p.NeedsThinking), IdleTimeout: cmp.Or(Seconds(s.IdleTimeout), defaultIdleTimeout),
	}
	if s.IdleTimeout == 0 && (p.free || isLoopback(p.BaseURL)) {
		endpoint.FirstTokenTimeout = localFirstTokenTimeout
	}
	model := s.chosenModel(p)
	if endpoint.Headers, err = s.headers(p); err == nil {
		err = s.addCredentials(&endpoint, p)
	}
	switch {
	case err != nil:
	case model.ID == "":
		err = fmt.Errorf("%s has no default model; name one with --model", s.Provider)
	case s.StartsServer() && model.ID != DefaultLocalModel && !isModelFile(model.ID):
		err = fmt.Errorf("%s cannot run %q; give --model the path of a .gguf file, or %s", Local, model.ID, DefaultLocalModel)
	}
	return endpoint, model, err
}

// addCredentials completes an endpoint that has only the key of its own variable.
func (s Settings) addCredentials(endpoint *llm.Endpoint, p preset) error {
	const malformed = "%s has a space or another character that no key has; copy it again"
	isMalformed := func(key string) bool {
		return strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII })
	}
	switch token := s.anthropicVariable(tokenVariable); {
	case token == "":
	case endpoint.Key == "":
		endpoint.Key, endpoint.KeyFrom, endpoint.Bearer = token, tokenVariable, true
	case endpoint.Bearer || endpoint.Format != llm.Messages || endpoint.Headers.Get("Authorization") != "": // the header is taken
	case isMalformed(token):
		return fmt.Errorf(malformed, "the key in "+tokenVariable)
	default: // a gateway may want the token for itself, and the key for Anthropic
		endpoint.Headers.Set("Authorization", "Bearer "+token)
	}
	if endpoint.Key == "" && s.StoredKey != nil && !s.StartsServer() {
		endpoint.Key = s.StoredKey(s.Provider, p.BaseURL)
		endpoint.Stored = endpoint.Key != ""
	}
	if endpoint.Key == "" && p.KeyEnv != "" && !p.free {
		return fmt.Errorf("%w for %s; run `cc4u login`, set %s, or choose another provider with --provider", ErrNoKey, s.Provider, p.KeyEnv)
	}
	return unless(!isMalformed(endpoint.Key), malformed, endpoint.KeyName())
}

// preset returns the chosen provider's, or nothing for one of the user's own.
func (s Settings) preset() (preset, bool) {
	if s.Replaces(s.Provider) {
		return preset{}, false
	}
	return findPreset(s.Provider)
}

// Replaces reports whether an endpoint of the user's own has a preset's name, and takes nothing from it.
func (s Settings) Replaces(name string) bool {
	p, _ := findPreset(name)
	return p.yields && s.Providers[name].BaseURL != ""
}

func (s Settings) provider() (preset, error) {
	p, isPreset := s.preset()
	own, isOwn := s.Providers[s.Provider]
	if !isPreset && !isOwn {
		return p, fmt.Errorf("there is no provider %q; use one of %s", s.Provider, strings.Join(s.ProviderNames(), ", "))
	}
	if s.StartsServer() {
		p.Model = cmp.Or(own.Model, p.Model)
		return p, nil
	}
	if own.BaseURL != "" && own.Format == "" && p.Format == llm.Chat && !strings.Contains(own.BaseURL, "/v") {
		// The chat format's URLs have a version. This entry is a Messages endpoint that shares a preset's name.
		p = preset{}
	}
	p.BaseURL = strings.TrimRight(cmp.Or(variable(p.urlEnv), own.BaseURL, p.BaseURL), "/")
	if u, err := url.Parse(p.BaseURL); err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return p, fmt.Errorf("the base URL of %s must start with http:// or https://; correct %s", s.Provider, cmp.Or(p.urlEnv, "baseURL in the settings"))
	}
	// Many people reach DeepSeek and the others through ANTHROPIC_BASE_URL or OPENAI_BASE_URL.
	for _, other := range presets() {
		if other.BaseURL == p.BaseURL {
			p.Model, p.NeedsThinking, p.Format = other.Model, other.NeedsThinking, other.Format
		}
	}
	// Many of the servers that stand in for OpenAI speak only the chat format.
	if p.Model == openAIChatModel && (own.Format == llm.Responses || own.Format == "" && p.BaseURL == openAIURL) {
		p.Format, p.Model = llm.Responses, openAIModel
	}
	own.BaseURL, p.usualModel = "", p.Model
	p.ProviderSettings = own.over(p.ProviderSettings)
	return p, nil
}

// ProviderNames lists the presets and the providers that the settings add.
func (s Settings) ProviderNames() []string {
	names := slices.Collect(maps.Keys(s.Providers))
	for _, p := range presets() {
		names = append(names, p.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func isLoopback(baseURL string) bool {
	u, err := url.Parse(baseURL)
	return err == nil && (strings.EqualFold(u.Hostname(), "localhost") || net.ParseIP(u.Hostname()).IsLoopback())
}

func isModelFile(model string) bool { return strings.HasSuffix(strings.ToLower(model), ".gguf") }

// variable forgives the space that cmd.exe leaves after "set KEY=value && ...".
func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// anthropicVariable reads one of Claude Code's variables, which concern no other provider.
func (s Settings) anthropicVariable(name string) string {
	if s.Provider != anthropic {
		return ""
	}
	return variable(name)
}

func isSet(flag *bool) bool { return flag != nil && *flag }

// Seconds converts a setting to a duration.
func Seconds(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }
