// Package rpcline stands between a stream of JSON-RPC lines and the SDK that serves it.
// Left alone, the SDKs ignore a bad line or hang up on it, and drop the replies that are due when the input ends.
package rpcline

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxLineBytes = 8 << 20          // less than either SDK takes
	maxLinger    = 30 * time.Second // a request may never get a reply, as when its ID is in use

	codeParseError     = -32700
	codeInvalidRequest = -32600
)

// Stream passes on the lines that are messages, and answers the others itself.
type Stream struct {
	in     *bufio.Reader
	unread []byte
	atEnd  func()

	due      atomic.Int64 // replies
	answered chan struct{}

	writing sync.Mutex
	out     io.Writer
}

// New returns a stream that ends when in does.
func New(in io.Reader, out io.Writer) *Stream {
	return &Stream{in: bufio.NewReader(in), out: out, answered: make(chan struct{}, 1)}
}

// NewLingering returns a stream that outlasts in until every request has its reply, so that a script can be piped in.
// When in ends it calls hurry, which should cut long work short: the client may be gone.
func NewLingering(in io.Reader, out io.Writer, hurry func()) *Stream {
	s := New(in, out)
	s.atEnd = func() {
		hurry()
		s.awaitReplies()
	}
	return s
}

// envelope is what tells the kinds of message apart.
type envelope struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Method  string          `json:"method,omitempty"`
}

func (e envelope) isRequest() bool { return e.Method != "" && e.ID != nil && string(e.ID) != "null" }

func (s *Stream) Read(p []byte) (int, error) {
	for len(s.unread) == 0 {
		line, err := s.readLine()
		if len(line) == 0 && err != nil {
			if s.atEnd != nil {
				s.atEnd()
			}
			return 0, err
		}
		s.unread = s.admit(line)
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

// readLine keeps only the start of a line that is too long.
func (s *Stream) readLine() (line []byte, err error) {
	for {
		part, err := s.in.ReadSlice('\n')
		if len(line) <= maxLineBytes {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// admit returns what the SDK gets of a line.
func (s *Stream) admit(line []byte) []byte {
	if len(line) > maxLineBytes {
		s.refuse(envelopeAtStart(line), codeInvalidRequest, fmt.Sprintf("the message is over %d MB", maxLineBytes>>20))
		return nil
	}
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))) // as PowerShell pipes it
	if len(line) == 0 {
		return nil
	}
	var e envelope
	err := json.Unmarshal(line, &e)
	switch _, syntax := errors.AsType[*json.SyntaxError](err); {
	case syntax:
		s.refuse(e, codeParseError, "send one JSON message to a line: "+err.Error())
		return nil
	case line[0] == '[': // a batch, which some versions of MCP have
	case err != nil || e.Version != "2.0" || e.Method == "" && e.ID == nil:
		s.refuse(e, codeInvalidRequest, `a request is an object with "jsonrpc": "2.0" and a method`)
		return nil
	case e.isRequest():
		s.due.Add(1)
	}
	return append(line, '\n')
}

// envelopeAtStart reads a message that is cut short. Clients put the ID and the method before the parameters.
func envelopeAtStart(start []byte) (e envelope) {
	decoder := json.NewDecoder(bytes.NewReader(start))
	for _, err := decoder.Token(); err == nil; {
		switch key, _ := decoder.Token(); key {
		case "id":
			err = decoder.Decode(&e.ID)
		case "method":
			err = decoder.Decode(&e.Method)
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
	}
	return e
}

func (s *Stream) refuse(to envelope, code int, message string) {
	type failure struct {
		Code    int    `json:"code"`
		Message string `json:"message"`
	}
	reply := struct {
		envelope
		Error failure `json:"error"`
	}{envelope{Version: "2.0"}, failure{code, message}}
	if to.isRequest() {
		reply.ID = to.ID
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	_ = json.NewEncoder(s.out).Encode(reply) // the SDK learns of a broken output by itself
}

// Write takes one whole message.
func (s *Stream) Write(message []byte) (int, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	n, err := s.out.Write(message)
	if e := (envelope{}); json.Unmarshal(message, &e) == nil && e.Method == "" {
		s.due.Add(-1)
		select {
		case s.answered <- struct{}{}:
		default:
		}
	}
	return n, err
}

func (s *Stream) awaitReplies() {
	for limit := time.After(maxLinger); s.due.Load() > 0; {
		select {
		case <-s.answered:
		case <-limit:
			return
		}
	}
}

// Close leaves both ends open: they are the caller's.
func (s *Stream) Close() error { return nil }
