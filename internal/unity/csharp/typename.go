package csharp

import (
	"strings"
	"unicode/utf8"
)

// typeArgumentsLength counts the tokens of <A, B>. It is 0 at anything else, such as a comparison.
func (c *cursor) typeArgumentsLength() int {
	if c.peek() != "<" {
		return 0
	}
	depth := 0
	for i := range maxNesting {
		switch text := c.ahead(i).text; text {
		case "<", "(", "[":
			depth++
		case ">", ")", "]":
			if depth--; depth == 0 && text == ">" {
				return i + 1
			} else if depth == 0 {
				return 0
			}
		case ",", ".", "?", ":", "*":
		default:
			if !isName(text) {
				return 0
			}
		}
	}
	return 0
}

// typeArguments reads <A, B>, or a declaration's <in T>, if it is there.
func (c *cursor) typeArguments() (args []TypeName) {
	length := c.typeArgumentsLength()
	if length == 0 {
		return nil
	}
	inner := cursor{tokens: c.tokens[c.pos+1 : c.pos+length-1]}
	c.pos += length
	for more := true; more; more = inner.accept(",") {
		inner.heading()
		_ = inner.accept("in") || inner.accept("out")
		args = append(args, inner.typeName())
		inner.skipUntil(",")
	}
	return args
}

// name reads A.B<C>.D.
func (c *cursor) name() (n TypeName) {
	for isName(c.peek()) {
		part := strings.TrimPrefix(c.next().text, "@")
		if c.peek() == ":" && c.ahead(1).text == ":" {
			c.pos += 2
			if n.Global = part == "global"; !n.Global {
				n.Parts = append(n.Parts, NamePart{Name: part})
			}
			continue
		}
		n.Parts = append(n.Parts, NamePart{part, c.typeArguments()})
		if !c.accept(".") {
			break
		}
	}
	return n
}

// typeName reads a type. It stops at the brackets of new T[3].
func (c *cursor) typeName() (n TypeName) {
	if c.peek() == "(" {
		c.skip()
	} else if n = c.name(); len(n.Parts) == 0 {
		return n
	}
	for {
		switch after := c.ahead(1).text; {
		case c.peek() == "?" || c.peek() == "*":
			n.Suffixes = append(n.Suffixes, c.next().text)
		case c.peek() == "[" && (after == "]" || after == ","):
			n.Suffixes = append(n.Suffixes, "["+strings.Repeat(",", len(c.group("]").tokens))+"]")
		default:
			return n
		}
	}
}

// typeParams returns the names in the angle brackets of what is being declared.
func (n TypeName) typeParams() (names []string) {
	for _, param := range n.Parts[len(n.Parts)-1].Args {
		names = append(names, param.Last())
	}
	return names
}

func isName(text string) bool {
	first, size := utf8.DecodeRuneInString(strings.TrimPrefix(text, "@"))
	return size > 0 && isWordRune(first) && !isDigit(text[0])
}
