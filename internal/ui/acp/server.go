// Package acp is the front end for IDEs and for the window in the Unity Editor. It speaks the Agent Client Protocol.
package acp

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"cc4u/internal/app"
	"cc4u/internal/config"
	stored "cc4u/internal/session"
)

// Server holds the open sessions. They outlive a connection, so that a client can come back to a turn.
type Server struct {
	options app.Options // what each session's own start from
	version string
	dirs    config.Dirs
	store   stored.Store

	mu       sync.Mutex
	sessions map[sdk.SessionId]*session // nil once the server is closed
}

// NewServer opens no session. The caller must Close it.
func NewServer(options app.Options, version string) (*Server, error) {
	dirs, err := config.UserDirs()
	return &Server{
		options: options, version: version, dirs: dirs,
		store: stored.NewStore(dirs.Sessions()), sessions: map[sdk.SessionId]*session{},
	}, err
}

// Serve speaks with one client until its input or ctx ends.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	p := &peer{server: s, ctx: ctx}
	connected := make(chan struct{})
	p.conn = sdk.NewAgentSideConnection(p, out, gatedReader{in, connected})
	close(connected)
	select {
	case <-p.conn.Done():
	case <-ctx.Done():
	}
}

// gatedReader holds back the first request until its handler has the connection, which the SDK starts as it makes it.
type gatedReader struct {
	io.Reader
	open <-chan struct{}
}

func (r gatedReader) Read(p []byte) (int, error) {
	<-r.open
	return r.Reader.Read(p)
}

// open returns the session that options.Resume names, or else a new one.
func (s *Server) open(options app.Options) (*session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sessions == nil {
		return nil, errors.New("cc4u is shutting down")
	}
	if open, ok := s.sessions[sdk.SessionId(options.Resume)]; ok {
		return open, nil
	}
	opened, err := openSession(options, s.dirs)
	if err == nil {
		s.sessions[opened.id] = opened
	}
	return opened, err
}

func (s *Server) session(id sdk.SessionId) (*session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if open, ok := s.sessions[id]; ok {
		return open, nil
	}
	return nil, refuse(codeNotFound, "session %q is not open; load it first", id)
}

// find takes only a whole ID: no client shortens one, and this may be for deleting.
func (s *Server) find(id sdk.SessionId) (stored.Ref, error) {
	ref, err := s.store.Find(string(id))
	if err != nil || ref.ID != string(id) {
		return ref, refuse(codeNotFound, "there is no session %q", id)
	}
	return ref, nil
}

// closeSession holds the lock throughout, or a load that follows at once would find the session in use.
func (s *Server) closeSession(id sdk.SessionId) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	open, ok := s.sessions[id]
	if !ok {
		return nil
	}
	delete(s.sessions, id)
	return open.close()
}

// working reports whether a turn is getting on with no help from the user.
func (s *Server) working() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(slices.Collect(maps.Values(s.sessions)), (*session).working)
}

// Close interrupts every turn, and releases the sessions.
func (s *Server) Close() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, open := range s.sessions {
		err = errors.Join(err, open.close())
	}
	s.sessions = nil
	return err
}
