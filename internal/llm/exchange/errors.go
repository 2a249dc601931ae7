package exchange

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"cc4u/internal/llm"
)

// explain turns any failure into a sentence: the cause, a semicolon, and what to do.
func explain(err error, at llm.Endpoint, model string) *llm.Error {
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
	case errors.Is(err, ErrEndless):
		return failure(llm.Fatal, "%v; check the server at %s", err, address(at))
	case isCertificate, errors.Is(err, http.ErrSchemeMismatch):
		return failure(llm.Fatal, "cannot make a secure connection to %s (%v); check the base URL and your proxy", address(at), err)
	case isNetwork && (op.Op == "dial" || op.Op == "proxyconnect"):
		return failure(llm.Unreachable, "cannot reach %s (%v); check the base URL, your network or proxy, and that the server is running", address(at), op.Err)
	}
	return failure(llm.Transient, "the reply from %s broke off (%v); try again", at.Name, err)
}

func (r *refusal) explain(at llm.Endpoint, model string) *llm.Error {
	lower := strings.ToLower(r.message)
	r.message = excerpt(r.message)
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(lower, phrase) })
	}
	badRequest := r.status == http.StatusBadRequest
	switch {
	case r.status == http.StatusUnauthorized:
		return failure(llm.Fatal, "%s did not accept the key (%s); %s", at.Name, r.message, newKeyAdvice(at))
	case r.status == http.StatusForbidden:
		return failure(llm.Fatal, "%s denied access (%s); check that %s may use %s from your region", at.Name, r.message, at.KeyName(), model)
	case r.status == http.StatusPaymentRequired, says("credit balance", "insufficient balance", "check your plan and billing", "in good standing"):
		return failure(llm.Fatal, "%s refused for lack of credit (%s); top up the account", at.Name, r.message)
	case r.status == http.StatusRequestEntityTooLarge, r.status != http.StatusTooManyRequests &&
		says("prompt is too long", "context length", "context window", "context size", "context limit", "model token limit",
			"range of input length", "input tokens exceed", "maximum model length"):
		return failure(llm.Overflow, "the conversation no longer fits %s (%s); start a new session, or set --context-window to the model's real window", model, r.message)
	case badRequest && (says("thinking", "thought") && says("signature") || says("encrypted content")):
		return failure(llm.StaleThinking, "%s refused earlier thinking (%s); start a new session", at.Name, r.message)
	case says("model") && (r.status == http.StatusNotFound || badRequest && says("not exist", "not found", "unknown model", "invalid model", "not a valid model", "model names")):
		return failure(llm.Fatal, "%s does not know the model %q (%s); name another with --model", at.Name, model, r.message)
	case r.status == 0, r.status == http.StatusRequestTimeout, r.status == http.StatusTooManyRequests, r.status >= 500:
		e := failure(llm.Transient, "%s is busy or failing (%s); try again later", at.Name, r.withStatus())
		e.RetryAfter = r.retryAfter
		return e
	case r.status < 400, r.status == http.StatusNotFound, r.status == http.StatusMethodNotAllowed:
		if at.Format == llm.Chat {
			return failure(llm.Fatal, "%s did not answer as a chat API (%s); check the base URL, which usually ends in /v1", address(at), r.withStatus())
		}
		return failure(llm.Fatal, "%s did not answer as a Messages API (%s); check the base URL, which should not end in /v1", address(at), r.withStatus())
	}
	return failure(llm.Fatal, "%s rejected the request (%s); check --model, --effort and the model's entry in the settings", at.Name, r.withStatus())
}

func newKeyAdvice(at llm.Endpoint) string {
	switch {
	case at.Stored:
		return "run `cc4u login` again"
	case at.KeyFrom == "":
		return "name its variable as keyEnv in the settings"
	}
	return "set " + at.KeyFrom + " to a valid one"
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
