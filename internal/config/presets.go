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

// preset is a provider that needs no settings.
type preset struct {
	ProviderSettings
	name, title string
	urlEnv      string
	free        bool // runs on the user's own hardware, so needs no key and costs nothing
}

// presets are in the order of a menu.
func presets() []preset {
	yes, chat := new(true), llm.Chat
	type is = ProviderSettings
	return []preset{
		{is{BaseURL: "https://api.anthropic.com", KeyEnv: "ANTHROPIC_API_KEY", Model: "claude-sonnet-5-5"},
			anthropic, "Anthropic Claude", "ANTHROPIC_BASE_URL", false},
		{is{BaseURL: "https://api.openai.com/v1", KeyEnv: "OPENAI_API_KEY", Model: "gpt-5.2", Format: chat},
			"openai", "OpenAI", "OPENAI_BASE_URL", false},
		{is{BaseURL: "https://openrouter.ai/api/v1", KeyEnv: "OPENROUTER_API_KEY", Model: "anthropic/claude-sonnet-5.5", Format: chat},
			"openrouter", "OpenRouter", "OPENROUTER_BASE_URL", false},
		{is{BaseURL: "https://api.deepseek.com/anthropic", KeyEnv: "DEEPSEEK_API_KEY", Model: "deepseek-flash", NeedsThinking: yes},
			"deepseek", "DeepSeek", "DEEPSEEK_BASE_URL", false},
		{is{BaseURL: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1", KeyEnv: "DASHSCOPE_API_KEY", Model: "qwen3.7-plus", Format: chat},
			"qwen", "Qwen, international", "DASHSCOPE_BASE_URL", false},
		{is{BaseURL: "https://dashscope.aliyuncs.com/compatible-mode/v1", KeyEnv: "DASHSCOPE_API_KEY", Model: "qwen3.7-plus", Format: chat},
			"qwen-cn", "Qwen, China", "DASHSCOPE_BASE_URL", false},
		{is{BaseURL: "https://api.moonshot.ai/anthropic", KeyEnv: "MOONSHOT_API_KEY", Model: "kimi-k3", Bearer: yes, NeedsThinking: yes},
			"kimi", "Kimi", "MOONSHOT_BASE_URL", false},
		{is{BaseURL: "https://api.z.ai/api/anthropic", KeyEnv: "ZAI_API_KEY", Model: "glm-5.3", Bearer: yes},
			"glm", "GLM, international", "ZAI_BASE_URL", false},
		{is{BaseURL: "https://open.bigmodel.cn/api/anthropic", KeyEnv: "ZHIPUAI_API_KEY", Model: "glm-5.3", Bearer: yes},
			"glm-cn", "GLM, China", "ZHIPUAI_BASE_URL", false},
		{is{Model: DefaultLocalModel, Format: chat},
			Local, "A model on this computer, no account", "", true},
		{is{BaseURL: "http://127.0.0.1:11434", KeyEnv: "OLLAMA_API_KEY", Bearer: yes},
			"ollama", "Your Ollama server", "OLLAMA_BASE_URL", true},
		{is{BaseURL: "http://127.0.0.1:1234/v1", KeyEnv: "LM_API_TOKEN", Format: chat},
			"lmstudio", "Your LM Studio server", "LMSTUDIO_BASE_URL", true},
		{is{BaseURL: "http://127.0.0.1:8080", KeyEnv: "LLAMA_API_KEY", Model: "default", Bearer: yes},
			"llamacpp", "Your llama.cpp server", "LLAMACPP_BASE_URL", true},
		{is{BaseURL: "http://127.0.0.1:8000/v1", KeyEnv: "VLLM_API_KEY", Format: chat},
			"vllm", "Your vLLM server", "VLLM_BASE_URL", true},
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
