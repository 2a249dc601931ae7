package tui

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"

	"cc4u/internal/atomicfile"
)

const (
	historyKept     = 500
	maxHistoryBytes = 10_000 // of one entry on disk; the session's log has a longer one
)

// history is what was typed before in this folder. It is a convenience, so a failure to store it is ignored.
type history struct {
	path    string
	entries []string
	back    int    // how far the user has gone back
	draft   string // what was being typed before that
}

type historyEntry struct {
	Format int    `json:"format"`
	Text   string `json:"text"`
}

func loadHistory(path string) history {
	h := history{path: path}
	data, _ := os.ReadFile(path)
	lines := bytes.SplitAfter(data, []byte("\n"))
	if len(lines) > 2*historyKept {
		lines = lines[len(lines)-historyKept:]
		_ = atomicfile.Write(path, bytes.Join(lines, nil), 0o600)
	}
	for _, line := range lines {
		var entry historyEntry
		if json.Unmarshal(line, &entry) == nil && entry.Text != "" {
			h.entries = append(h.entries, entry.Text)
		}
	}
	return h
}

func (h *history) add(text string) {
	if h.back = 0; text == "" || (len(h.entries) > 0 && h.entries[len(h.entries)-1] == text) {
		return
	}
	h.entries = append(h.entries, text)
	if len(text) > maxHistoryBytes || os.MkdirAll(filepath.Dir(h.path), 0o700) != nil {
		return
	}
	if file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		defer file.Close()
		_ = json.NewEncoder(file).Encode(historyEntry{1, text})
	}
}

// browse goes one entry back or forward.
func (h *history) browse(back bool, typed string) (text string, moved bool) {
	if h.back == 0 {
		h.draft = typed
	}
	switch {
	case back && h.back < len(h.entries):
		h.back++
	case !back && h.back > 0:
		h.back--
	default:
		return "", false
	}
	if h.back == 0 {
		return h.draft, true
	}
	return h.entries[len(h.entries)-h.back], true
}
