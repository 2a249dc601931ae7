package exchange

import (
	"net/http"
	"slices"
	"strings"
)

// says looks for phrases in the message and in the codes.
func (r *refusal) says(phrases ...string) bool {
	text := strings.ToLower(r.message) + " " + strings.Join(r.codes, " ")
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

func (r *refusal) hasCode(codes ...string) bool {
	return slices.ContainsFunc(codes, func(code string) bool { return slices.Contains(r.codes, code) })
}

// isBadKey allows for Gemini, which answers one with 400.
func (r *refusal) isBadKey() bool {
	return r.status == http.StatusUnauthorized || r.says("api key not valid", "pass a valid api key", "api key expired")
}

// isOverLimit is a limit on spending or use that lasts for hours at least.
func (r *refusal) isOverLimit() bool {
	return r.says("spend_limit", "usage_limit", "spend limit", "spending cap", "api usage limits") ||
		r.hasCode("1304", "1308", "1309", "1310") || // GLM's daily limit, and its coding plan's
		r.hasCode("resource_exhausted") && r.says("perday", "limit: 0,") // Gemini's daily quota, or none for the model
}

func (r *refusal) isOutOfCredit() bool {
	// Gemini and DashScope word their limits for a minute as OpenAI does its lack of credit.
	perMinute := r.hasCode("resource_exhausted") || r.says("please retry in", "gemini-api/docs/rate-limits", "#token-limit")
	return r.status == http.StatusPaymentRequired ||
		r.hasCode("1113", "exceeded_current_quota_error", "credit_balance_exhausted", "billing_error", "arrearage", "insufficient_user_quota") ||
		r.says("credit balance", "insufficient balance", "credits are depleted", "in good standing", "余额不足", "额度不足", "欠费") ||
		!perMinute && r.says("insufficient_quota", "check your plan and billing")
}

func (r *refusal) isOverflow() bool {
	if r.status == http.StatusRequestEntityTooLarge || r.hasCode("1261", "context_length_exceeded", "exceed_context_size_error") {
		return true
	}
	// Rate limits speak of tokens too.
	return r.status != http.StatusTooManyRequests && (r.says("input token count") && r.says("exceeds the maximum") || r.says(
		"context length", "context window", "context size", "context limit", "context_window_exceeded",
		"prompt is too long", "prompt too long", "input is too long", "prompt exceeds max length", "prompt 超长", "prompt超长",
		"model token limit", "range of input length", "input tokens exceed", "maximum model length", "maximum prompt length",
		"maximum allowed input length", "reduce the length of the messages",
	))
}

func (r *refusal) isStaleThinking() bool {
	return r.says("items are not persisted") || r.status == http.StatusBadRequest &&
		(r.says("thinking", "thought") && r.says("signature") || r.says("encrypted content", "encrypted_content", "'reasoning' item", "of type 'reasoning'"))
}

func (r *refusal) isUnknownModel() bool {
	return r.says("model") && (r.status == http.StatusNotFound || r.status == http.StatusBadRequest &&
		r.says("not exist", "not found", "unknown model", "invalid model", "not a valid model", "model names"))
}

func (r *refusal) isPassing() bool {
	return r.status == 0 || r.status == http.StatusRequestTimeout || r.status == http.StatusTooManyRequests || r.status >= 500 ||
		r.hasCode("overloaded_error", "server_error", "api_error") && r.status == http.StatusOK || r.shouldRetry == "true"
}
