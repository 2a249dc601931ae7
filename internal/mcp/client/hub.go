// Package client connects to MCP servers in the background, waits for those that vanish, and never repeats a call.
package client

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"cc4u/internal/config"
)

// startGrace is how long after its start a hub lets the end of a turn wait for news of its servers.
const startGrace = time.Second

// Config is what a Hub needs.
type Config struct {
	Servers []config.MCPEntry
	Dirs    config.Dirs
	Root    string        // where commands start
	Env     []string      // of commands, before what their entries add
	Timeout time.Duration // of one call
	Wait    time.Duration // for a server that is away
}

// Hub is the servers of one session. It is safe for concurrent use.
type Hub struct {
	config  Config
	servers []*Server
	leftOut []string
	started time.Time
	stop    context.CancelFunc
	running sync.WaitGroup

	mu       sync.Mutex
	warnings []string
	told     int // how many of them
}

// Start returns at once. Until a server answers, its tools are those that it had last time.
func Start(c Config) *Hub {
	ctx, stop := context.WithCancel(context.Background())
	h := &Hub{config: c, started: time.Now(), stop: stop}
	for _, entry := range c.Servers {
		s := newServer(h, entry)
		if other := h.Owner(s.Prefix); other != nil {
			h.leftOut = append(h.leftOut, fmt.Sprintf("the MCP server %q is left out, because its tools would have the names of those of %q; rename one", entry.Name, other.entry.Name))
			continue
		}
		h.servers = append(h.servers, s)
		h.running.Go(func() { s.keep(ctx) })
	}
	return h
}

// Close ends every connection, and every process that a server started.
func (h *Hub) Close() {
	h.stop()
	h.running.Wait()
}

// Servers returns the servers, in the order that they were given.
func (h *Hub) Servers() []*Server { return h.servers }

// LeftOut says why any server that was given is not among them.
func (h *Hub) LeftOut() []string { return h.leftOut }

// Settled waits for the outcome of each server's first attempt to connect.
func (h *Hub) Settled(ctx context.Context) (reports []Report) {
	for _, s := range h.servers {
		_, _ = s.until(ctx, hasSettled)
		reports = append(reports, s.Report())
	}
	return reports
}

// Owner returns the server whose prefix a tool's full name has, or nil.
func (h *Hub) Owner(name string) *Server {
	for _, s := range h.servers {
		if strings.HasPrefix(strings.ToLower(name), strings.ToLower(s.Prefix)) {
			return s
		}
	}
	return nil
}

// Redial tries the URLs that were given up on again: the user may have opened the Editor since.
func (h *Hub) Redial() {
	for _, s := range h.servers {
		if s.entry.URL != "" {
			s.revive()
		}
	}
}

// Warnings returns what the user has not yet been told.
func (h *Hub) Warnings() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	news := h.warnings[h.told:]
	h.told = len(h.warnings)
	return news
}

// WarnOfSilence is for the end of a turn, which may be the last chance to tell the user of a server that is of no use.
func (h *Hub) WarnOfSilence() {
	ctx, cancel := context.WithDeadline(context.Background(), h.started.Add(startGrace))
	defer cancel()
	for _, s := range h.servers {
		if now, err := s.until(ctx, hasSettled); err != nil && now.cause == nil {
			h.warn("the MCP server %q has not answered yet; cc4u mcp list waits for it", s.entry.Name)
			h.warnOfDisabled(now.listing)
		}
	}
}

func (h *Hub) warnOfDisabled(listing Listing) {
	for _, t := range listing.Disabled {
		h.warn("the MCP tool %s is disabled: %s", t.Name, t.Reason)
	}
}

// warn says each thing once, however often a server comes back.
func (h *Hub) warn(format string, args ...any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if text := fmt.Sprintf(format, args...); !slices.Contains(h.warnings, text) {
		h.warnings = append(h.warnings, text)
	}
}
