package yaml

import "slices"

// fewChildren are walked one by one. More are listed once, or a lookup for each item of an array would be quadratic.
const fewChildren = 64

// At returns the child at a position.
func (n Node) At(position int) Node {
	if position >= fewChildren && n.Exists() {
		if children := n.listed(); position < len(children) {
			return Node{n.in, children[position]}
		}
		return Node{}
	}
	for child := range n.Children() {
		if position--; position < 0 {
			return child
		}
	}
	return Node{}
}

// ChildAt returns the child whose entry holds the byte at offset, and its position.
func (n Node) ChildAt(offset int) (child Node, position int) {
	for child = range n.Children() {
		if offset < child.EntrySpan().End {
			break
		}
		if position++; position == fewChildren {
			position, _ = slices.BinarySearchFunc(n.listed(), offset+1, func(i int32, end int) int { return Node{n.in, i}.Span().End - end })
			child = n.At(position)
			break
		}
	}
	if span := child.EntrySpan(); offset < span.Start || offset >= span.End {
		return Node{}, 0
	}
	return child, position
}

func (n Node) listed() []int32 {
	if children, ok := n.in.children.Load(n.index); ok {
		return children.([]int32)
	}
	var children []int32
	for child := range n.Children() {
		children = append(children, child.index)
	}
	n.in.children.Store(n.index, children)
	return children
}
