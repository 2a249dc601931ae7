// Package frontmatter reads Markdown files that open with YAML fields between two lines of ---,
// as people really write them.
package frontmatter

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"cc4u/internal/textfile"
)

// In bytes.
const (
	usualHead = 4 << 10
	maxHead   = 64 << 10
	MaxFile   = 256 << 10
)

var (
	errMissing  = errors.New("it does not start with front matter; put name and description between two lines of ---")
	errUnclosed = fmt.Errorf("its front matter does not end within %d KB; close it with a line of ---", maxHead>>10)
)

// Document is a file's fields and the text after them.
type Document struct {
	Fields
	Body     string // with \n for every line ending
	BodyLine int    // where Body starts, from 1
	Cut      bool   // the file goes on after Body
	Garbled  bool   // some bytes were not UTF-8

	head string // all that comes before Body
}

// ErrGarbled is the complaint about a Garbled document.
var ErrGarbled = errors.New("some of it is not UTF-8 and reaches the model garbled; save it as UTF-8")

// Read reads the first MaxFile bytes of a file. Its errors leave it to the caller to name the file.
func Read(files fs.FS, name string) (Document, error) { return read(files, name, MaxFile, split) }

// ReadAny is Read for a file that needn't have front matter.
func ReadAny(files fs.FS, name string) (Document, error) {
	return read(files, name, MaxFile, func(text string) (head, body string, err error) {
		head, body = splitIfAny(text)
		return head, body, nil
	})
}

// Split takes the fields, if it has any, off a text whose lines end in \n.
func Split(text string) (Fields, string) {
	head, body := splitIfAny(text)
	if head == "" {
		return Fields{}, body
	}
	return parseFields(head), body
}

// splitIfAny leaves alone a text that opens with a rule and has another further down.
func splitIfAny(text string) (head, body string) {
	head, body, err := split(text)
	if at := fieldStart.FindStringIndex(head); err != nil || head != "" && (at == nil || !isBlankOrComment(head[:at[0]])) {
		return "", text
	}
	return head, body
}

func isBlankOrComment(text string) bool {
	return !slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) != "" && line[0] != '#' })
}

// ReadHead is Read for a caller that wants only the fields. Body holds whatever came with them.
func ReadHead(files fs.FS, name string) (Document, error) {
	if doc, err := read(files, name, usualHead, split); err == nil {
		return doc, nil
	}
	return read(files, name, maxHead, split)
}

func read(files fs.FS, name string, limit int, split func(string) (head, body string, err error)) (Document, error) {
	data, err := readRegular(files, name, limit+1)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return Document{}, err
	}
	text, cut := lineEndings.Replace(textfile.String(data)), len(data) > limit
	if cut {
		text = text[:strings.LastIndexByte(text, '\n')+1] // the limit may have split a character
	}
	head, body, err := split(text)
	if err != nil {
		return Document{}, err
	}
	return Document{
		Fields:   parseFields(head),
		Body:     strings.TrimRightFunc(body, unicode.IsSpace),
		BodyLine: strings.Count(text[:len(text)-len(body)], "\n") + 1,
		head:     text[:len(text)-len(body)],
		Cut:      cut,
		Garbled:  strings.ContainsRune(text, unicode.ReplacementChar),
	}, nil
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func readRegular(files fs.FS, name string, limit int) ([]byte, error) {
	// Opening a pipe would wait for a writer, so look first.
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if info.Mode()&(fs.ModeDir|fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0 {
		return nil, errors.New("it is not a regular file")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(limit)))
}

// split returns what is between the fences, and all that follows them.
func split(text string) (head, body string, err error) {
	opening, rest, _ := strings.Cut(strings.TrimLeftFunc(text, unicode.IsSpace), "\n")
	if !isFence(opening) {
		return "", "", errMissing
	}
	end := 0
	for line := range strings.Lines(rest) {
		if isFence(line) {
			return rest[:end], strings.TrimLeft(rest[end+len(line):], "\n"), nil
		}
		if end += len(line); end > maxHead {
			break
		}
	}
	return "", "", errUnclosed
}

// isFence refuses an indented one, which is part of a field's text.
func isFence(line string) bool { return strings.TrimRightFunc(line, unicode.IsSpace) == "---" }
