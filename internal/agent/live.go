package agent

import (
	"strings"
	"sync"
	"time"
)

const (
	liveInterval = 100 * time.Millisecond
	liveBytes    = 2000
)

// liveOutput reports the end of what a call has printed, now and then. A quick command reports nothing,
// and one that prints a gigabyte no more than any other.
type liveOutput struct {
	report func(tail string)

	mu     sync.Mutex
	tail   []byte
	timer  *time.Timer // set while a report is due
	closed bool
}

func (o *liveOutput) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.tail = append(o.tail, p[max(0, len(p)-liveBytes):]...)
	o.tail = o.tail[max(0, len(o.tail)-liveBytes):]
	if o.timer == nil {
		o.timer = time.AfterFunc(liveInterval, o.flush)
	}
	return len(p), nil
}

func (o *liveOutput) flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.timer = nil; !o.closed {
		o.report(strings.ToValidUTF8(string(o.tail), ""))
	}
}

// close comes before the call's result, so that no report follows that.
func (o *liveOutput) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed = true; o.timer != nil {
		o.timer.Stop()
	}
}
