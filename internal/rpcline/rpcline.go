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

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

const (
	maxLineBytes = 8 << 20 // less than either SDK takes
	maxBatch     = 100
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
	batches []*batch // that wait for replies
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

// isRequest wants an ID that a reply can bear: a string or a number.
func (e envelope) isRequest() bool {
	return e.Method != "" && len(e.ID) > 0 && bytes.ContainsAny(e.ID[:1], `"-0123456789`)
}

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
		s.send(refusal(envelopeAtStart(line), codeInvalidRequest, fmt.Sprintf("the message is over %d MB", maxLineBytes>>20)))
		return nil
	}
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))) // as PowerShell pipes it
	if len(line) == 0 {
		return nil
	}
	var items []json.RawMessage
	if line[0] == '[' && json.Unmarshal(line, &items) == nil && len(items) > 0 && len(items) <= maxBatch {
		return s.admitBatch(items)
	}
	message, refused := decode(line)
	if refused != nil {
		s.send(refused)
		return nil
	}
	if _, isCall := callID(message); isCall {
		s.due.Add(1)
	}
	return append(line, '\n')
}

// decode returns a message, or the reply that refuses it. The SDK's own decoder judges, so nothing passes that it would hang up on.
func decode(text []byte) (message jsonrpc.Message, refused json.RawMessage) {
	var e envelope
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, &e)); ok {
		return nil, refusal(e, codeParseError, "send one JSON message to a line: "+syntax.Error())
	}
	message, err := jsonrpc.DecodeMessage(text)
	if err != nil {
		return nil, refusal(e, codeInvalidRequest, fmt.Sprintf(`a request is an object with "jsonrpc": "2.0" and a method, and a batch has 1 to %d`, maxBatch))
	}
	return message, nil
}

// callID reports whether a message wants a reply.
func callID(message jsonrpc.Message) (id jsonrpc.ID, isCall bool) {
	if request, ok := message.(*jsonrpc.Request); ok {
		return request.ID, request.IsCall()
	}
	return id, false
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

func refusal(to envelope, code int, message string) json.RawMessage {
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
	text, _ := json.Marshal(reply) // the ID was decoded from JSON
	return text
}

func (s *Stream) send(reply json.RawMessage) {
	s.writing.Lock()
	defer s.writing.Unlock()
	_ = json.NewEncoder(s.out).Encode(reply) // the SDK learns of a broken output by itself
}

// Write takes one whole message.
func (s *Stream) Write(message []byte) (n int, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	if b := s.claim(message); b != nil {
		n, err = len(message), s.sendIfWhole(b)
	} else {
		n, err = s.out.Write(message)
	}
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
