package files

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"
)

const (
	maxPageLines = 2000
	maxLineChars = 2000
)

// window is the part of a file to show. Lines and columns count from 1.
type window struct {
	line, height, column, width int
	bytes                       int
}

func newWindow(offset, limit, column, room int) window {
	w := window{line: max(offset, 1), height: min(cmp.Or(limit, maxPageLines), maxPageLines), column: 1, width: maxLineChars}
	if column > 1 {
		w.column, w.height, w.width = column, 1, maxResultChars
	}
	// A page that the loop had to cut would count as seen, and let write drop what the model never read.
	const footerBytes = 500
	w.bytes = max(cmp.Or(room, math.MaxInt32)-footerBytes, utf8.UTFMax)
	w.width = min(w.width, w.bytes/utf8.UTFMax)
	return w
}

// page is what a window shows.
type page struct {
	text     string // with LF endings
	position string // where it lies, unless it is everything
	shown    coverage
}

// readPage reads beyond the window only if countAll is set.
func readPage(ctx context.Context, r io.Reader, w window, countAll bool) (page, error) {
	lines := lineReader{ctx: ctx, in: bufio.NewReaderSize(r, 64<<10)}
	for lines.count < w.line-1 && lines.more() {
		lines.skip()
	}
	var text strings.Builder
	var shown coverage
	last, chars := 0, 0
	for lines.count-w.line+1 < w.height && lines.more() {
		line, part := lines.read(w.column, w.width)
		if chars += utf8.RuneCountInString(line); (chars > maxResultChars || text.Len()+len(line) > w.bytes) && last > 0 {
			break
		}
		text.WriteString(line)
		last, shown = lines.count, append(shown, part)
	}
	if last == lines.count && !lines.more() {
		shown = append(shown, [2]place{placeAt(last+1, 1), endOfFile})
	}
	for countAll && lines.more() {
		lines.skip()
	}
	position := fmt.Sprintf("lines %d-%d", w.line, last)
	if !lines.more() {
		position += fmt.Sprintf(" of %d", lines.count)
	}
	switch {
	case lines.err != nil:
		return page{}, lines.err
	case lines.count == 0:
		position = "the file is empty"
	case last == 0:
		return page{}, fmt.Errorf("offset %d is past the end; the file has %s", w.line, plural(lines.count, "line"))
	case last < lines.count || lines.more():
		position += fmt.Sprintf("; continue with offset=%d", last+1)
	case w.line == 1 && w.column == 1:
		position = ""
	}
	return page{text.String(), position, shown.with(nil)}, nil
}

// lineReader never holds a whole line, which may be larger than memory. Its first error ends the text.
type lineReader struct {
	ctx   context.Context
	in    *bufio.Reader
	count int // lines passed
	err   error
}

func (l *lineReader) ok(err error) bool {
	if l.err == nil && !errors.Is(err, io.EOF) {
		l.err = err
	}
	return err == nil
}

func (l *lineReader) more() bool {
	_, err := l.in.Peek(1)
	return l.ok(err) && l.ok(l.ctx.Err()) && l.err == nil
}

// skip passes the rest of the line.
func (l *lineReader) skip() {
	l.count++
	for l.ok(l.ctx.Err()) {
		if _, err := l.in.ReadSlice('\n'); !errors.Is(err, bufio.ErrBufferFull) {
			l.ok(err)
			return
		}
	}
}

// read returns up to width characters of the next line, from column on, and its ending, and where they lie.
func (l *lineReader) read(column, width int) (string, [2]place) {
	var line strings.Builder
	at := 1
	for ; l.ok(l.ctx.Err()); at++ {
		r, _, err := l.in.ReadRune()
		if !l.ok(err) {
			break
		}
		if r == '\r' {
			if next, _ := l.in.Peek(1); string(next) == "\n" {
				continue
			}
		}
		if r == '\n' {
			line.WriteByte('\n')
			break
		}
		if at-column >= width {
			l.skip()
			return fmt.Sprintf("%s[line cut; continue with offset=%d column=%d]\n", &line, l.count, at), [2]place{placeAt(l.count, column), placeAt(l.count, at)}
		}
		if at >= column {
			line.WriteRune(r)
		}
	}
	l.count++
	return line.String(), [2]place{placeAt(l.count, min(column, at)), placeAt(l.count+1, 1)}
}
