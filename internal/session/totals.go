package session

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
)

const (
	titleLength = 60   // characters
	totalsSize  = 1024 // bytes; more than any totals need
)

// totals is what a log adds up to, kept beside it so that a listing need not read it.
type totals struct {
	Title string    `json:"title"` // the start of the first user message
	Usage llm.Usage `json:"usage"`
}

func (t *totals) add(e agent.Event) (changed bool) {
	if e.Type == agent.UserSaid && t.Title == "" {
		t.Title, changed = title(e.Text), true
	}
	if e.Usage != nil {
		t.Usage, changed = t.Usage.Plus(*e.Usage), true
	}
	return changed
}

func title(message string) string {
	runes := []rune(oneLine(fmt.Sprintf("%.1000s", strings.TrimSpace(message))))
	if len(runes) > titleLength {
		runes = append(runes[:titleLength-1], '…')
	}
	return string(runes)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// tally keeps the totals' file current, at the cost of one small write and no sync.
type tally struct {
	totals totals
	file   *os.File
}

func openTally(path string, past totals) (*tally, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, fmt.Errorf("opening the session: %w", err)
	}
	t := &tally{past, file}
	t.save()
	return t, nil
}

func (t *tally) record(e agent.Event) {
	if t.totals.add(e) {
		t.save()
	}
}

// save pads to a fixed size, so that one write replaces all of the last.
// A failure is let pass: the log is the truth, and the next Open adds it up again.
func (t *tally) save() {
	if data, err := json.Marshal(t.totals); err == nil {
		_, _ = t.file.WriteAt(fmt.Appendf(nil, "%s%*s", data, totalsSize-len(data), "\n"), 0)
	}
}
