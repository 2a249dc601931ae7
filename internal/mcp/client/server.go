package client

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"cc4u/internal/config"
)

const (
	firstPause = 100 * time.Millisecond
	maxPause   = 4 * time.Second
	// A connection that ends sooner, with no call answered, is part of the same outage. That bounds a crash loop.
	steadyAfter = 30 * time.Second
	relistPause = time.Second // some servers announce a change whenever they are asked for their tools
)

// State is how a connection stands.
type State string

// The states of a server.
const (
	Connecting State = "connecting"
	Connected  State = "connected"
	Away       State = "away"   // and being tried again
	Failed     State = "failed" // until it is needed again
)

// Server is one server, across all its connections.
type Server struct {
	Prefix string // of its tools' full names: mcp__NAME__

	hub    *Hub
	entry  config.MCPEntry
	cache  string
	warned bool // of this outage; only keep's goroutine uses it

	mu      sync.Mutex
	now     standing
	changed chan struct{} // closed and replaced at every change of now
}

type standing struct {
	state   State
	link    *link // only while it is connected
	cause   error // why it is away or has failed
	listing Listing
}

func hasSettled(now standing) bool { return now.state != Connecting }

func newServer(h *Hub, entry config.MCPEntry) *Server {
	s := &Server{
		Prefix: PrefixOf(entry.Name), hub: h, entry: entry,
		cache: h.config.Dirs.MCPListingPath(h.config.Root, entry), changed: make(chan struct{}),
	}
	s.now = standing{state: Connecting, listing: recall(s.cache)}
	return s
}

func (s *Server) update(change func(*standing)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.now)
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Server) current() (standing, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.now, s.changed
}

// until returns the standing that is good, or the last one and ctx's error.
func (s *Server) until(ctx context.Context, good func(standing) bool) (standing, error) {
	for {
		now, changed := s.current()
		if good(now) {
			return now, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return now, ctx.Err()
		}
	}
}

// revive gives a server that has failed another try.
func (s *Server) revive() {
	s.update(func(now *standing) {
		if now.state == Failed {
			now.state = Connecting
		}
	})
}

// keep holds the server connected until ctx is done.
func (s *Server) keep(ctx context.Context) {
	for {
		cause := s.persist(ctx)
		if ctx.Err() != nil {
			return
		}
		s.warnOf(cause)
		s.update(func(now *standing) { now.state, now.link, now.cause = Failed, nil, cause })
		if _, err := s.until(ctx, func(now standing) bool { return now.state != Failed }); err != nil {
			return
		}
	}
}

func (s *Server) warnOf(cause error) {
	if !s.warned {
		s.warned = true
		s.hub.warn("the MCP server %q is not available: %v", s.entry.Name, cause)
	}
}

// persist connects again and again, and returns why it gave up.
func (s *Server) persist(ctx context.Context) error {
	deadline, pause, wasUp := time.Now().Add(s.hub.config.Wait), firstPause, false
	for {
		l, cause := s.connect(ctx)
		if cause == nil {
			since := time.Now()
			cause, wasUp, s.warned = s.serve(l), true, false
			if l.answered.Load() || time.Since(since) > steadyAfter {
				deadline, pause = time.Now().Add(s.hub.config.Wait), firstPause
			}
		}
		cause = discreet{cause, s.entry.MCPServer}
		neverRan := !wasUp && s.entry.URL == "" // a mistake in the command, where a URL may be in the middle of a reload
		if ctx.Err() != nil || neverRan || errors.Is(cause, errUnauthorized) || time.Now().After(deadline) {
			return cause
		}
		if !wasUp {
			s.warnOf(cause)
		}
		s.update(func(now *standing) { now.state, now.link, now.cause = Away, nil, cause })
		if !sleep(ctx, min(pause, time.Until(deadline))) {
			return cause
		}
		pause = min(2*pause, maxPause)
	}
}

// serve offers a connection to callers, follows its list of tools, and returns why it ended.
func (s *Server) serve(l *link) error {
	s.update(func(now *standing) { now.state, now.link, now.cause = Connected, l, nil })
	for l.ctx.Err() == nil {
		select {
		case <-l.stale:
			_ = s.relist(l.ctx, l) // the old listing stands
			sleep(l.ctx, relistPause)
		case <-l.ctx.Done():
		}
	}
	s.update(func(now *standing) { now.state, now.link, now.cause = Away, nil, errClosed })
	return l.close(context.Cause(l.ctx))
}

// sleep reports whether it slept to the end.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// Listing returns what the server offered when it was last asked.
func (s *Server) Listing() Listing {
	now, _ := s.current()
	return now.listing
}

// Report is how a server stands.
type Report struct {
	Name   string `json:"name"`
	Source string `json:"source"`
	Target string `json:"target"` // with its variables not expanded
	State  State  `json:"state"`
	Error  string `json:"error,omitempty"`
	Listing
}

// Report doesn't wait.
func (s *Server) Report() Report {
	now, _ := s.current()
	r := Report{Name: s.entry.Name, Source: s.entry.Source, Target: s.entry.Conceal(s.entry.Written), State: now.state, Listing: now.listing}
	if now.cause != nil {
		r.Error = now.cause.Error()
	}
	return r
}

// Probe waits for the outcome of one attempt to connect, or has a server that is connected list its tools again.
func (s *Server) Probe(ctx context.Context) Report {
	ctx, cancel := context.WithTimeout(ctx, s.hub.config.Wait)
	defer cancel()
	if now, _ := s.current(); now.link != nil {
		_ = s.relist(ctx, now.link) // the old listing stands
	}
	s.revive()
	_, _ = s.until(ctx, hasSettled)
	return s.Report()
}

// Summary is a line for people, and below it whatever is wrong.
func (r Report) Summary() string {
	text := fmt.Sprintf("%s: %s", r.Name, r.State)
	if r.State == Connected {
		text += fmt.Sprintf(", %d tools", len(r.Tools))
	}
	lines := []string{fmt.Sprintf("%s (%s, from %s)", text, r.Target, r.Source)}
	if r.Error != "" {
		lines = append(lines, r.Error)
	}
	for _, t := range r.Disabled {
		lines = append(lines, t.Name+" is disabled: "+t.Reason)
	}
	return strings.Join(lines, "\n  ")
}
