package exchange

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

const maxErrorBytes = 64 << 10

// refusal is an error that the server reported, with a status or inside a stream.
type refusal struct {
	status      int // 0 where a stream's error implies none
	message     string
	codes       []string // the vendor's own, in lower case
	retryAfter  time.Duration
	shouldRetry string // the header x-should-retry
}

func (r *refusal) Error() string { return r.message }

func (r *refusal) withStatus() string {
	if r.status == 0 {
		return r.message
	}
	return fmt.Sprintf("%d %s", r.status, r.message)
}

// Refused is the error for a response with a status other than 200.
func Refused(response *http.Response, body []byte) error {
	if to := response.Header.Get("Location"); to != "" {
		body = []byte("moved to " + to)
	}
	r := parseRefusal(body)
	r.status, r.shouldRetry = response.StatusCode, response.Header.Get("X-Should-Retry")
	r.message = cmp.Or(r.message, http.StatusText(r.status))
	if seconds, err := strconv.ParseFloat(response.Header.Get("Retry-After"), 32); err == nil {
		r.retryAfter = time.Duration(min(seconds, 86400) * float64(time.Second))
	}
	return r
}

// errorObject has the fields of every vendor's errors.
type errorObject struct {
	Error    json.RawMessage
	Type     String
	Code     String // a status from OpenRouter, vLLM and llama.cpp, a word from OpenAI, GLM's own number
	Status   String
	Message  String
	Msg      String
	Detail   String
	Details  json.RawMessage
	Metadata struct{ Raw string }
	BaseResp struct {
		Message string `json:"status_msg"`
	} `json:"base_resp"` // MiniMax's
}

// findError returns the innermost error of a body and its message, which is empty for a shape that isn't known.
func findError(body []byte) (e errorObject, message string) {
	var list []json.RawMessage
	if json.Unmarshal(body, &list) == nil && len(list) > 0 {
		body = list[0]
	}
	if json.Unmarshal(body, &message) == nil {
		return e, message
	}
	_ = json.Unmarshal(body, &e) // a field of another type is skipped
	message = string(cmp.Or(e.Message, e.Msg, e.Detail, String(e.BaseResp.Message)))
	var inner errorObject
	var text string
	switch {
	case json.Unmarshal(e.Error, &text) == nil:
		return e, strings.TrimSpace(text + " " + message)
	case !isBlank(e.Error) && json.Unmarshal(e.Error, &inner) == nil:
		e, message = inner, cmp.Or(string(inner.Message), string(inner.Msg), message)
	case strings.HasPrefix(string(e.Code), "5"):
		e.Code = "" // GLM's answer to a wrong path, which no retry mends
	}
	// All that OpenRouter's own message says is that its upstream failed.
	return e, strings.TrimSpace(message + " " + e.Metadata.Raw)
}

// bracketedCode is how GLM's Messages endpoint starts a message.
var bracketedCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\[(\d{4})\]`) })

// parseRefusal shows a body of any other shape as it came.
func parseRefusal(body []byte) *refusal {
	e, message := findError([]byte(strings.TrimPrefix(string(body), "\uFEFF")))
	r := &refusal{status: e.impliedStatus(), message: cmp.Or(tidy(message), tidy(string(body)))}
	codes := []string{string(e.Type), string(e.Code), string(e.Status)}
	if match := bracketedCode().FindStringSubmatch(message); match != nil {
		codes = append(codes, match[1])
	}
	var anthropic struct {
		Code string `json:"error_code"`
	}
	var google []struct {
		RetryDelay string
		Violations []struct{ QuotaID string }
	}
	_, _ = json.Unmarshal(e.Details, &anthropic), json.Unmarshal(e.Details, &google) // at most one fits
	for _, detail := range google {
		if delay, err := time.ParseDuration(detail.RetryDelay); err == nil {
			r.retryAfter = delay
		}
		for _, violation := range detail.Violations {
			codes = append(codes, violation.QuotaID)
		}
	}
	for _, code := range append(codes, anthropic.Code) {
		r.codes = append(r.codes, strings.ToLower(code))
	}
	return r
}

// impliedStatus stands in for the one that an error inside a stream lacks.
func (e errorObject) impliedStatus() int {
	for _, code := range []String{e.Code, e.Type, e.Status} {
		switch code {
		case "authentication_error", "invalid_api_key":
			return http.StatusUnauthorized
		case "permission_error":
			return http.StatusForbidden
		case "not_found_error", "model_not_found":
			return http.StatusNotFound
		case "request_too_large":
			return http.StatusRequestEntityTooLarge
		case "rate_limit_error", "rate_limit_exceeded":
			return http.StatusTooManyRequests
		}
		if strings.HasPrefix(string(code), "invalid_") || strings.Contains(string(code), "_policy") {
			return http.StatusBadRequest
		}
		if status, _ := strconv.Atoi(string(code)); status >= 400 && status < 600 {
			return status
		}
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
