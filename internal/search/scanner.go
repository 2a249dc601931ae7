package search

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"
	"unicode/utf8"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

const (
	probeSize    = 64 << 10 // read first: all of most scripts, and enough to skip a texture
	blockSize    = 4 << 20  // a longer line is searched in pieces
	overlapSize  = 4 << 10
	excerptBytes = 300
)

var newline = []byte{'\n'}

// scanner searches one file after another, a block at a time, with the same buffers.
type scanner struct {
	query     Query
	buffer    []byte
	prefilter prefilter

	// For the current file:
	lines   []Line
	number  int  // of the line at the scanning position
	trailer int  // lines of context still owed to the last match
	escaped bool // Unity wrote it, with \u8BBE for 设
}

func (s *scanner) search(ctx context.Context, path string) File {
	file := File{Path: path}
	// With O_NONBLOCK already set, os spares itself four system calls for each file.
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		file.Err = err
		return file
	}
	defer f.Close()
	if s.buffer == nil {
		s.buffer = make([]byte, blockSize)
	}
	s.lines, s.number, s.trailer = nil, 1, 0

	head, atEnd, err := fill(f, s.buffer[:0:probeSize])
	if _, binary := textfile.FormatOf(head, textfile.Hints{}); binary != nil || err != nil {
		file.Err = err
		return file
	}
	if head = s.buffer[:len(head)]; !atEnd {
		head, atEnd, file.Err = fill(f, head)
	}
	sample := head
	if !atEnd {
		sample = textfile.WholeCharacters(head)
	}
	format, _ := textfile.FormatOf(sample, textfile.Hints{Fallback: s.query.Encoding}) // known not to be binary
	file.Undecoded = s.query.CheckUTF8 && format.Misfit(sample) != ""

	var rest io.Reader = f
	if format.IsUTF8() {
		head = head[format.BOMSize():]
	} else {
		rest = format.NewReader(io.MultiReader(bytes.NewReader(bytes.Clone(head[format.BOMSize():])), f))
		head, atEnd, file.Err = fill(rest, head[:0])
	}
	s.escaped = !s.query.Pattern.namesEscape && (yaml.Sniff(head) == yaml.Asset || project.IsMeta(path))
	if file.Err == nil {
		file.Err = s.scanBlocks(ctx, head, atEnd, rest)
	}
	file.Lines = s.lines
	return file
}

// fill reads until block reaches its capacity.
func fill(r io.Reader, block []byte) (filled []byte, atEnd bool, err error) {
	n, err := io.ReadFull(r, block[len(block):cap(block)])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		atEnd, err = true, nil
	}
	return block[:len(block)+n], atEnd, err
}

func (s *scanner) scanBlocks(ctx context.Context, block []byte, atEnd bool, rest io.Reader) (err error) {
	from := 0
	for !atEnd {
		var whole int
		block, whole = s.readable(block)
		end := bytes.LastIndexByte(block[:whole], '\n') + 1
		if end <= from { // a quote that is never closed
			end = bytes.LastIndexByte(block, '\n') + 1
		}
		if end <= from {
			end = len(block)
		}
		stopped := s.scan(block[:end], from)
		if s.satisfied() || ctx.Err() != nil {
			return ctx.Err()
		}
		s.number += bytes.Count(block[stopped:end], newline)

		// The last lines stay, in case the next block starts with a match.
		keep := linesBack(block, end, s.query.Context)
		if end-keep > blockSize/4 || block[end-1] != '\n' {
			keep = end
		}
		from = end - keep
		if block[end-1] != '\n' { // the next piece of the line starts early, for a match across the cut
			keep = end - min(end, overlapSize)
		}
		if block, atEnd, err = fill(rest, append(block[:0], block[keep:]...)); err != nil {
			return err
		}
	}
	block, _ = s.readable(block)
	s.scan(block, from)
	return nil
}

// readable spells out Unity's escapes, in the block's own buffer. It also says how much of the block has no text that goes on in the next.
func (s *scanner) readable(block []byte) (_ []byte, whole int) {
	if !s.escaped {
		return block, len(block)
	}
	text, whole := yaml.Readable(block)
	return append(block[:0], text...), whole
}

// scan collects lines of block, starting at from, and returns the position up to which it counted them.
func (s *scanner) scan(block []byte, from int) int {
	s.prefilter.reset(s.query.Pattern, block)
	for from < len(block) && !s.satisfied() {
		if s.trailer == 0 {
			candidate := s.prefilter.candidate(from)
			if candidate == len(block) {
				break
			}
			skipped := block[from:candidate]
			s.number += bytes.Count(skipped, newline)
			from += bytes.LastIndexByte(skipped, '\n') + 1
		}
		line, _, ended := bytes.Cut(block[from:], newline)
		s.consider(block[:from], trimEnding(line))
		if from += len(line); ended {
			from++
			s.number++
		}
	}
	return from
}

func (s *scanner) consider(earlier, line []byte) {
	last := 0
	if len(s.lines) > 0 {
		last = s.lines[len(s.lines)-1].Number
	}
	switch pattern := s.query.Pattern; {
	case last == s.number: // another piece of a very long line
	case pattern.matches(line):
		leader := earlier[linesBack(earlier, len(earlier), min(s.query.Context, s.number-last-1)):]
		number := s.number - bytes.Count(leader, newline)
		for text := range bytes.Lines(leader) {
			s.lines = append(s.lines, Line{Number: number, Text: excerpt(trimEnding(text), 0)})
			number++
		}
		s.lines = append(s.lines, Line{Number: s.number, Text: excerpt(line, pattern.re.FindIndex(line)[0]), Match: true})
		s.trailer = s.query.Context
	case s.trailer > 0:
		s.lines = append(s.lines, Line{Number: s.number, Text: excerpt(line, 0)})
		s.trailer--
	}
}

func (s *scanner) satisfied() bool {
	return len(s.lines) > s.query.Limit || s.query.FirstOnly && len(s.lines) > 0
}

// linesBack returns where the n lines that end at end begin.
func linesBack(block []byte, end, n int) int {
	for ; n > 0 && end > 0; n-- {
		end = bytes.LastIndexByte(block[:end-1], '\n') + 1
	}
	return end
}

func trimEnding(line []byte) []byte {
	return bytes.TrimSuffix(bytes.TrimSuffix(line, newline), []byte{'\r'})
}

// excerpt returns the part of line around an offset, as valid UTF-8.
func excerpt(line []byte, at int) string {
	start := max(0, min(at-excerptBytes/3, len(line)-excerptBytes))
	for start > 0 && start < at && !utf8.RuneStart(line[start]) {
		start++
	}
	prefix, suffix, part := "", "", line[start:]
	if start > 0 {
		prefix = "…"
	}
	if len(part) > excerptBytes {
		part, suffix = textfile.WholeCharacters(part[:excerptBytes]), "…"
	}
	return prefix + strings.ToValidUTF8(string(part), "\uFFFD") + suffix
}
