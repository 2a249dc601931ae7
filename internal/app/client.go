package app

import (
	"cc4u/internal/llm"
	"cc4u/internal/llm/anthropic"
	"cc4u/internal/llm/openai"
	"cc4u/internal/llm/responses"
)

// NewClient speaks an endpoint's format, and tries each request once.
func NewClient(endpoint llm.Endpoint) llm.Provider {
	switch endpoint.Format {
	case llm.Chat:
		return openai.New(endpoint)
	case llm.Responses:
		return responses.New(endpoint)
	}
	return anthropic.New(endpoint)
}
