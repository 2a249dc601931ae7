package proc

import (
	"strings"
	"sync"
)

const (
	tailBytes = 4096
	tailLines = 12
)

// LogTail keeps the end of what is written to it. It is safe for concurrent use.
type LogTail struct {
	mu   sync.Mutex
	data []byte
}

func (t *LogTail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, p...)
	t.data = t.data[max(0, len(t.data)-tailBytes):]
	return len(p), nil
}

func (t *LogTail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := strings.FieldsFunc(strings.ToValidUTF8(string(t.data), ""), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		return "  (it is empty)"
	}
	return "  " + strings.Join(lines[max(0, len(lines)-tailLines):], "\n  ")
}
