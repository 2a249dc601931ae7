package session

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"cc4u/internal/agent"
)

// Log is a file of events, one to a line. It is not safe for concurrent use.
type Log struct {
	file    *os.File
	encoder *json.Encoder
	err     error
}

// openLog replays a log and cuts off a last line that a crash left unfinished.
func openLog(path string, flag int, replay func(agent.Event)) (*Log, error) {
	file, err := os.OpenFile(path, os.O_RDWR|flag, 0o600)
	if err != nil {
		return nil, fmt.Errorf("opening the session's log: %w", err)
	}
	end, err := readEvents(file, replay)
	if err == nil {
		err = cutAt(file, end)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return newLog(file), nil
}

func newLog(file *os.File) *Log {
	encoder := json.NewEncoder(file) // one write for each event, and no buffer to lose
	encoder.SetEscapeHTML(false)
	return &Log{file: file, encoder: encoder}
}

// readEvents returns the offset at which the last whole event ends, before its line break.
func readEvents(file *os.File, replay func(agent.Event)) (end int64, err error) {
	lines := bufio.NewReaderSize(file, 64<<10)
	var offset int64
	for number := 1; ; number++ {
		line, err := lines.ReadBytes('\n')
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return 0, fmt.Errorf("reading the session's log: %w", err)
		}
		if text := bytes.TrimRight(line, " \t\r\n"); len(text) > 0 {
			var event agent.Event
			switch err := json.Unmarshal(text, &event); {
			case err == nil:
				replay(event)
				end = offset + int64(len(text))
			case !last:
				return 0, fmt.Errorf("%s:%d: the session's log is damaged (%w); it was left as it is", file.Name(), number, err)
			}
		}
		if offset += int64(len(line)); last {
			return end, nil
		}
	}
}

// cutAt ends the log with a line break at end. It keeps the log's time, which says which session is the latest.
func cutAt(file *os.File, end int64) error {
	before, err := file.Stat()
	if err != nil {
		return err
	}
	ending := "\n"
	if end == 0 {
		ending = ""
	}
	if _, err := file.Seek(end, io.SeekStart); err != nil {
		return err
	}
	if rest, err := io.ReadAll(file); err != nil || string(rest) == ending {
		return err
	}
	if err := file.Truncate(end); err != nil {
		return err
	}
	if _, err := file.Seek(end, io.SeekStart); err != nil {
		return err
	}
	if _, err := file.WriteString(ending); err != nil {
		return err
	}
	_ = os.Chtimes(file.Name(), time.Time{}, before.ModTime()) // not worth refusing the session for
	return nil
}

// Append stores an event. After a failure it stores no more, so that a torn line stays the last.
func (l *Log) Append(e agent.Event) error {
	if l.err != nil || e.Passing() {
		return l.err
	}
	err := l.encoder.Encode(e)
	if err == nil && (e.Type == agent.TurnEnded || e.Type == agent.Rewound) {
		err = l.file.Sync() // a killed process loses nothing without this; a power cut would
	}
	if err != nil {
		l.err = fmt.Errorf("cannot write the session's log (%w); free some space, then continue with -c", err)
	}
	return l.err
}

// Close closes the file.
func (l *Log) Close() error { return l.file.Close() }
