package config

import (
	"slices"

	"cc4u/internal/llm"
)

const (
	anthropic = "anthropic"

	// Local is the provider whose server cc4u starts itself.
	Local = "local"
	// DefaultLocalModel is the one model that Local can download.
	DefaultLocalModel = "qwen3-4b"
)

const (
	openAIURL   = "https://api.openai.com/v1"
	openAIModel = "gpt-6.1-sol"
	// In the chat format, later models take tools only with reasoning off.
	openAIChatModel = "gpt-5.2"
)

// preset is a provider that needs no settings.
type preset struct {
	ProviderSettings
	name, title string
	urlEnv      string
	free        bool // runs on the user's own hardware, so needs no key and costs nothing
	// yields is set where users had endpoints of this name before there was a preset; see Settings.Replaces.
	yields bool
	// usualModel is the default model at the base URL, whatever the settings choose.
	usualModel string
}

// presets are in the order of a menu.
func presets() []preset {
	yes, chat := new(true), llm.Chat
	type is = ProviderSettings
	return []preset{
		{name: anthropic, title: "Anthropic Claude", urlEnv: "ANTHROPIC_BASE_URL",
			ProviderSettings: is{BaseURL: "https://api.anthropic.com", KeyEnv: "ANTHROPIC_API_KEY", Model: "claude-sonnet-5-5"}},
		{name: "openai", title: "OpenAI", urlEnv: "OPENAI_BASE_URL",
			ProviderSettings: is{BaseURL: openAIURL, KeyEnv: "OPENAI_API_KEY", Model: openAIChatModel, Format: chat}},
		{name: "gemini", title: "Google Gemini", urlEnv: "GEMINI_BASE_URL", yields: true,
			ProviderSettings: is{BaseURL: "https://generativelanguage.googleapis.com/v1beta/openai", KeyEnv: "GEMINI_API_KEY", Model: "gemini-3.8-flash", Format: chat}},
		{name: "openrouter", title: "OpenRouter", urlEnv: "OPENROUTER_BASE_URL",
			ProviderSettings: is{BaseURL: "https://openrouter.ai/api/v1", KeyEnv: "OPENROUTER_API_KEY", Model: "anthropic/claude-sonnet-5.5", Format: chat}},
		{name: "deepseek", title: "DeepSeek", urlEnv: "DEEPSEEK_BASE_URL",
			ProviderSettings: is{BaseURL: "https://api.deepseek.com/anthropic", KeyEnv: "DEEPSEEK_API_KEY", Model: "deepseek-flash", NeedsThinking: yes}},
		{name: "qwen", title: "Qwen, international", urlEnv: "DASHSCOPE_BASE_URL",
			ProviderSettings: is{BaseURL: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1", KeyEnv: "DASHSCOPE_API_KEY", Model: "qwen3.7-plus", Format: chat}},
		{name: "qwen-cn", title: "Qwen, China", urlEnv: "DASHSCOPE_BASE_URL",
			ProviderSettings: is{BaseURL: "https://dashscope.aliyuncs.com/compatible-mode/v1", KeyEnv: "DASHSCOPE_API_KEY", Model: "qwen3.7-plus", Format: chat}},
		{name: "kimi", title: "Kimi, international", urlEnv: "MOONSHOT_BASE_URL",
			ProviderSettings: is{BaseURL: "https://api.moonshot.ai/anthropic", KeyEnv: "MOONSHOT_API_KEY", Model: "kimi-k3", Bearer: yes, NeedsThinking: yes}},
		{name: "kimi-cn", title: "Kimi, China", urlEnv: "MOONSHOT_BASE_URL", yields: true,
			ProviderSettings: is{BaseURL: "https://api.moonshot.cn/anthropic", KeyEnv: "MOONSHOT_API_KEY", Model: "kimi-k3", Bearer: yes, NeedsThinking: yes}},
		{name: "glm", title: "GLM, international", urlEnv: "ZAI_BASE_URL",
			ProviderSettings: is{BaseURL: "https://api.z.ai/api/anthropic", KeyEnv: "ZAI_API_KEY", Model: "glm-5.3", Bearer: yes}},
		{name: "glm-cn", title: "GLM, China", urlEnv: "ZHIPUAI_BASE_URL",
			ProviderSettings: is{BaseURL: "https://open.bigmodel.cn/api/anthropic", KeyEnv: "ZHIPUAI_API_KEY", Model: "glm-5.3", Bearer: yes}},
		{name: Local, title: "A model on this computer, no account", free: true, yields: true,
			ProviderSettings: is{Model: DefaultLocalModel, Format: chat}},
		{name: "ollama", title: "Your Ollama server", urlEnv: "OLLAMA_BASE_URL", free: true,
			ProviderSettings: is{BaseURL: "http://127.0.0.1:11434", KeyEnv: "OLLAMA_API_KEY", Bearer: yes}},
		{name: "lmstudio", title: "Your LM Studio server", urlEnv: "LMSTUDIO_BASE_URL", free: true,
			ProviderSettings: is{BaseURL: "http://127.0.0.1:1234/v1", KeyEnv: "LM_API_TOKEN", Format: chat}},
		{name: "llamacpp", title: "Your llama.cpp server", urlEnv: "LLAMACPP_BASE_URL", free: true,
			ProviderSettings: is{BaseURL: "http://127.0.0.1:8080", KeyEnv: "LLAMA_API_KEY", Model: "default", Bearer: yes}},
		{name: "vllm", title: "Your vLLM server", urlEnv: "VLLM_BASE_URL", free: true,
			ProviderSettings: is{BaseURL: "http://127.0.0.1:8000/v1", KeyEnv: "VLLM_API_KEY", Format: chat}},
	}
}

func findPreset(name string) (preset, bool) {
	all := presets()
	if i := slices.IndexFunc(all, func(p preset) bool { return p.name == name }); i >= 0 {
		return all[i], true
	}
	return preset{}, false
}

// ProviderInfo describes a preset to someone who is choosing one.
type ProviderInfo struct {
	Name     string
	Title    string
	NeedsKey bool
}

// Providers lists the presets, in the order of a menu.
func Providers() []ProviderInfo {
	var infos []ProviderInfo
	for _, p := range presets() {
		infos = append(infos, ProviderInfo{Name: p.name, Title: p.title, NeedsKey: !p.free})
	}
	return infos
}
