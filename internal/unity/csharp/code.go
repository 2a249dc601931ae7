package csharp

import (
	"slices"
	"strings"
)

// Code is a script's tokens with their places and brackets, for what the outline leaves out: the bodies of members.
// It has every branch of an #if, and the code inside interpolated strings.
type Code struct {
	source  string
	tokens  []token
	offsets []int
	parent  []int          // of each token, the bracket that it stands in, or -1. A closing bracket has its partner's
	partner map[int]int    // of each bracket, those around type arguments too
	bodies  map[int]string // the names of the types, by their opening braces
	lines   map[int]int    // of those names
	heading map[int]int    // of each token from a type's keyword on, the brace that ends the heading
}

// NewCode takes a script's text, as Editable gives it.
func NewCode(text string) *Code {
	c := &Code{source: text, partner: map[int]int{}, bodies: map[int]string{}, lines: map[int]int{}, heading: map[int]int{}}
	c.split(text)
	c.pairBrackets()
	c.findTypes()
	return c
}

func (c *Code) split(text string) {
	var spans [][2]int
	l := lexer{src: text, inHole: func(start, end int) { spans = append(spans, [2]int{start, end}) }}
	for t := l.next(); t != ""; t = l.next() {
		spans = append(spans, [2]int{l.pos - len(t), l.pos})
	}
	slices.SortFunc(spans, func(a, b [2]int) int { return a[0] - b[0] })
	line, last := 1, 0
	for i, span := range spans {
		// What stands between two holes must keep their names apart.
		if i > 0 && span[0] > spans[i-1][1] && text[span[0]-1] == '{' {
			c.tokens, c.offsets = append(c.tokens, token{text: "+"}), append(c.offsets, span[0])
		}
		line, last = line+strings.Count(text[last:span[0]], "\n"), span[0]
		c.tokens = append(c.tokens, token{text: text[span[0]:span[1]], line: int32(line)}) //nolint:gosec // no file that is read has so many lines
		c.offsets = append(c.offsets, span[0])
	}
}

func (c *Code) text(i int) string {
	if i < 0 || i >= len(c.tokens) {
		return ""
	}
	return c.tokens[i].text
}

// is reports whether a token is one of those between the spaces of a list.
func (c *Code) is(i int, list string) bool {
	for text := range strings.FieldsSeq(list) {
		if text == c.text(i) {
			return true
		}
	}
	return false
}

func (c *Code) cursorAt(i int) *cursor { return &cursor{tokens: c.tokens, pos: i} }

func (c *Code) pairBrackets() {
	openers := map[string]string{")": "(", "]": "[", "}": "{", ">": "<"}
	c.parent = make([]int, len(c.tokens))
	open := -1
	for i, t := range c.tokens {
		c.parent[i] = open
		switch {
		case c.is(i, "( [ {"), t.text == "<" && isName(c.text(i-1)) && c.isTypeArguments(i):
			open = i
		case open >= 0 && openers[t.text] == c.text(open):
			c.partner[open], c.partner[i] = i, open
			open = c.parent[open]
			c.parent[i] = open
		}
	}
}

// isTypeArguments tells them from the two comparisons of f(a < b, c > 1) or f(a < b, c > d).
func (c *Code) isTypeArguments(i int) bool {
	length := c.cursorAt(i).typeArgumentsLength()
	return length > 0 && !startsNumber(c.text(i+length))
}

func (c *Code) findTypes() {
	for i := range c.tokens {
		isConstraint := c.is(i-1, ": ,")
		if !c.is(i, "class struct interface enum record") || isConstraint || !isName(c.text(i+1)) || c.is(i+1, "class struct") || c.is(i+2, "= in") {
			continue
		}
		brace := i
		for brace < len(c.tokens) && !c.is(brace, "{ ;") {
			brace++
		}
		if c.text(brace) == "{" {
			c.bodies[brace], c.lines[brace] = strings.TrimPrefix(c.text(i+1), "@"), int(c.tokens[i+1].line)
			for at := i; at < brace; at++ {
				c.heading[at] = brace
			}
		}
	}
}

// closer returns the end of what a bracket opens. One that is never closed reaches the end of the file.
func (c *Code) closer(open int) int {
	if end, closed := c.partner[open]; closed {
		return end
	}
	return len(c.tokens)
}

// typeAround returns the innermost type that a token is in, as the Name and Line of its Type. A type's heading is in it.
func (c *Code) typeAround(i int) (name string, line int) {
	at := c.parent[i]
	if brace, inHeading := c.heading[i]; inHeading {
		at = brace
	}
	for at >= 0 && c.bodies[at] == "" {
		at = c.parent[at]
	}
	return c.bodies[at], c.lines[at]
}

// memberStart returns the first token of the member that a token is in, or the token itself outside any type.
func (c *Code) memberStart(i int) int {
	start := i
	for ; c.bodies[c.parent[start]] == ""; start = c.parent[start] {
		if c.parent[start] < 0 {
			return i
		}
	}
	body := c.parent[start]
	for start-1 > body && (c.parent[start-1] != body || !c.is(start-1, "; }")) {
		start--
	}
	return start
}

// endOfItem returns the comma, semicolon or closing bracket that ends the expression which a token is part of.
func (c *Code) endOfItem(i int) int {
	level, end := c.parent[i], c.closer(c.parent[i])
	for i < end && (c.parent[i] != level || !c.is(i, ", ;")) {
		i++
	}
	return i
}
