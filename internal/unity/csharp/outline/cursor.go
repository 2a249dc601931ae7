package outline

import (
	"strings"
	"unicode/utf8"
)

// cursor walks over tokens. Past the last one it sees empty text.
type cursor struct {
	tokens []token
	pos    int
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
				return &cursor{tokens: c.tokens[start : c.pos-1]}
			}
		}
	}
	return &cursor{tokens: c.tokens[start:c.pos]}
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
		if c.typeArguments() == 0 {
			c.next()
		}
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

// typeArguments passes <A, B> and returns their number. At anything else, such as a comparison, it stays.
func (c *cursor) typeArguments() int {
	if c.peek() != "<" {
		return 0
	}
	count, depth := 1, 0
	for i := range maxNesting {
		switch text := c.ahead(i).text; text {
		case "<", "(", "[":
			depth++
		case ">", ")", "]":
			if depth--; depth == 0 {
				if text != ">" {
					return 0
				}
				c.pos += i + 1
				return count
			}
		case ",":
			if depth == 1 {
				count++
			}
		case ".", "?", ":", "*":
		default:
			if !isName(text) {
				return 0
			}
		}
	}
	return 0
}

// name reads A.B<C>.D, and leaves out the type arguments and any global::.
func (c *cursor) name() (n typeName) {
	for isName(c.peek()) {
		part := strings.TrimPrefix(c.next().text, "@")
		if c.peek() == ":" && c.ahead(1).text == ":" {
			c.pos += 2
			continue
		}
		n.dotted, n.arity = dotted(n.dotted, part), c.typeArguments()
		if !c.accept(".") {
			break
		}
	}
	return n
}

// typeText reads a type, and returns it as written but for spaces.
func (c *cursor) typeText() string {
	start := c.pos
	if c.peek() == "(" {
		c.skip()
	} else if c.name().dotted == "" {
		return ""
	}
	for c.peek() == "[" || c.peek() == "?" || c.peek() == "*" {
		c.skip()
	}
	var text strings.Builder
	for _, t := range c.tokens[start:c.pos] {
		text.WriteString(t.text)
	}
	return text.String()
}

func isName(text string) bool {
	first, size := utf8.DecodeRuneInString(strings.TrimPrefix(text, "@"))
	return size > 0 && isWordRune(first)
}
