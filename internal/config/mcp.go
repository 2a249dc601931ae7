package config

// MCPServer says how to reach an MCP server: by a command, or at a URL.
type MCPServer struct {
	Type    string            `json:"type,omitempty"` // "stdio" or "http"; the other fields imply it
	Command string            `json:"command,omitempty"`
	Args    []string          `json:"args,omitempty"`
	Env     map[string]string `json:"env,omitempty"`
	URL     string            `json:"url,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
}
