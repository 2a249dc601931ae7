package llm

import (
	"net/http"
	"strings"
	"time"
)

// Endpoint says where a provider is and how to be let in.
type Endpoint struct {
	Name    string // the provider's, for messages
	Format  Format
	BaseURL string
	Key     string // empty for a local server
	KeyFrom string // the variable that Key came from, for messages
	Stored  bool   // Key came from cc4u login instead
	Bearer  bool   // send Key as a bearer token, as the chat format always does
	// Headers go with every request, after those that cc4u sets itself. They may hold secrets.
	Headers http.Header
	// NeedsThinking is set where earlier thinking must come back and isn't bound to what preceded it.
	NeedsThinking bool
	IdleTimeout   time.Duration // silence after which a request counts as broken
	// FirstTokenTimeout, if longer, replaces IdleTimeout until the model begins to write: a processor reads a prompt for minutes.
	FirstTokenTimeout time.Duration
	// LlamaCpp is set where cc4u started the server, and so knows that it takes llama.cpp's own fields.
	LlamaCpp bool
}

// Format is the API that an endpoint speaks.
type Format string

// The formats, by their names in the settings.
const (
	Messages  Format = "anthropic"
	Chat      Format = "openai"
	Responses Format = "responses"
)

// KeyName is how a message speaks of the key.
func (e Endpoint) KeyName() string {
	if e.Stored || e.KeyFrom == "" {
		return "the key for " + e.Name
	}
	return "the key in " + e.KeyFrom
}

// Conceal hides the key and the headers' values in a server's text, since some gateways quote what they reject.
func (e Endpoint) Conceal(text string) string {
	if e.Key != "" {
		text = strings.ReplaceAll(text, e.Key, "[key]")
	}
	const shortestSecret = 8 // which spares words such as Bearer
	for name := range e.Headers {
		for word := range strings.FieldsSeq(e.Headers.Get(name)) {
			if len(word) >= shortestSecret {
				text = strings.ReplaceAll(text, word, "["+name+"]")
			}
		}
	}
	return text
}
