package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// ErrUnknownOutcome is wrapped by the error of a call that may have reached the server, and got no answer.
var ErrUnknownOutcome = errors.New("the outcome is unknown")

// sentKey finds, in a call's context, the flag that a wire sets before any byte of the call can leave.
type sentKey struct{}

func markSent(ctx context.Context) {
	if sent, ok := ctx.Value(sentKey{}).(*atomic.Bool); ok {
		sent.Store(true)
	}
}

// Find waits for the server only if its last listing doesn't have the tool.
func (s *Server) Find(ctx context.Context, name string) (Tool, error) {
	if t, err := s.Listing().Find(name); err == nil {
		return t, nil
	}
	ctx, cancel := context.WithTimeout(ctx, s.hub.config.Wait)
	defer cancel()
	s.revive()
	if _, err := s.await(ctx, nil); err != nil {
		return Tool{}, err
	}
	return s.Listing().Find(name)
}

// Call sends a call at most once. While it certainly has not been delivered, it waits for a server that is away.
func (s *Server) Call(ctx context.Context, name string, arguments json.RawMessage) (*mcp.CallToolResult, error) {
	waiting, cancel := context.WithTimeout(ctx, s.hub.config.Wait)
	defer cancel()
	s.revive()
	for broken := (*link)(nil); ; {
		l, err := s.await(waiting, broken)
		if err == nil && broken == nil && !l.isAlive(waiting) {
			broken = l
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("the call was not sent: %w", err)
		}
		t, err := s.Listing().Find(name)
		if err != nil {
			return nil, err
		}
		result, sent, err := s.send(ctx, l, t, arguments)
		switch {
		case !sent:
			broken = l
		case err != nil:
			return nil, discreet{err, s.entry.MCPServer}
		default:
			return result, nil
		}
	}
}

// await returns a link other than the broken one.
func (s *Server) await(ctx context.Context, broken *link) (*link, error) {
	now, err := s.until(ctx, func(now standing) bool { return now.state == Failed || now.link != nil && now.link != broken })
	switch {
	case errors.Is(err, context.Canceled) || errors.Is(ctx.Err(), context.Canceled):
		return nil, ctx.Err()
	case err == nil && now.link != nil:
		return now.link, nil
	case now.cause == nil:
		return nil, fmt.Errorf("the MCP server %q has not answered in %v; tell the user, or try again later", s.entry.Name, s.hub.config.Wait)
	}
	return nil, fmt.Errorf("the MCP server %q is not available, so tell the user: %w", s.entry.Name, now.cause)
}

// isAlive asks, with a request that is safe to lose, whether a server at a URL still knows the session.
// One that was restarted refuses the old session in ways that can't be told from a call that failed.
func (l *link) isAlive(ctx context.Context) bool {
	if l.session.ID() == "" {
		return true
	}
	_, err := promptly(ctx, func() (struct{}, error) { return struct{}{}, l.session.Ping(ctx, nil) })
	if answer := answerIn(err); err == nil || answer != nil && answer.Code == jsonrpc.CodeMethodNotFound {
		return true
	}
	if ctx.Err() == nil { // one that is only busy may be running another agent's call
		l.drop(errClosed)
	}
	return false
}

func (s *Server) send(ctx context.Context, l *link, t Tool, arguments json.RawMessage) (_ *mcp.CallToolResult, sent bool, _ error) {
	var mayHaveLeft atomic.Bool
	timeout := s.hub.config.Timeout
	ctx, cancel := context.WithTimeoutCause(context.WithValue(ctx, sentKey{}, &mayHaveLeft), timeout, fmt.Errorf("no answer came in %v", timeout))
	defer cancel()
	result, err := promptly(ctx, func() (*mcp.CallToolResult, error) { return l.invoke(ctx, t, arguments) })
	if answer := answerIn(err); err == nil || answer != nil {
		l.answered.Store(true)
		if answer != nil {
			err = fmt.Errorf("the server answered with error %d: %s", answer.Code, answer.Message)
		}
		return result, true, err
	}
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		// Counted as sent whatever the flag says, since the abandoned request may be just about to leave.
		return nil, true, fmt.Errorf("%w: the user interrupted the call", ErrUnknownOutcome)
	case ctx.Err() != nil:
		return nil, true, fmt.Errorf("%w: %w", ErrUnknownOutcome, err)
	case !mayHaveLeft.Load():
		l.drop(err)
		return nil, false, nil
	case s.entry.URL != "": // the end of a process is noticed without this
		l.drop(err)
	}
	return nil, true, fmt.Errorf("%w: no usable answer came (%w), as happens when Unity reloads its scripts", ErrUnknownOutcome, err)
}

func (l *link) invoke(ctx context.Context, t Tool, arguments json.RawMessage) (*mcp.CallToolResult, error) {
	if t.ReadsResources {
		return l.readResource(ctx, arguments)
	}
	result, err := l.session.CallTool(ctx, &mcp.CallToolParams{Name: t.Original, Arguments: arguments})
	if err == nil && result.NeedsInput() {
		return refusal("the server did not finish the call: it is busy, or wants input of a kind that cc4u can't give"), nil
	}
	return result, err
}

func refusal(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}
