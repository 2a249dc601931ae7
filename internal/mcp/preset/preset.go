// Package preset knows how the MCP servers that drive a Unity Editor are started, as their own documents give it.
package preset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cc4u/internal/config"
)

const terms = "Unity's terms of service limit how agents may reach the Editor: https://unity.com/legal/terms-of-service (section 17.2)."

type preset struct {
	name, title, needs string
	server             func(root string, shared bool) (config.MCPServer, error)
}

var presets = []preset{
	{
		"unity", "Unity's own server (Unity 6 and later)", "the Unity CLI, and the package com.unity.pipeline in the project",
		fixed(config.MCPServer{Command: "unity", Args: []string{"mcp"}}),
	},
	{
		"coplay", "MCP for Unity (CoplayDev/unity-mcp), started by cc4u", "uv, and the package com.coplaydev.unity-mcp with its transport set to stdio",
		fixed(config.MCPServer{Command: "uvx", Args: []string{"--from", "mcpforunityserver", "mcp-for-unity", "--transport", "stdio"}}),
	},
	{
		"coplay-http", "the same, started from the Editor", "the package com.coplaydev.unity-mcp, and its server started in Window > MCP for Unity",
		fixed(config.MCPServer{Type: "http", URL: "http://localhost:8080/mcp"}),
	},
	{
		"mcp-unity", "MCP Unity (CoderGamester/mcp-unity)", "Node.js, and the server started in Tools > MCP Unity > Server Window",
		findMCPUnity,
	},
}

func fixed(server config.MCPServer) func(string, bool) (config.MCPServer, error) {
	return func(string, bool) (config.MCPServer, error) { return server, nil }
}

// findMCPUnity looks for a server that is built inside its Unity package.
func findMCPUnity(root string, shared bool) (config.MCPServer, error) {
	for _, folder := range []string{"Packages/*mcp-unity", "Library/PackageCache/com.gamelovers.mcp-unity@*"} {
		if found, _ := fs.Glob(os.DirFS(root), folder+"/Server~/build/index.js"); len(found) > 0 {
			if !shared { // or any folder could supply the script, trusted or not
				found[0] = filepath.Join(root, found[0])
			}
			return config.MCPServer{Command: "node", Args: found[:1]}, nil
		}
	}
	return config.MCPServer{}, errors.New("this folder has no built server of the package com.gamelovers.mcp-unity; install the package, and open its Server Window once")
}

// Find returns a preset's server for the project at root, and lines that tell the user what it needs.
// One that is shared goes into the project's own file, so its paths are relative.
func Find(name, root string, shared bool) (server config.MCPServer, advice string, err error) {
	var names []string
	for _, p := range presets {
		if strings.EqualFold(p.name, name) {
			server, err = p.server(root, shared)
			return server, fmt.Sprintf("It needs %s.\n%s\n", p.needs, terms), err
		}
		names = append(names, p.name)
	}
	return server, "", fmt.Errorf("there is no preset %q; use one of %s, or give a URL or a command after the name", name, strings.Join(names, ", "))
}

// Help has a line for each preset.
func Help() string {
	var lines []string
	for _, p := range presets {
		lines = append(lines, fmt.Sprintf("  %-12s %s", p.name, p.title))
	}
	return strings.Join(lines, "\n")
}
