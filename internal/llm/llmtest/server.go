// Package llmtest is a scripted model for tests. It speaks the Messages, chat and Responses formats, as strictly as they are documented.
// It shares no code with the clients, so that the two can't agree on a mistake.
package llmtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

// Script decides the reply to a valid request. Concurrent requests call it concurrently.
type Script func(*Request) Reply

// Steps gives the replies in order, and fails a request that comes after the last.
func Steps(replies ...Reply) Script {
	return func(r *Request) Reply {
		if r.Number >= len(replies) {
			return Fail(http.StatusBadRequest, "invalid_request_error", "the script has ended")
		}
		return replies[r.Number]
	}
}

// Server listens on loopback until the test ends. A request that the real API would reject fails the test.
type Server struct {
	URL string

	t        testing.TB
	mu       sync.Mutex
	script   Script
	window   int
	unbound  atomic.Bool
	field    ReasoningField
	requests []*Request
	number   int
	serial   int
	cache    cache
}

// Start serves a script.
func Start(t testing.TB, script Script) *Server {
	s := &Server{t: t, script: script, cache: cache{}, field: ReasoningContent}
	listener := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(func() {
		listener.CloseClientConnections()
		listener.Close()
	})
	s.URL = listener.URL
	return s
}

// SetScript changes the script, and numbers requests from zero again.
func (s *Server) SetScript(script Script) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script, s.number = script, 0
}

// SetWindow makes the server refuse a request whose input and max_tokens exceed so many tokens.
// That alone doesn't fail the test: see Request.Overflowed.
func (s *Server) SetWindow(tokens int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.window = tokens
}

// UnbindThinking accepts thinking whatever came before it, as DeepSeek does. Call it before any request.
func (s *Server) UnbindThinking() { s.unbound.Store(true) }

// SetReasoningField changes the chat side's from ReasoningContent.
func (s *Server) SetReasoningField(field ReasoningField) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.field = field
}

// Requests returns the valid requests so far.
func (s *Server) Requests() []*Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Last returns the latest valid request.
func (s *Server) Last() *Request {
	s.t.Helper()
	requests := s.Requests()
	if len(requests) == 0 {
		s.t.Fatal("the model got no request")
	}
	return requests[len(requests)-1]
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client was killed while it sent
	}
	var req *Request
	switch r.URL.Path {
	case "/v1/messages":
		req, err = parseRequest(r.Header, body, !s.unbound.Load())
	case "/v1/chat/completions":
		s.mu.Lock()
		field := s.field
		s.mu.Unlock()
		req, err = parseChatRequest(r.Header, body, field)
	case "/v1/responses":
		req, err = parseResponsesRequest(r.Header, body)
	default:
		Fail(http.StatusNotFound, "not_found_error", "Not found").send(r.Context(), w, nil)
		return
	}
	if err != nil {
		s.t.Errorf("the API would reject this request: %v", err)
		Fail(http.StatusBadRequest, "invalid_request_error", err.Error()).send(r.Context(), w, nil)
		return
	}
	reply := s.admit(req)(req)
	if reply.Status == 0 {
		s.mu.Lock()
		req.Usage = s.cache.charge(req)
		s.mu.Unlock()
	}
	reply.send(r.Context(), w, req)
}

// admit records a request and returns the script that answers it.
func (s *Server) admit(req *Request) Script {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, req)
	s.serial++
	req.serial = s.serial
	if s.window > 0 && req.Tokens()+req.MaxTokens > s.window {
		req.Overflowed = true
		return func(*Request) Reply {
			if req.Responses != nil {
				return Fail(http.StatusBadRequest, "invalid_request_error", "Your input exceeds the context window of this model.")
			}
			if req.Chat != nil {
				return Fail(http.StatusBadRequest, "invalid_request_error", fmt.Sprintf("This model's maximum context length is %d tokens.", s.window))
			}
			return Fail(http.StatusBadRequest, "invalid_request_error",
				fmt.Sprintf("prompt is too long: %d tokens > %d maximum", req.Tokens(), s.window-req.MaxTokens))
		}
	}
	req.Number = s.number
	s.number++
	return s.script
}

func mustJSON(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}
