package permission

import "strings"

const (
	mcpRule   = "mcp" // covers every server
	mcpPrefix = "mcp__"
)

// CoversMCP reports whether the name in a rule or a list of tools stands for the tool mcp__SERVER__TOOL.
// It may be mcp, mcp__SERVER, the tool's whole name, or the start of that and a star.
func CoversMCP(written, name string) bool {
	written, name = foldMCP(written), strings.ToLower(name)
	if !strings.HasPrefix(name, mcpPrefix) {
		return false
	}
	if start, isOpen := strings.CutSuffix(written, "*"); isOpen {
		return strings.HasPrefix(name, start)
	}
	server, _, _ := strings.Cut(name[len(mcpPrefix):], "__")
	return written == mcpRule || written == mcpPrefix+server || written == name
}

// ConcernsMCP reports whether a rule can cover any tool whose name starts with a server's prefix, mcp__SERVER__.
func ConcernsMCP(text, prefix string) bool {
	r, _ := parseRule(text)
	return r.pattern == "" && (CoversMCP(r.tool, prefix) || strings.HasPrefix(foldMCP(r.tool), strings.ToLower(prefix)))
}

// foldMCP lets a rule keep the dots that the model's name for a tool can't have.
func foldMCP(written string) string { return strings.ReplaceAll(strings.ToLower(written), ".", "_") }

// decideMCP gives no weight to what a server says of its own tool.
func (p *Policy) decideMCP(name string) Decision {
	covers := func(r rule) bool { return r.pattern == "" && CoversMCP(r.tool, name) }
	if r := p.deny.find(covers); r != nil {
		return r.forbids(name)
	}
	if p.mode == Bypass || p.allow.find(covers) != nil {
		return Decision{}
	}
	return p.withinMode(needsApproval("%s runs on an MCP server, where its effects can't be checked beforehand.", name).unless(strings.ToLower(name)))
}
