package client

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	resourceTool   = "read_resource"
	resourceSchema = `{"type":"object","properties":{"uri":{"type":"string"}},"required":["uri"]}`
	maxResources   = 100 // and as many templates, that its description lists
	// resourcesTimeout keeps a server that ignores these requests from losing its tools too.
	resourcesTimeout = 3 * time.Second
)

// resourceReader offers a server's resources as one more tool: Unity servers keep the Editor's state in them.
func (l *link) resourceReader(ctx context.Context) (_ Tool, ok bool) {
	ctx, cancel := context.WithTimeout(ctx, resourcesTimeout)
	defer cancel()
	var lines []string
	list := func(uri, description string) {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%.200s %.200s", uri, strings.Join(strings.Fields(description), " "))))
	}
	// The first pages are enough, and a server may have only one of the two lists.
	if page, err := l.session.ListResources(ctx, nil); err == nil {
		for _, r := range withoutNil(page.Resources[:min(len(page.Resources), maxResources)]) {
			list(r.URI, r.Description)
		}
	}
	if page, err := l.session.ListResourceTemplates(ctx, nil); err == nil {
		for _, t := range withoutNil(page.ResourceTemplates[:min(len(page.ResourceTemplates), maxResources)]) {
			list(t.URITemplate, t.Description)
		}
	}
	description := "Read a resource of this server by its URI.\n" + strings.Join(lines, "\n")
	return Tool{Original: resourceTool, Description: description, Schema: json.RawMessage(resourceSchema), ReadOnly: true, ReadsResources: true}, len(lines) > 0
}

func (l *link) readResource(ctx context.Context, arguments json.RawMessage) (*mcp.CallToolResult, error) {
	var in struct {
		URI string `json:"uri"`
	}
	if _ = json.Unmarshal(arguments, &in); in.URI == "" {
		return refusal(`the argument "uri" is required, as a string`), nil
	}
	read, err := l.session.ReadResource(ctx, &mcp.ReadResourceParams{URI: in.URI})
	if err != nil {
		return nil, err
	}
	result := &mcp.CallToolResult{}
	for _, contents := range read.Contents {
		result.Content = append(result.Content, &mcp.EmbeddedResource{Resource: contents})
	}
	return result, nil
}

func withoutNil[T any](items []*T) []*T {
	return slices.DeleteFunc(slices.Clone(items), func(item *T) bool { return item == nil })
}
