package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	maxTools      = 2000
	listingFormat = 1
)

// Listing is what a server offers.
type Listing struct {
	Instructions string     `json:"instructions,omitempty"`
	Tools        []Tool     `json:"tools"` // nil if the server has never answered
	Disabled     []Disabled `json:"disabled,omitempty"`
}

// Tool is a tool of a server.
type Tool struct {
	Name           string          `json:"name"` // mcp__SERVER__TOOL, in the characters that every API takes
	Original       string          `json:"original"`
	Description    string          `json:"description"`
	Schema         json.RawMessage `json:"schema"`
	Portable       bool            `json:"portable"`           // every provider takes the schema in a request's list of tools
	ReadOnly       bool            `json:"readOnly,omitempty"` // so the server says
	ReadsResources bool            `json:"readsResources,omitempty"`
}

// Disabled is a tool that can't be used.
type Disabled struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// ErrNoTool is wrapped by the error for a name that a server doesn't offer.
var ErrNoTool = errors.New("there is no tool")

// Find takes a full name, in any letter case, as rules do.
func (l Listing) Find(name string) (Tool, error) {
	// Folding alone would take ſ for s, where a deny rule doesn't.
	matches := func(own string) bool { return strings.EqualFold(own, name) && !unfit.MatchString(name) }
	if i := slices.IndexFunc(l.Tools, func(t Tool) bool { return matches(t.Name) }); i >= 0 {
		return l.Tools[i], nil
	}
	if i := slices.IndexFunc(l.Disabled, func(t Disabled) bool { return matches(t.Name) }); i >= 0 {
		return Tool{}, fmt.Errorf("%s is disabled, because %s; do without it", name, l.Disabled[i].Reason)
	}
	return Tool{}, fmt.Errorf("%w %q", ErrNoTool, name)
}

// relist asks the server what it offers, and remembers that for the next start.
func (s *Server) relist(ctx context.Context, l *link) error {
	ctx, cancel := context.WithTimeoutCause(ctx, connectTimeout, errMute)
	defer cancel()
	listing, err := promptly(ctx, func() (Listing, error) { return l.list(ctx, s.Prefix) })
	if err != nil {
		return fmt.Errorf("listing its tools: %w", err)
	}
	s.hub.warnOfDisabled(listing)
	remember(s.cache, listing)
	s.update(func(now *standing) { now.listing = listing })
	return nil
}

func (l *link) list(ctx context.Context, prefix string) (Listing, error) {
	hello := l.session.InitializeResult()
	can := cmp.Or(hello.Capabilities, &mcp.ServerCapabilities{})
	var offered []*mcp.Tool
	for t, err := range l.session.Tools(context.WithValue(ctx, listingKey{}, true), nil) {
		if err != nil && can.Tools == nil { // asked all the same, since some servers forget to say that they have tools
			break
		} else if err != nil {
			return Listing{}, err
		}
		if offered = append(offered, t); len(offered) > maxTools {
			return Listing{}, fmt.Errorf("it has more than %d", maxTools)
		}
	}
	slices.SortStableFunc(offered, func(a, b *mcp.Tool) int { return cmp.Compare(a.Name, b.Name) })

	listing, names := Listing{Instructions: hello.Instructions, Tools: []Tool{}}, newNamer(prefix, offered)
	for _, t := range offered {
		name := names.give(t.Name)
		schema, portable, err := vetSchema(t.InputSchema)
		if err = cmp.Or(faultOf(t), err); err != nil {
			listing.Disabled = append(listing.Disabled, Disabled{name, err.Error()})
			continue
		}
		listing.Tools = append(listing.Tools, Tool{
			Name: name, Original: t.Name, Description: strings.TrimSpace(cmp.Or(t.Description, t.Title)),
			Schema: schema, Portable: portable, ReadOnly: t.Annotations != nil && t.Annotations.ReadOnlyHint,
		})
	}
	if can.Resources != nil {
		if reader, ok := l.resourceReader(ctx); ok {
			reader.Name, reader.Portable = names.give(reader.Original), true
			listing.Tools = append(listing.Tools, reader)
		}
	}
	return listing, nil
}

type storedListing struct {
	Format int `json:"format"`
	Listing
}

// recall returns nothing from a file that is missing, damaged or of another format: the server will say it again.
func recall(path string) Listing {
	var stored storedListing
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &stored) != nil || stored.Format != listingFormat {
		return Listing{}
	}
	return stored.Listing
}

// remember may fail in silence, for the same reason.
func remember(path string, listing Listing) {
	data, err := json.Marshal(storedListing{listingFormat, listing})
	if old, _ := os.ReadFile(path); err == nil && !bytes.Equal(old, data) && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, data, 0o600) // a torn one is only asked for again, and this leaves no draft after a kill
	}
}
