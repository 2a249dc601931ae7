package yaml

import (
	"iter"
	"math"
	"strconv"
	"strings"
	"sync"
)

// Kind is what a node holds.
type Kind uint8

// The kinds of node.
const (
	Absent Kind = iota
	Scalar
	Mapping
	Sequence
)

// node is stored in one flat list, each before its descendants. It holds no pointer,
// so the millions of a large scene cost the garbage collector nothing.
type node struct {
	keyStart, keyEnd uint32
	start, end       uint32
	next             int32 // the first node that is no descendant
	kind             Kind
}

// segment is parsed text as one file has it. A file that is joined from the documents of others has several,
// which share those files' nodes.
type segment struct {
	text     string
	nodes    []node
	children *sync.Map // a large node's index -> []int32

	file  *File
	shift int // from an offset in text to one in the file
}

// Node is a value in a file. The zero Node is absent, and each method of it returns a zero,
// so that lookups chain without checks.
type Node struct {
	in    *segment
	index int32
}

func (n Node) get() node {
	if n.in == nil {
		return node{}
	}
	return n.in.nodes[n.index]
}

func (n Node) slice(start, end uint32) string {
	if n.in == nil {
		return ""
	}
	return n.in.text[start:end]
}

func (n Node) span(start, end uint32) Span {
	if n.in == nil {
		return Span{}
	}
	return Span{int(start) + n.in.shift, int(end) + n.in.shift}
}

// Document returns the document that holds the node.
func (n Node) Document() *Document {
	if n.in == nil {
		return nil
	}
	return n.in.file.DocumentAt(n.KeySpan().Start)
}

// Exists is false for the result of a failed lookup.
func (n Node) Exists() bool { return n.in != nil }

// Kind says what the node holds.
func (n Node) Kind() Kind { return n.get().kind }

// Key is the node's name in its mapping. Unity quotes one that is not ASCII, or has YAML's punctuation.
func (n Node) Key() string {
	key := n.slice(n.get().keyStart, n.get().keyEnd)
	if len(key) > 1 && isQuote(key[0]) && key[len(key)-1] == key[0] {
		return unquote(key)
	}
	return key
}

// hasKey is a quick comparison with Key.
func (s *segment) hasKey(index int32, key string) bool {
	n := &s.nodes[index]
	written := s.text[n.keyStart:n.keyEnd]
	if len(written) > 1 && isQuote(written[0]) {
		return Node{s, index}.Key() == key
	}
	return written == key
}

// KeySpan is where the key is written. It is empty for an item of a sequence.
func (n Node) KeySpan() Span { return n.span(n.get().keyStart, n.get().keyEnd) }

// Raw is the value as written.
func (n Node) Raw() string { return n.slice(n.get().start, n.get().end) }

// Span is where the value is written, without white space around it.
func (n Node) Span() Span { return n.span(n.get().start, n.get().end) }

// EntrySpan is Span together with the key or dash before the value.
func (n Node) EntrySpan() Span { return n.span(n.get().keyStart, n.get().end) }

// Line is where the node's entry starts.
func (n Node) Line() int {
	if n.in == nil {
		return 0
	}
	return n.in.file.Line(n.KeySpan().Start)
}

// IsFlow reports whether a mapping or sequence is written in brackets.
func (n Node) IsFlow() bool {
	return n.Kind() > Scalar && (n.Raw()[0] == '{' || n.Raw()[0] == '[')
}

// Children yields a mapping's values or a sequence's items, in order. A key can occur twice.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i, end := n.index+1, n.get().next; i < end && yield(Node{n.in, i}); {
			i = n.in.nodes[i].next
		}
	}
}

// Descendants yields everything below the node, in the order of the file.
func (n Node) Descendants() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i, end := n.index+1, n.get().next; i < end && yield(Node{n.in, i}); {
			i++
		}
	}
}

// Len counts the children.
func (n Node) Len() int {
	count := 0
	for range n.Children() {
		count++
	}
	return count
}

// Get returns the value of the first of the keys that a mapping has. Unity has renamed many over the years.
func (n Node) Get(keys ...string) Node {
	for _, key := range keys {
		for child := range n.Children() {
			if n.in.hasKey(child.index, key) {
				return child
			}
		}
	}
	return Node{}
}

// An int must hold a fileID, so this doesn't compile for a 32-bit system.
const _ int = math.MaxInt64

// Int returns a scalar's value, or 0 if it is no integer.
func (n Node) Int() int64 {
	value, err := strconv.Atoi(n.Raw()) // quicker than ParseInt
	if err != nil {
		return 0
	}
	return int64(value)
}

// Locate returns the innermost node below n whose entry holds the byte at offset, and its path in Unity's
// notation, such as "m_Materials.Array.data[1]". It doesn't look inside a reference.
func (n Node) Locate(offset int) (found Node, path string) {
	var parts []string
	for n.Kind() != Scalar && !n.IsRef() {
		inner, position := n.ChildAt(offset)
		if !inner.Exists() {
			break
		}
		if n.Kind() == Sequence {
			parts = append(parts, ItemPath(position))
		} else {
			parts = append(parts, inner.Key())
		}
		n = inner
	}
	return n, strings.Join(parts, ".")
}

// ItemPath is the part of a property path that names an item of an array.
func ItemPath(position int) string { return "Array.data[" + strconv.Itoa(position) + "]" }
