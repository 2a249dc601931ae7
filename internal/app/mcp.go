package app

// MCPStatus says how each MCP server stands. Any goroutine may call it.
func (a *App) MCPStatus() string { return "This version of cc4u connects to no MCP servers." }
