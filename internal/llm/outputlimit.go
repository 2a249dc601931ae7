package llm

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A smaller number in a refusal is not a limit that an agent could work with.
const minOutputLimit = 2048

var (
	outputParameter = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`max(imum)?[_ ]?(output|completion|new)?[_ ]?tokens?`)
	})
	statedWindow = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:maximum context length is |max_model_len ?= ?|context limit: \d+ \+ \d+ > )(\d+)`)
	})
	word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w-]+`) }) // so a date or an ID is no number
)

// OutputLimiter asks for a shorter reply where the provider rejects the length as too large.
type OutputLimiter struct {
	Provider Provider
	Learned  *sync.Map // from a model's ID to the length that its provider took
}

// Stream implements Provider.
func (l OutputLimiter) Stream(ctx context.Context, req *Request, progress func(Progress)) (*Reply, error) {
	limited := *req
	model := &limited.Model
	if limit, ok := l.Learned.Load(model.ID); ok {
		model.MaxOutput = min(model.MaxOutput, limit.(int))
	}
	for lowered := false; ; lowered = true {
		reply, err := l.Provider.Stream(ctx, &limited, progress)
		if err == nil && lowered {
			l.Learned.Store(model.ID, model.MaxOutput)
		}
		asked, limit := model.ReplyBudget(), lowerLimit(err, *model)
		if limit < minOutputLimit || limit >= asked {
			return reply, err
		}
		progress(Progress{Kind: Retrying, Text: fmt.Sprintf("%s cannot be asked for %d tokens of output here; asking for %d", model.ID, asked, limit)})
		model.MaxOutput = limit
	}
}

// lowerLimit is the length to try after an error, or zero if the error is about something else.
func lowerLimit(err error, model Model) int {
	failed, ok := errors.AsType[*Error](err)
	if !ok {
		return 0
	}
	cause, asked := strings.ToLower(failed.Cause()), model.ReplyBudget()
	// A server that gives the model a smaller window counts the reply against it, however short the input.
	if match := statedWindow().FindStringSubmatch(cause); match != nil {
		model.Window, _ = strconv.Atoi(match[1])
		return model.ReplyBudget()
	}
	if failed.Failure != Fatal || !outputParameter().MatchString(cause) || strings.Contains(cause, "unsupported parameter") {
		return 0
	}
	stated := 0
	for _, w := range word().FindAllString(cause, -1) {
		if n, err := strconv.Atoi(w); err == nil && n >= minOutputLimit && n < asked {
			stated = max(stated, n)
		}
	}
	switch {
	case stated == 0:
		return asked / 2
	case strings.Contains(cause, "(exclusive)"): // Gemini
		return stated - 1
	}
	return stated
}
