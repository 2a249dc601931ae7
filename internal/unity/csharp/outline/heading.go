package outline

import (
	"slices"
	"strings"
)

var modifiers = strings.Fields(`public private protected internal static const readonly volatile
	abstract sealed virtual override new partial extern unsafe async ref fixed required global`)

// heading is what stands before a declaration.
type heading struct {
	attributes []attribute
	modifiers  []string
}

type attribute struct {
	target    string // such as field, or empty
	name      string // without its namespace and the suffix Attribute
	arguments []token
}

func (c *cursor) heading() (h heading) {
	for {
		switch {
		case c.peek() == "[":
			h.attributes = append(h.attributes, c.group("]").attributes()...)
		case slices.Contains(modifiers, c.peek()) && c.ahead(1).text != ":":
			h.modifiers = append(h.modifiers, c.next().text)
		default:
			return h
		}
	}
}

// attributes reads the inside of one pair of brackets.
func (c *cursor) attributes() (list []attribute) {
	target := ""
	if c.ahead(1).text == ":" && c.ahead(2).text != ":" {
		target = c.peek()
		c.pos += 2
	}
	for c.peek() != "" {
		a := attribute{target: target, name: strings.TrimSuffix(c.name().simple(), "Attribute")}
		if c.peek() == "(" {
			a.arguments = c.group(")").tokens
		}
		list = append(list, a)
		c.next()
	}
	return list
}

func (h heading) is(modifier string) bool { return slices.Contains(h.modifiers, modifier) }

func (h heading) has(name string) bool {
	return slices.ContainsFunc(h.attributes, func(a attribute) bool { return a.name == name })
}

func (h heading) hasFieldTarget() bool {
	return slices.ContainsFunc(h.attributes, func(a attribute) bool { return a.target == "field" })
}

func (h heading) asksToSerialize() bool {
	return h.has("SerializeField") || h.has("SerializeReference")
}

func (h heading) barsSerializing() bool {
	return h.is("static") || h.is("const") || h.is("readonly") || h.has("NonSerialized")
}

// argumentsOf returns a cursor over the arguments of every attribute of that name.
func (h heading) argumentsOf(name string) *cursor {
	var c cursor
	for _, a := range h.attributes {
		if a.name == name {
			c.tokens = append(c.tokens, a.arguments...)
		}
	}
	return &c
}

func (h heading) requiredComponents() (names []string) {
	for c := h.argumentsOf("RequireComponent"); c.peek() != ""; {
		if c.next().text == "typeof" && c.accept("(") {
			names = appendNew(names, c.name().simple())
		}
	}
	return names
}

func (h heading) formerNames() (names []string) {
	for c := h.argumentsOf("FormerlySerializedAs"); c.peek() != ""; {
		if text := c.next().text; strings.HasSuffix(text, `"`) {
			names = append(names, strings.Trim(text, `@"`))
		} else if text == "nameof" && c.accept("(") {
			names = append(names, c.name().simple())
		}
	}
	return names
}
