package anthropic

import (
	"cmp"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"

	"cc4u/internal/llm"
)

// refusal is an error that the server reported, with a status or inside a stream.
type refusal struct {
	status     int
	message    string
	retryAfter time.Duration
}

func (r *refusal) Error() string { return r.message }

// parseRefusal reads an error body. An error inside a stream has status 0, and gets one from its type.
func parseRefusal(status int, body []byte) *refusal {
	var parsed struct {
		Error struct{ Type, Message string }
	}
	_ = json.Unmarshal(body, &parsed) // any other shape is shown as it came
	if status == 0 {
		switch parsed.Error.Type {
		case "invalid_request_error":
			status = http.StatusBadRequest
		case "authentication_error":
			status = http.StatusUnauthorized
		case "permission_error":
			status = http.StatusForbidden
		case "not_found_error":
			status = http.StatusNotFound
		case "rate_limit_error":
			status = http.StatusTooManyRequests
		}
	}
	return &refusal{status: status, message: excerpt(cmp.Or(parsed.Error.Message, string(body), http.StatusText(status)))}
}

// checkIsStream catches a base URL that leads to a web page, a redirect, or an error sent as a success.
func checkIsStream(response *http.Response) error {
	kind := response.Header.Get("Content-Type")
	if response.StatusCode == http.StatusOK && !strings.Contains(kind, "json") && !strings.Contains(kind, "html") {
		return nil
	}
	body, _ := io.ReadAll(io.LimitReader(response.Body, 4096)) // what arrived is enough for a message
	if to := response.Header.Get("Location"); to != "" {
		body = []byte("moved to " + to)
	}
	return parseRefusal(response.StatusCode, body)
}

// explain turns any failure into a sentence: the cause, a semicolon, and what to do.
func explain(err error, at llm.Endpoint, model string) *llm.Error {
	if api, ok := errors.AsType[*sdk.Error](err); ok {
		refused := parseRefusal(api.StatusCode, []byte(api.RawJSON()))
		if seconds, err := strconv.ParseFloat(api.Response.Header.Get("Retry-After"), 32); err == nil {
			refused.retryAfter = time.Duration(min(seconds, 86400) * float64(time.Second))
		}
		err = refused
	}
	if refused, ok := errors.AsType[*refusal](err); ok {
		if at.Key != "" { // some gateways quote the key that they reject
			refused.message = strings.ReplaceAll(refused.message, at.Key, "[key]")
		}
		return refused.explain(at, model)
	}
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	op, isNetwork := errors.AsType[*net.OpError](err)
	_, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, errStalled):
		return failure(llm.Transient, "%s sent nothing for %v; try again, or raise idleTimeout in the settings", at.Name, at.IdleTimeout)
	case errors.Is(err, errEndless):
		return failure(llm.Fatal, "%v; check the server at %s", err, address(at))
	case isCertificate, errors.Is(err, http.ErrSchemeMismatch):
		return failure(llm.Fatal, "cannot make a secure connection to %s (%v); check the base URL and your proxy", address(at), err)
	case isNetwork && (op.Op == "dial" || op.Op == "proxyconnect"):
		return failure(llm.Unreachable, "cannot reach %s (%v); check the base URL, your network or proxy, and that the server is running", address(at), op.Err)
	}
	return failure(llm.Transient, "the reply from %s broke off (%v); try again", at.Name, err)
}

func (r *refusal) explain(at llm.Endpoint, model string) *llm.Error {
	says := func(phrases ...string) bool {
		lower := strings.ToLower(r.message)
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(lower, phrase) })
	}
	badRequest := r.status == http.StatusBadRequest
	switch {
	case r.status == http.StatusUnauthorized:
		return failure(llm.Fatal, "%s did not accept the key (%s); set %s to a valid one", at.Name, r.message, at.KeyFrom)
	case r.status == http.StatusForbidden:
		return failure(llm.Fatal, "%s denied access (%s); check that the key in %s may use %s from your region", at.Name, r.message, at.KeyFrom, model)
	case r.status == http.StatusPaymentRequired, says("credit balance", "insufficient balance"):
		return failure(llm.Fatal, "%s refused for lack of credit (%s); top up the account", at.Name, r.message)
	case r.status == http.StatusRequestEntityTooLarge, r.status != http.StatusTooManyRequests &&
		says("prompt is too long", "context length", "context window", "context size", "context limit", "model token limit"):
		return failure(llm.Overflow, "the conversation no longer fits %s (%s); start a new session, or set --context-window to the model's real window", model, r.message)
	case badRequest && says("thinking") && says("signature"):
		return failure(llm.StaleThinking, "%s refused earlier thinking (%s); start a new session", at.Name, r.message)
	case says("model") && (r.status == http.StatusNotFound || badRequest && says("not exist", "not found", "unknown model", "invalid model", "model names")):
		return failure(llm.Fatal, "%s does not know the model %q (%s); name another with --model", at.Name, model, r.message)
	case r.status == 0, r.status == http.StatusRequestTimeout, r.status == http.StatusTooManyRequests, r.status >= 500:
		e := failure(llm.Transient, "%s is busy or failing (%s); try again later", at.Name, r.withStatus())
		e.RetryAfter = r.retryAfter
		return e
	case r.status < 400, r.status == http.StatusNotFound, r.status == http.StatusMethodNotAllowed:
		return failure(llm.Fatal, "%s did not answer as a Messages API (%s); check the base URL, which should not end in /v1", address(at), r.withStatus())
	}
	return failure(llm.Fatal, "%s rejected the request (%s); check --model, --effort and the model's entry in the settings", at.Name, r.withStatus())
}

func (r *refusal) withStatus() string {
	if r.status == 0 {
		return r.message
	}
	return fmt.Sprintf("%d %s", r.status, r.message)
}

func failure(kind llm.Failure, format string, args ...any) *llm.Error {
	return &llm.Error{Failure: kind, Message: fmt.Sprintf(format, args...)}
}

// address is the base URL without a password.
func address(at llm.Endpoint) string {
	u, err := url.Parse(at.BaseURL)
	if err != nil {
		return at.Name
	}
	return u.Redacted()
}

// excerpt makes a server's text fit into a sentence.
func excerpt(text string) string {
	text = strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "; ", ", ")
	if runes := []rune(text); len(runes) > 300 {
		return string(runes[:300]) + "…"
	}
	return text
}
