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
	"cc4u/internal/rpcline"
	stored "cc4u/internal/session"
)

// Server holds the open sessions. They outlive a connection, so that a client can come back to a turn.
type Server struct {
	options app.Options // what each session's own start from
	version string
	dirs    config.Dirs
	store   stored.Store

	// changing is held while a session opens or closes, or a load that follows a close would find the session in use.
	// That can be slow, so what concerns the other sessions, such as a cancel, takes only mu.
	changing sync.Mutex
	closed   bool

	mu       sync.Mutex
	sessions map[sdk.SessionId]*session
}

// NewServer opens no session. The caller must Close it.
func NewServer(options app.Options, version string) (*Server, error) {
	dirs, err := config.UserDirs()
	return &Server{
		options: options, version: version, dirs: dirs,
		store: stored.NewStore(dirs.Sessions()), sessions: map[sdk.SessionId]*session{},
	}, err
}

// Serve speaks with the only client until ctx ends, or its input has and every request is answered.
// That client can't come back, so the end of its input interrupts its prompts.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) {
	wanted, abandon := context.WithCancel(ctx)
	defer abandon()
	s.serve(ctx, wanted, rpcline.NewLingering(in, out, abandon))
}

// serve speaks with one client until its stream or ctx ends. Its prompts go on until wanted does.
func (s *Server) serve(ctx, wanted context.Context, stream io.ReadWriter) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	p := &peer{server: s, ctx: ctx, wanted: wanted}
	connected := make(chan struct{})
	p.conn = sdk.NewAgentSideConnection(p, stream, gatedReader{stream, connected})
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
	s.changing.Lock()
	defer s.changing.Unlock()
	if s.closed {
		return nil, errors.New("cc4u is shutting down")
	}
	if open, err := s.session(sdk.SessionId(options.Resume)); err == nil {
		return open, nil
	}
	opened, err := openSession(options, s.dirs)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions[opened.id] = opened
	return opened, nil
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

func (s *Server) closeSession(id sdk.SessionId) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	s.mu.Lock()
	open, ok := s.sessions[id]
	delete(s.sessions, id)
	s.mu.Unlock()
	if !ok {
		return nil
	}
	return open.close()
}

func (s *Server) openSessions() []*session {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.sessions))
}

// working reports whether a turn is getting on with no help from the user.
func (s *Server) working() bool { return slices.ContainsFunc(s.openSessions(), (*session).working) }

// Close interrupts every turn, and releases the sessions.
func (s *Server) Close() (err error) {
	s.changing.Lock()
	s.closed = true
	s.changing.Unlock()
	for _, open := range s.openSessions() {
		err = errors.Join(err, s.closeSession(open.id))
	}
	return err
}
