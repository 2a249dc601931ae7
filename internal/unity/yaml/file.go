// Package yaml reads the dialect of YAML in which Unity writes text assets and .meta files.
//
// A general YAML library rejects half of real assets, and turns GUIDs and packed arrays into numbers.
// Here every scalar stays text, and every node knows its bytes, so that an edit can be a splice.
package yaml

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// The limits are far above real files: the deepest known nests about 20 levels.
const (
	MaxSize  = 1 << 30
	MaxDepth = 200
)

// File is a parsed file. It never changes, so it is safe for concurrent use.
type File struct {
	Name string
	Text string
	Docs []Document // a .meta file has one, with no class or ID

	lineStarts func() []int
}

// Document is one serialized object.
type Document struct {
	Class    int
	ID       int64
	Stripped bool // it only stands for an object inside a prefab instance
	index    int32
	Span     Span // from the "---" to the next
	Body     Node // the object's fields; its Key is the class's name
}

// Type is the name of the document's class, such as MonoBehaviour.
func (d *Document) Type() string { return d.Body.Key() }

// Index is the document's place among its file's.
func (d *Document) Index() int { return int(d.index) }

// Text is the document as written.
func (d *Document) Text() string {
	in := d.Body.in
	return in.text[d.Span.Start-in.shift : d.Span.End-in.shift]
}

// Span is a range of bytes in a file's text.
type Span struct{ Start, End int }

// Line returns the number of the line that holds the byte at offset.
func (f *File) Line(offset int) int {
	line, _ := slices.BinarySearch(f.lineStarts(), offset+1)
	return line
}

// DocumentAt returns the document that holds the byte at offset, or nil in the file's header.
func (f *File) DocumentAt(offset int) *Document {
	i, _ := slices.BinarySearchFunc(f.Docs, offset+1, func(d Document, end int) int { return d.Span.End - end })
	if i == len(f.Docs) || offset < f.Docs[i].Span.Start {
		return nil
	}
	return &f.Docs[i]
}

func newFile(name, text string) *File {
	return &File{Name: name, Text: text, lineStarts: sync.OnceValue(func() []int {
		starts, offset := make([]int, 0, strings.Count(text, "\n")+1), 0
		for line := range strings.Lines(text) {
			starts = append(starts, offset)
			offset += len(line)
		}
		return starts
	})}
}

// Error says why a file can't be read.
type Error struct {
	File    string
	Line    int // 0 where the cause is the whole file
	Problem Problem
	Cause   string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.File, e.Cause)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause)
}

// Problem is a kind of Error.
type Problem int

// The kinds of Error.
const (
	Damaged    Problem = iota
	Conflicted         // it holds an unresolved merge
	NotText            // binary, JSON, an LFS pointer or empty: see Sniff
	TooLarge
)
