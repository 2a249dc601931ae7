package output

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"
)

// MaxResult is the most characters that a tool result holds.
const MaxResult = 50_000

// Capture collects output of any length in bounded memory. It makes a file only for output that doesn't fit.
// Writing never fails. It is not safe for concurrent use.
type Capture struct {
	store *Store
	limit int // in characters

	head, tail []byte // at least the first and the last window bytes
	size       int64
	newlines   int64

	file    *File
	fileErr error
}

// Capture returns a capture whose text has at most limit characters.
// The limit must leave room for a note that names a file.
func (s *Store) Capture(limit int) *Capture { return &Capture{store: s, limit: limit} }

// window is the most bytes that output within the limit can take.
func (c *Capture) window() int { return c.limit * utf8.UTFMax }

func (c *Capture) Write(p []byte) (int, error) {
	window := c.window()
	c.size += int64(len(p))
	c.newlines += int64(bytes.Count(p, []byte{'\n'}))
	if c.size > int64(window) {
		c.spill()
	}
	if c.file != nil {
		c.file.append(p)
	}
	c.head = append(c.head, p[:min(len(p), window-len(c.head))]...)
	c.tail = appendTail(c.tail, p, window)
	return len(p), nil
}

// spill starts the file, once, while head still holds everything so far.
func (c *Capture) spill() {
	if c.file != nil || c.fileErr != nil {
		return
	}
	if c.file, c.fileErr = c.store.Create(); c.fileErr == nil {
		c.file.append(c.head)
	}
}

// Finish ends the capture and returns its text: all of it, or its head and tail around a note.
// Bytes that aren't UTF-8 become U+FFFD; the file has them as they were.
func (c *Capture) Finish() string {
	head := bytes.Runes(c.head)
	if c.size == int64(len(c.head)) && len(head) <= c.limit {
		return string(head)
	}
	c.spill()
	if c.file != nil {
		c.fileErr = c.file.Close()
	}

	// The note names the line where the head ends, so its room is measured with the last line there is.
	room := max(c.limit-utf8.RuneCountInString(c.note(c.newlines+1)), 0)
	start := string(head[:room/2])
	end := string(last(bytes.Runes(c.tail), room/2))
	return start + c.note(int64(strings.Count(start, "\n"))+1) + end
}

func (c *Capture) note(cutLine int64) string {
	note := fmt.Sprintf("\n\n[Cut at line %d; the output has %d bytes. %s ]\n\n", cutLine, c.size, whereIsTheRest(c.file, c.fileErr))
	return strings.ToValidUTF8(note, "\uFFFD")
}

func whereIsTheRest(file *File, err error) string {
	switch {
	case err != nil:
		return fmt.Sprintf("The rest could not be saved: %v", err)
	case file.Capped():
		return fmt.Sprintf("Use read or grep for the first %d MiB: %s", MaxFileSize>>20, file.Path())
	default:
		return "Use read or grep for all of it: " + file.Path()
	}
}

// appendTail keeps at least the last window bytes.
func appendTail(tail, p []byte, window int) []byte {
	tail = append(tail, last(p, window)...)
	if len(tail) > 2*window { // letting it grow this far makes the copy rare
		tail = append(tail[:0], last(tail, window)...)
	}
	return tail
}

func last[T any](s []T, n int) []T { return s[max(len(s)-n, 0):] }
