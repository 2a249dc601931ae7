package agenttype

import (
	"slices"
	"strings"

	"cc4u/internal/permission"
)

// toolNames keeps nil apart from an empty list. A name that it doesn't know stays: it may be an MCP tool's.
func toolNames(written []string) []string {
	if written == nil {
		return nil
	}
	names := []string{}
	for _, word := range written {
		if name := toolName(word); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func toolName(written string) string {
	name, _, _ := strings.Cut(written, "(") // which commands may run is for the permission rules to say
	return permission.FromClaudeName(name)
}
