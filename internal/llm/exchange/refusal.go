package exchange

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const maxErrorBytes = 64 << 10

// refusal is an error that the server reported, with a status or inside a stream.
type refusal struct {
	status     int
	message    string
	retryAfter time.Duration
}

func (r *refusal) Error() string { return r.message }

func (r *refusal) withStatus() string {
	if r.status == 0 {
		return r.message
	}
	return fmt.Sprintf("%d %s", r.status, r.message)
}

// Refused is the error for a response that is no stream.
func Refused(response *http.Response, body []byte) error {
	if to := response.Header.Get("Location"); to != "" {
		body = []byte("moved to " + to)
	}
	r := parseRefusal(response.StatusCode, body)
	if seconds, err := strconv.ParseFloat(response.Header.Get("Retry-After"), 32); err == nil {
		r.retryAfter = time.Duration(min(seconds, 86400) * float64(time.Second))
	}
	return r
}

// RefusedInStream is the error for a frame that reports one.
func RefusedInStream(frame []byte) error { return parseRefusal(0, frame) }

// Malformed is the error for a frame that can't be read.
func Malformed(frame []byte) error {
	return fmt.Errorf("an event is malformed: %s", excerpt(tidy(string(frame))))
}

// checkIsStream catches an error status, and a base URL that leads to a web page, a redirect, or an error sent as a success.
func checkIsStream(response *http.Response) error {
	kind := response.Header.Get("Content-Type")
	if response.StatusCode == http.StatusOK && !strings.Contains(kind, "json") && !strings.Contains(kind, "html") {
		return nil
	}
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBytes)) // what arrived is enough for a message
	return Refused(response, body)
}

// errorObject is the "error" of either format.
type errorObject struct {
	Type, Message string
	Code          int // a status from OpenRouter, vLLM and llama.cpp; OpenAI's is a word
	Metadata      struct{ Raw string }
}

func parseRefusal(status int, body []byte) *refusal {
	var parsed struct{ Error errorObject }
	_ = json.Unmarshal(body, &parsed) // a field of another type is skipped, and any other shape is shown as it came
	e := parsed.Error
	// All that OpenRouter's own message says is that its upstream failed.
	message := cmp.Or(tidy(e.Message+" "+e.Metadata.Raw), tidy(string(body)), http.StatusText(status))
	return &refusal{status: cmp.Or(status, e.status()), message: message}
}

// status stands in for the one that an error inside a stream lacks.
func (e errorObject) status() int {
	switch e.Type {
	case "invalid_request_error":
		return http.StatusBadRequest
	case "authentication_error":
		return http.StatusUnauthorized
	case "permission_error":
		return http.StatusForbidden
	case "not_found_error":
		return http.StatusNotFound
	case "rate_limit_error":
		return http.StatusTooManyRequests
	}
	if e.Code >= 400 && e.Code < 600 {
		return e.Code
	}
	return 0
}

// tidy makes a server's text part of a sentence, in which a semicolon starts the advice.
func tidy(text string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "; ", ", ")
}

func excerpt(text string) string {
	if runes := []rune(text); len(runes) > 300 {
		return string(runes[:300]) + "…"
	}
	return text
}
