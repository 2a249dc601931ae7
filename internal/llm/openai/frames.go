package openai

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"

	"cc4u/internal/llm/exchange"
)

// frames yields the payload of each server-sent event, which is valid until the next.
// In this format a payload is always one line.
func frames(stream io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		lines := bufio.NewScanner(stream)
		lines.Buffer(nil, exchange.MaxReplyBytes)
		for lines.Scan() {
			field, payload, _ := bytes.Cut(lines.Bytes(), []byte(":"))
			if payload = bytes.TrimSpace(payload); string(field) == "data" && len(payload) > 0 && !yield(payload, nil) {
				return
			}
		}
		switch err := lines.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			yield(nil, exchange.ErrEndless)
		case err != nil:
			yield(nil, err)
		}
	}
}
