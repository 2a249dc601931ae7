package output

import (
	"fmt"
	"sync"
	"unicode/utf8"
)

// logWindow is the most that one read of a Log returns, in bytes, apart from a note.
const logWindow = 32 << 10

// Log is a command's output, as a Terminal shows it, that is read while it is being written. All of it goes to a File,
// and the latest also stays in memory, so the true tail outlasts the file's cap. It is safe for concurrent use.
type Log struct {
	mu       sync.Mutex
	terminal *Terminal
	file     *File
	tail     []byte // at least the last logWindow bytes
	size     int64
	read     int64 // how far Unread has come
}

// Log returns an empty log in a new file.
func (s *Store) Log() (*Log, error) {
	file, err := s.Create()
	if err != nil {
		return nil, err
	}
	l := &Log{file: file}
	l.terminal = NewTerminal(logEnd{l})
	return l, nil
}

// logEnd takes what the terminal passes on, while the lock is held.
type logEnd struct{ log *Log }

func (e logEnd) Write(p []byte) (int, error) {
	e.log.file.append(p)
	e.log.tail = appendTail(e.log.tail, p, logWindow)
	e.log.size += int64(len(p))
	return len(p), nil
}

// Number returns its file's number.
func (l *Log) Number() int { return l.file.Number() }

// Write never fails.
func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.terminal.Write(p)
}

// Close ends the writing. The log can still be read.
func (l *Log) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.terminal.Finish()
	l.file.err = l.file.Close()
}

// Unread returns what was written since the last call, or the end of that after a note.
func (l *Log) Unread() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	text := l.since(l.read, logWindow)
	l.read = l.size
	return text
}

// Tail returns the last so many bytes, after a note if there are more. It doesn't affect Unread.
func (l *Log) Tail(limit int) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.since(0, min(limit, logWindow))
}

// since returns whole characters only. Bytes that aren't UTF-8 become U+FFFD.
func (l *Log) since(offset int64, limit int) (text string) {
	l.terminal.Flush()
	data := last(l.tail, int(min(l.size-offset, int64(limit))))
	if int64(len(data)) < l.size-offset {
		data = data[brokenStart(data):]
		text = fmt.Sprintf("[%d earlier bytes are left out. %s ]\n", l.size-offset-int64(len(data)), whereIsTheRest(l.file, l.file.err))
	}
	return string([]rune(text + string(data)))
}

// brokenStart counts the bytes at the start that belong to an earlier character.
func brokenStart(data []byte) int {
	n := 0
	for n < min(len(data), utf8.UTFMax-1) && !utf8.RuneStart(data[n]) {
		n++
	}
	return n
}
