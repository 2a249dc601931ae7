package exchange

import (
	"fmt"
	"io"
	"sync"
	"time"

	"cc4u/internal/llm"
)

const (
	firstReport    = 5 * time.Second // also the least time between two
	reportInterval = 30 * time.Second
	// drainTimeout bounds the wait for a finished response to end, which frees its connection for reuse.
	drainTimeout = 200 * time.Millisecond
)

// watch cancels a request that stays silent, and reports on the wait for a slow model's first token.
type watch struct {
	watchdog      *time.Timer
	timeout, idle time.Duration // the one in force, and the one after the first token

	mu                sync.Mutex // held during a report, so that none overlaps what follows the wait
	progress          func(llm.Progress)
	reporter          *time.Timer
	waiting           bool
	started, reported time.Time
	prompt            PromptProgress
}

// PromptProgress is llama.cpp's count of the prompt's tokens.
type PromptProgress struct {
	Total        Int `json:"total"`
	Processed    Int `json:"processed"` // cached ones included
	Milliseconds Int `json:"time_ms"`
}

func startWatch(at llm.Endpoint, progress func(llm.Progress), cancel func()) *watch {
	w := &watch{timeout: max(at.FirstTokenTimeout, at.IdleTimeout), idle: at.IdleTimeout, progress: progress, waiting: true, started: time.Now()}
	w.watchdog = time.AfterFunc(w.timeout, cancel)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.reporter = time.AfterFunc(firstReport, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.report()
	})
	if at.FirstTokenTimeout == 0 {
		w.reporter.Stop()
	}
	return w
}

func (w *watch) promptRead(p PromptProgress) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.prompt = p
	waited := max(time.Since(w.started), time.Duration(p.Milliseconds)*time.Millisecond)
	if p.Processed < p.Total && waited >= firstReport && time.Since(w.reported) >= firstReport {
		w.report()
	}
}

// report needs the lock.
func (w *watch) report() {
	if !w.waiting {
		return
	}
	text := "waiting for the model's first token"
	if p := w.prompt; p.Processed < p.Total {
		text = fmt.Sprintf("the model has read %d%% of %d tokens", 100*p.Processed/p.Total, p.Total)
	}
	w.progress(llm.Progress{Kind: llm.Waiting, Text: fmt.Sprintf("%s (%v)", text, time.Since(w.started).Round(time.Second))})
	w.reported = time.Now()
	w.reporter.Reset(reportInterval)
}

// endWait returns once no report is under way, and none follows.
func (w *watch) endWait() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting = false
	w.reporter.Stop()
}

// modelWrote ends the wait. Headers and empty frames don't: they come long before the first token.
func (w *watch) modelWrote() {
	w.endWait()
	w.timeout = w.idle
}

func (w *watch) drain(body io.Reader) {
	w.watchdog.Reset(drainTimeout)
	_, _ = io.Copy(io.Discard, body) // the reply is whole whatever happens here
}

func (w *watch) stop() {
	w.endWait()
	w.watchdog.Stop()
}

// watchedBody holds off the watchdog for as long as bytes arrive, keep-alive comments included.
type watchedBody struct {
	io.Reader
	watch *watch
}

func (b *watchedBody) Read(p []byte) (int, error) {
	b.watch.watchdog.Reset(b.watch.timeout)
	return b.Reader.Read(p)
}
