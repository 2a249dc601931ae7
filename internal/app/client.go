package app

import (
	"cc4u/internal/llm"
	"cc4u/internal/llm/anthropic"
	"cc4u/internal/llm/openai"
)

// NewClient speaks an endpoint's format, and tries each request once.
func NewClient(endpoint llm.Endpoint) llm.Provider {
	if endpoint.Format == llm.Chat {
		return openai.New(endpoint)
	}
	return anthropic.New(endpoint)
}
