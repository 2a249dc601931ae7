package csharp

import "strings"

func isModifier(text string) bool {
	switch text {
	case "public", "private", "protected", "internal", "static", "const", "readonly", "volatile", "abstract", "sealed",
		"virtual", "override", "new", "partial", "extern", "unsafe", "async", "ref", "fixed", "required", "global":
		return true
	}
	return false
}

func (c *cursor) heading() (h Heading) {
	for {
		switch {
		case c.peek() == "[":
			h.Attributes = append(h.Attributes, c.group("]").attributes()...)
		case isModifier(c.peek()) && c.ahead(1).text != ":":
			h.Modifiers = append(h.Modifiers, c.next().text)
		default:
			return h
		}
	}
}

// attributes reads the inside of one pair of brackets.
func (c *cursor) attributes() (list []Attribute) {
	target := ""
	if c.ahead(1).text == ":" && c.ahead(2).text != ":" {
		target = c.peek()
		c.pos += 2
	}
	for c.peek() != "" {
		a := Attribute{Target: target, Name: strings.TrimSuffix(c.name().Last(), "Attribute")}
		if c.peek() == "(" {
			a.Args = c.group(")").exprList()
		}
		list = append(list, a)
		c.next()
	}
	return list
}
