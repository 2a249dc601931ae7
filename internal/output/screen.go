package output

import (
	"bytes"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const (
	reach   = 16 << 10 // the cursor can go back at least so many bytes
	maxMove = 500      // rows or columns; it keeps a short sequence from making a long text
)

// screen is the end of the output, which the cursor can still change. Its lines have no width, so none wraps.
type screen struct {
	out    io.Writer
	text   []byte
	cursor int // an offset in text
	beyond int // the columns by which the cursor is past the end of its line; -1 in the middle of a wide character
	saved  int // an earlier cursor

	midLine bool // flush passed on the start of the first line
	redraws bool // and the cursor has since gone back into that
}

func (s *screen) lineStart(at int) int { return bytes.LastIndexByte(s.text[:at], '\n') + 1 }

func (s *screen) lineEnd(at int) int {
	if i := bytes.IndexByte(s.text[at:], '\n'); i >= 0 {
		return at + i
	}
	return len(s.text)
}

func (s *screen) column() int { return columns(s.text[s.lineStart(s.cursor):s.cursor]) + s.beyond }

// print writes text whose only control characters of note are line feeds.
func (s *screen) print(text []byte) {
	for len(text) > 0 {
		if s.redraws && text[0] != '\n' && len(s.text) == 0 {
			_, _ = s.out.Write([]byte{'\n'})
			s.midLine = false
		}
		s.redraws = false
		if s.cursor == len(s.text) && s.beyond == 0 {
			s.text = append(s.text, text...)
			s.cursor, text = len(s.text), nil
		} else {
			line, rest, ends := bytes.Cut(text, []byte{'\n'})
			if s.overwrite(line); ends {
				s.lineFeed()
			}
			text = rest
		}
		s.scroll()
	}
}

func (s *screen) overwrite(line []byte) {
	if len(line) == 0 {
		return
	}
	line = append(blanks(s.beyond), line...)
	if s.beyond < 0 {
		_, size := utf8.DecodeLastRune(s.text[:s.cursor])
		s.cursor, line = s.cursor-size, append(blanks(1), line...)
	}
	end, left := s.advance(s.cursor, columns(line))
	s.text = slices.Replace(s.text, s.cursor, end, append(line, blanks(-left)...)...) // half a wide character is a blank
	s.cursor, s.beyond = s.cursor+len(line), 0
}

func (s *screen) lineFeed() {
	end := s.lineEnd(s.cursor)
	if end == len(s.text) {
		s.text = append(s.text, '\n')
	}
	s.cursor, s.beyond = end+1, 0
}

// advance returns the offset so many columns on, or the line's end and the columns that are left.
func (s *screen) advance(at, count int) (offset, left int) {
	for count > 0 && at < len(s.text) && s.text[at] != '\n' {
		cells, size := firstCharacter(s.text[at:])
		at, count = at+size, count-cells
	}
	return at, count
}

func (s *screen) toColumn(column int) {
	start := s.lineStart(s.cursor)
	s.redraws = s.redraws || (s.midLine && start == 0 && column <= 0)
	s.cursor, s.beyond = s.advance(start, max(column, 0))
	s.beyond = min(s.beyond, maxMove)
}

// moveRows stops at the first and the last line.
func (s *screen) moveRows(down, column int) {
	for ; down < 0 && s.lineStart(s.cursor) > 0; down++ {
		s.cursor = s.lineStart(s.cursor) - 1
	}
	for ; down > 0 && s.lineEnd(s.cursor) < len(s.text); down-- {
		s.cursor = s.lineEnd(s.cursor) + 1
	}
	s.toColumn(column)
}

func (s *screen) toFreshLine() {
	if s.cursor, s.beyond = len(s.text), 0; s.lineStart(s.cursor) < s.cursor {
		s.lineFeed()
	}
}

func (s *screen) eraseInLine(left, right bool) {
	if right {
		s.text = slices.Delete(s.text, s.cursor, s.lineEnd(s.cursor))
	}
	if !left {
		return
	}
	start, column := s.lineStart(s.cursor), s.column()
	var indent []byte
	if s.cursor < s.lineEnd(s.cursor) {
		indent = blanks(column)
	}
	s.text, s.cursor = slices.Replace(s.text, start, s.cursor, indent...), start
	s.toColumn(column)
}

func (s *screen) eraseBelow() { s.text = s.text[:s.cursor] }

func (s *screen) save()    { s.saved = s.cursor }
func (s *screen) restore() { s.cursor, s.beyond = min(s.saved, len(s.text)), 0 }

// scroll passes on what is out of reach. Letting the text grow to twice that makes the copy rare.
func (s *screen) scroll() {
	if len(s.text) <= 2*reach {
		return
	}
	end := min(len(s.text)-reach, s.cursor)
	from := max(end-reach/2, 0)
	if i := bytes.IndexByte(s.text[from:end], '\n'); i >= 0 { // keep whole lines, if they are short enough
		end = from + i + 1
	}
	s.pass(end)
	s.midLine = false
}

func (s *screen) flush() {
	if len(s.text) == 0 {
		return
	}
	s.midLine = s.text[len(s.text)-1] != '\n'
	s.redraws = s.midLine && s.cursor < len(s.text)
	s.pass(len(s.text))
	s.beyond = max(s.beyond, 0)
}

func (s *screen) pass(end int) {
	_, _ = s.out.Write(s.text[:end])
	s.text = append(s.text[:0], s.text[end:]...)
	s.cursor, s.saved = max(s.cursor-end, 0), max(s.saved-end, 0)
}

func blanks(count int) []byte { return bytes.Repeat([]byte{' '}, max(count, 0)) }

func columns(text []byte) (count int) {
	for len(text) > 0 {
		cells, size := firstCharacter(text)
		count, text = count+cells, text[size:]
	}
	return count
}

// firstCharacter gives a Chinese character two columns, as a program that redraws its line expects.
func firstCharacter(text []byte) (cells, size int) {
	r, size := utf8.DecodeRune(text)
	if size > 1 {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			return 2, size
		}
	}
	return 1, size
}
