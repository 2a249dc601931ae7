package csharp

// cursor walks over tokens. Past the last one it sees empty text.
type cursor struct {
	tokens []token
	pos    int
	depth  int // of the expression being read
}

func (c *cursor) ahead(n int) token {
	if c.pos+n >= len(c.tokens) {
		return token{}
	}
	return c.tokens[c.pos+n]
}

func (c *cursor) peek() string { return c.ahead(0).text }

func (c *cursor) next() token {
	t := c.ahead(0)
	c.pos = min(c.pos+1, len(c.tokens))
	return t
}

func (c *cursor) accept(text string) bool {
	if c.peek() != text {
		return false
	}
	c.pos++
	return true
}

// atBlockEnd reports whether the enclosing braces, or the file, end here.
func (c *cursor) atBlockEnd() bool { return c.peek() == "}" || c.peek() == "" }

// group passes from an opening bracket to its partner, and returns a cursor over
// what is between them. Only brackets of that kind count, and only a brace may hold a semicolon.
func (c *cursor) group(closer string) *cursor {
	opener := c.next().text
	start := c.pos
	for depth := 1; c.peek() != "" && (c.peek() != ";" || opener == "{"); {
		if c.peek() == "{" && opener != "{" { // a lambda's body
			c.group("}")
			continue
		}
		switch c.next().text {
		case opener:
			depth++
		case closer:
			if depth--; depth == 0 {
				return &cursor{tokens: c.tokens[start : c.pos-1], depth: c.depth}
			}
		}
	}
	return &cursor{tokens: c.tokens[start:c.pos], depth: c.depth}
}

// skip passes a token, or all that it opens.
func (c *cursor) skip() {
	switch c.peek() {
	case "{":
		c.group("}")
	case "(":
		c.group(")")
	case "[":
		c.group("]")
	case "<":
		c.pos += max(1, c.typeArgumentsLength())
	default:
		c.next()
	}
}

// skipUntil stops at stop, at a semicolon, or at the end of the block.
func (c *cursor) skipUntil(stop string) {
	for !c.atBlockEnd() && c.peek() != stop && c.peek() != ";" {
		c.skip()
	}
}

// skipMember passes the rest of a declaration, with its body.
func (c *cursor) skipMember() {
	c.skipUntil("{")
	if !c.atBlockEnd() {
		c.skip()
	}
}

// until passes what skipUntil does, and returns a cursor over it.
func (c *cursor) until(stop string) *cursor {
	start := c.pos
	c.skipUntil(stop)
	return &cursor{tokens: c.tokens[start:c.pos], depth: c.depth}
}

// skipBody passes a block, or an expression and its semicolon.
func (c *cursor) skipBody() {
	if c.peek() == "=>" || c.peek() == "=" {
		c.skipUntil(";")
	}
	c.skipMember()
}
