package llm

import (
	"errors"
	"strings"
	"time"
)

// Error is a failed request, sorted by what can be done about it.
type Error struct {
	Failure    Failure
	Message    string        // one sentence for the user
	RetryAfter time.Duration // what the server asked for, if anything
}

func (e *Error) Error() string { return e.Message }

// Cause is the message without its advice.
func (e *Error) Cause() string {
	cause, _, _ := strings.Cut(e.Message, "; ")
	return cause
}

// Failure is a kind of failed request.
type Failure int

// The kinds of failure.
const (
	Fatal         Failure = iota // the same request would fail again
	Transient                    // overload, a rate limit, a broken or stalled stream
	Unreachable                  // no connection was made
	Overflow                     // the input doesn't fit the model's window
	StaleThinking                // a thinking block was refused
)

// FailureOf sorts any error.
func FailureOf(err error) Failure {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Failure
	}
	return Fatal
}
