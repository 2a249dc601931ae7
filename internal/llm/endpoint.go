package llm

import "time"

// Endpoint says where a provider is and how to be let in.
type Endpoint struct {
	Name    string // the provider's, for messages
	BaseURL string
	Key     string // empty for a local server
	KeyFrom string // the variable that Key came from, for messages
	Bearer  bool   // send Key as a bearer token
	// NeedsThinking is set where earlier thinking must come back and isn't bound to what preceded it.
	NeedsThinking bool
	IdleTimeout   time.Duration // silence after which a request counts as broken
}
