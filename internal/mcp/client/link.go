package client

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"cc4u/internal/config"
)

const (
	connectTimeout = 3 * time.Minute // npx and uvx may have to download the server first
	farewell       = 500 * time.Millisecond
	maxMessage     = 64 << 20
	// handshakeVersion is tried first. The SDK would open with a newer request, which older servers may die of or never answer.
	handshakeVersion = "2025-11-25"
)

var (
	errClosed = errors.New("it closed the connection")
	errMute   = fmt.Errorf("it did not answer in %v", connectTimeout)
)

// link is one connection.
type link struct {
	session  *mcp.ClientSession
	ctx      context.Context // done when the connection is of no more use
	drop     context.CancelCauseFunc
	stale    chan struct{} // its tools have changed
	answered atomic.Bool
	wire     wire
}

// wire is what carries a connection.
type wire interface {
	mcp.Transport
	// release frees it, and adds to the cause of its end what it knows.
	release(cause error) error
}

// connect returns a link whose tools have been listed.
func (s *Server) connect(ctx context.Context) (*link, error) {
	l, err := s.dial(ctx, handshakeVersion)
	if answerIn(err) != nil { // a server that has only the newer protocol
		l, err = s.dial(ctx, "")
	}
	if err != nil {
		return nil, err
	}
	if err := s.relist(l.ctx, l); err != nil {
		return nil, l.close(err)
	}
	go func() {
		_ = l.session.Wait() // its error names the session, which would make each warning a new one
		l.drop(errClosed)
	}()
	return l, nil
}

func (s *Server) dial(ctx context.Context, version string) (_ *link, err error) {
	l := &link{stale: make(chan struct{}, 1)}
	if s.entry.URL != "" {
		l.wire = newHTTPWire(s.entry.MCPServer)
	} else if l.wire, err = startProcess(s.entry.MCPServer, s.hub.config); err != nil {
		return nil, err
	}
	l.ctx, l.drop = context.WithCancelCause(ctx)
	client := mcp.NewClient(&mcp.Implementation{Name: "cc4u", Version: "1"}, &mcp.ClientOptions{
		Capabilities:   &mcp.ClientCapabilities{},
		MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true}, // it sends a call again
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) {
			select {
			case l.stale <- struct{}{}:
			default:
			}
		},
	})
	ctx, cancel := context.WithTimeoutCause(l.ctx, connectTimeout, errMute)
	defer cancel()
	l.session, err = promptly(ctx, func() (*mcp.ClientSession, error) {
		return client.Connect(ctx, l.wire, &mcp.ClientSessionOptions{ProtocolVersion: version})
	})
	if err != nil {
		return nil, l.close(err)
	}
	return l, nil
}

// close returns the cause, and what the wire knows of it.
func (l *link) close(cause error) error {
	l.drop(cause)
	if l.session != nil {
		ctx, cancel := context.WithTimeout(context.Background(), farewell)
		defer cancel()
		_, _ = promptly(ctx, func() (struct{}, error) { return struct{}{}, l.session.Close() })
	}
	return l.wire.release(cause)
}

// promptly returns when ctx is done even if work doesn't: the SDK can block on a full pipe, or in a pause of its own.
func promptly[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var (
		value, none T
		err         error
	)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() { // what a server sends must not end cc4u, and leave the terminal raw
			if cause := recover(); cause != nil {
				err = fmt.Errorf("reading its answer crashed (%v), which is a bug in cc4u", cause)
			}
		}()
		value, err = work()
	}()
	select {
	case <-done:
		if err == nil || ctx.Err() == nil {
			return value, err
		}
	case <-ctx.Done():
	}
	return none, context.Cause(ctx)
}

// answerIn returns the error that the server itself sent, if err is one.
func answerIn(err error) *jsonrpc.Error {
	const clientClosing, rejected = -32003, -32005 // the SDK's own troubles have the codes from one to the other
	if answer, ok := errors.AsType[*jsonrpc.Error](err); ok && (answer.Code > clientClosing || answer.Code < rejected) {
		return answer
	}
	return nil
}

// discreet keeps secrets from the model and the log. It goes by the text, as the SDK flattens some errors.
type discreet struct {
	error
	server config.MCPServer
}

var quotedURL = regexp.MustCompile(`(?:(?:calling|sending) "[^"]*": |rejected by transport: )*[A-Z][a-z]+ "https?://(?:[^"\\]|\\.)*": `)

func (e discreet) Error() string {
	return e.server.Conceal(quotedURL.ReplaceAllString(e.error.Error(), ""))
}
func (e discreet) Unwrap() error { return e.error }
