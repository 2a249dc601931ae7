package local

import "strings"

const (
	tailBytes = 4096
	tailLines = 12
)

// logTail keeps the end of what is written to it.
type logTail struct{ data []byte }

func (t *logTail) Write(p []byte) (int, error) {
	t.data = append(t.data, p...)
	t.data = t.data[max(0, len(t.data)-tailBytes):]
	return len(p), nil
}

func (t *logTail) String() string {
	lines := strings.FieldsFunc(strings.ToValidUTF8(string(t.data), ""), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		return "  (it is empty)"
	}
	return "  " + strings.Join(lines[max(0, len(lines)-tailLines):], "\n  ")
}
