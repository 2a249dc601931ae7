package exchange

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"

	"cc4u/internal/llm"
)

// explain turns any failure into a sentence: the cause, a semicolon, and what to do.
func explain(err error, at llm.Endpoint, model string) *llm.Error {
	if refused, ok := errors.AsType[*refusal](err); ok {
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
	return failure(llm.Transient, "the reply from %s broke off (%s); try again", at.Name, at.Conceal(err.Error()))
}

func (r *refusal) explain(at llm.Endpoint, model string) *llm.Error {
	message, withStatus := excerpt(at.Conceal(r.message)), excerpt(at.Conceal(r.withStatus()))
	switch {
	case r.isOverLimit():
		return failure(llm.Fatal, "%s refused, because the account has reached a limit (%s); raise the limit, or wait until it is reset", at.Name, message)
	case r.isOutOfCredit():
		return failure(llm.Fatal, "%s refused for lack of credit (%s); top up the account", at.Name, message)
	case r.isBadKey():
		return failure(llm.Fatal, "%s did not accept the key (%s); %s", at.Name, message, newKeyAdvice(at))
	case r.isOverflow():
		return failure(llm.Overflow, "the conversation no longer fits %s (%s); start a new session, or set --context-window to the model's real window", model, message)
	case r.status == http.StatusForbidden, r.hasCode("1311"): // GLM's, for a model outside the plan
		return failure(llm.Fatal, "%s denied access (%s); check that %s may use %s from your region", at.Name, message, at.KeyName(), model)
	case r.isStaleThinking():
		return failure(llm.StaleThinking, "%s refused earlier thinking (%s); start a new session", at.Name, message)
	case r.isUnknownModel():
		return failure(llm.Fatal, "%s does not know the model %q (%s); name another with --model", at.Name, model, message)
	case r.isPassing() && r.shouldRetry == "false":
		return failure(llm.Fatal, "%s refused, and says that a retry won't help (%s); check the account and the provider's status", at.Name, withStatus)
	case r.isPassing():
		e := failure(llm.Transient, "%s is busy or failing (%s); try again later", at.Name, withStatus)
		e.RetryAfter = r.retryAfter
		return e
	case r.status < 400, r.status == http.StatusNotFound, r.status == http.StatusMethodNotAllowed:
		api, advice := describe(at.Format)
		return failure(llm.Fatal, "%s did not answer as a %s API (%s); check the base URL, which %s", address(at), api, withStatus, advice)
	}
	return failure(llm.Fatal, "%s rejected the request (%s); check --model, --effort and the model's entry in the settings", at.Name, withStatus)
}

func describe(format llm.Format) (api, baseURL string) {
	switch format {
	case llm.Chat:
		return "chat", "usually ends in /v1"
	case llm.Responses:
		return "Responses", `usually ends in /v1, or set the provider's "format" to "openai"`
	}
	return "Messages", "should not end in /v1"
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
