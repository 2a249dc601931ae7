package exchange

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"net/http"
	"unicode"
)

// Frame is one JSON value from the server, valid until the next.
type Frame struct {
	Event string // its name as a server-sent event, if it has one
	Data  []byte
	// Unframed is set where the body is plain JSON instead of events, so that Data may be a whole reply.
	Unframed bool
}

// Decode fills v, which embeds an Envelope, or returns the error that the frame reports.
func (f Frame) Decode(v interface{ reportsError() bool }) error {
	err := json.Unmarshal(f.Data, v)
	switch {
	case f.Event == "error", v.reportsError(), f.Data[0] != '{':
		return f.Refusal()
	case err == nil:
		return nil
	}
	if _, message := findError(f.Data); message != "" && message[0] != '{' {
		return f.Refusal()
	}
	return errors.New("an event is malformed: " + excerpt(tidy(string(f.Data))))
}

// Refusal is the error for a frame that reports one.
func (f Frame) Refusal() error {
	r := parseRefusal(f.Data)
	if f.Unframed {
		r.status = cmp.Or(r.status, http.StatusOK)
	}
	return r
}

// Envelope is what a frame of any format may hold.
type Envelope struct {
	Type  string          `json:"type"`
	Error json.RawMessage `json:"error"` // usually an object, but may be anything at all
}

func (e *Envelope) reportsError() bool { return e.Type == "error" || !isBlank(e.Error) }

// frameReader goes by the body and not by its Content-Type, which gateways get wrong.
type frameReader struct {
	body     *bufio.Reader
	unframed bool
	stray    []byte // what came since the last frame of the format
	err      error  // why the body ended, if not in good order
}

func newFrameReader(body io.Reader) *frameReader { return &frameReader{body: bufio.NewReader(body)} }

// frames ends at [DONE], which says nothing of the reply: a gateway sends it when its upstream breaks off, too.
func (r *frameReader) frames() iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		first, _, err := r.body.ReadRune()
		for err == nil && (first == '\uFEFF' || unicode.IsSpace(first)) {
			first, _, err = r.body.ReadRune()
		}
		if err == nil {
			_ = r.body.UnreadRune() // can't fail after a read
			switch first {
			case '<': // a web page, whose scripts may have lines that look like events
				r.unframed = true
				r.stray, err = io.ReadAll(io.LimitReader(r.body, maxErrorBytes))
			case '{', '[':
				r.unframed = true
				err = r.readValues(yield)
			default:
				err = r.readEvents(yield)
			}
		}
		if !errors.Is(err, io.EOF) {
			r.err = err
		}
	}
}

// readValues takes one document, one value to a line, or an array of values, as Gemini's errors are.
func (r *frameReader) readValues(yield func(Frame) bool) error {
	limited := &io.LimitedReader{R: r.body, N: maxReplyBytes}
	decoder := json.NewDecoder(limited)
	for {
		values := make([]json.RawMessage, 1)
		err := decoder.Decode(&values[0])
		if _, notJSON := errors.AsType[*json.SyntaxError](err); notJSON {
			r.body, r.unframed = bufio.NewReader(io.MultiReader(decoder.Buffered(), r.body)), false
			return r.readEvents(yield)
		}
		switch {
		case limited.N == 0:
			return errEndless
		case err != nil:
			return err
		case values[0][0] == '[':
			array := values[0]
			values = nil
			_ = json.Unmarshal(array, &values) // it was just read as an array
		}
		for _, value := range values {
			if !yield(Frame{Data: value, Unframed: true}) {
				return nil
			}
		}
	}
}

// readEvents doesn't wait for the blank line after data that is whole, since some servers send none.
func (r *frameReader) readEvents(yield func(Frame) bool) error {
	var frame Frame
	dispatch := func() bool {
		whole := frame
		frame = Frame{Data: frame.Data[:0]}
		return isKeepAlive(whole) || (string(whole.Data) != "[DONE]" && yield(whole))
	}
	lines := bufio.NewScanner(r.body)
	lines.Buffer(nil, maxReplyBytes)
	for lines.Scan() {
		line := bytes.TrimSpace(lines.Bytes())
		field, value, _ := bytes.Cut(line, []byte(":"))
		value = bytes.TrimSpace(value)
		whole := len(line) == 0
		switch string(field) {
		case "", "id", "retry":
		case "event":
			frame.Event = string(value)
		case "error": // as older versions of llama.cpp send one
			frame, whole = Frame{Event: "error", Data: bytes.Clone(value)}, true
		case "data":
			if len(frame.Data) > 0 {
				frame.Data = append(frame.Data, '\n')
			} else {
				whole = len(value) > 0 && (value[0] != '{' || json.Valid(value))
			}
			frame.Data = append(frame.Data, value...)
		default:
			r.keepStray(line)
		}
		if len(frame.Data) > maxReplyBytes {
			return errEndless
		}
		if whole && !dispatch() {
			return nil
		}
	}
	err := lines.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return errEndless
	}
	if err == nil {
		dispatch()
	}
	return err
}

func isKeepAlive(f Frame) bool {
	for _, word := range []string{"ping", "keepalive", "keep-alive", "heartbeat"} {
		if f.Event == word || bytes.EqualFold(f.Data, []byte(word)) {
			return true
		}
	}
	return len(f.Data) == 0 || (f.Event == "" && isBlank(f.Data))
}

func (r *frameReader) keepStray(text []byte) {
	if len(r.stray) < maxErrorBytes {
		r.stray = append(append(r.stray, text...), '\n')
	}
}

// lastWords is what the server sent in place of the rest of a reply, if anything.
// A web page or a lone document most often means a wrong base URL, which no retry mends.
func (r *frameReader) lastWords() error {
	if len(r.stray) == 0 {
		return nil
	}
	return Frame{Data: r.stray, Unframed: r.unframed}.Refusal()
}
