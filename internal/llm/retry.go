package llm

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

const (
	maxBackoff = 30 * time.Second
	// A server that asks for a longer wait has run out of quota; the user should hear of it now.
	maxRetryAfter = 5 * time.Minute
	// An unreachable host is far more often a wrong address than a passing fault.
	maxUnreachableRetries = 2
)

// Retrier repeats requests that failed for a passing reason.
type Retrier struct {
	Provider   Provider
	MaxRetries int
	FirstDelay time.Duration // doubles with each retry
}

// Stream implements Provider.
func (r Retrier) Stream(ctx context.Context, req *Request, progress func(Progress)) (*Reply, error) {
	backoff, unreachable := r.FirstDelay, 0
	for retry := 1; ; retry++ {
		reply, err := r.Provider.Stream(ctx, req, progress)
		failed, ok := errors.AsType[*Error](err)
		if !ok || (failed.Failure != Transient && failed.Failure != Unreachable) {
			return reply, err
		}
		if failed.Failure == Unreachable {
			unreachable++
		}
		if retry > r.MaxRetries || unreachable > maxUnreachableRetries || failed.RetryAfter > maxRetryAfter {
			return nil, err
		}

		wait := max(failed.RetryAfter, backoff+rand.N(backoff/4+1))
		cause := failed.Cause() // the advice is for when we give up
		progress(Progress{Kind: Retrying, Text: fmt.Sprintf("%s; retry %d in %.1f s", cause, retry, wait.Seconds())})
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		backoff = min(2*backoff, maxBackoff)
	}
}
