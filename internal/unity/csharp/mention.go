package csharp

import (
	"slices"
	"strings"
	"unicode"
)

// Role is what the syntax around a name tells of it.
type Role uint8

// The roles.
const (
	Unclear      Role = iota
	Alone             // a member of a class around it, or a type
	Qualified         // a member of its Receiver, or a type in it
	AsType            // a type, which its Receiver may qualify
	DeclaredName      // of a member
	DeclaredType      // the name of the innermost type around it
	Quoted            // a whole string
)

// Mention is a place where a script has a word, other than as a variable, a parameter, a label or a namespace.
type Mention struct {
	Role         Role
	Offset, Line int
	TypeName     string // of the innermost type around it; empty outside any
	TypeLine     int    // of that name
	Receiver     Operand
	TypeArgs     []TypeName
	IsValue      bool   // what follows shows that it is no type
	IsAttribute  bool   // it is the name of one, which may leave out the word Attribute
	ArgumentOf   string // the method or attribute in whose parentheses it stands

	index int
}

// Mentions returns those of a word, in the order of the text.
func (c *Code) Mentions(word string) (mentions []Mention) {
	for i, t := range c.tokens {
		if !strings.Contains(t.text, word) {
			continue
		}
		m := Mention{Offset: c.offsets[i] + strings.Index(t.text, word), Line: int(t.line), index: i}
		if text, whole, _ := StringValue(t.text); whole && (text == word || text == "<"+word+">k__BackingField") {
			m.Role = Quoted
		} else if strings.TrimPrefix(t.text, "@") != word || !c.classify(&m, word) {
			continue
		}
		m.TypeName, m.TypeLine = c.typeAround(i)
		m.TypeArgs = c.cursorAt(i + 1).typeArguments()
		m.IsAttribute = m.Role != Quoted && c.namesAttribute(i)
		if c.text(c.parent[i]) == "(" {
			m.ArgumentOf = c.text(c.parent[i] - 1)
		}
		mentions = append(mentions, m)
	}
	return mentions
}

// classify is false for a name that is no mention.
func (c *Code) classify(m *Mention, word string) bool {
	i, open := m.index, c.parent[m.index]
	isAssigned := c.text(i+1) == "=" && c.text(i+2) != "="
	m.IsValue = c.is(i+1, "( = ; [ + - * / !")
	switch brace, inHeading := c.heading[i]; {
	case c.namesNamespace(i), c.is(i-1, "goto"):
		return false
	case inHeading && c.bodies[brace] == word && c.is(i-1, "class struct interface enum record"), c.isConstructor(i):
		m.Role = DeclaredType
	case c.text(c.typeStart(i-1)-1) == "delegate" && c.isDeclarator(i):
		m.Role = AsType
	case !inHeading && c.bodies[open] != "" && c.declaresMember(i):
		m.Role = DeclaredName
	case c.text(i+1) == ":" && c.text(open) != "{" && c.is(i-1, "( , ["): // a named argument
		return false
	case c.text(i+1) == ":" && c.is(i-1, "{ ,") && !inHeading: // in a pattern
	case c.is(i-1, "{ ,") && c.text(open) == "{" && isAssigned && !c.isStatement(i):
		m.Role, m.Receiver = Qualified, c.created(open-1)
		return c.text(open-1) != "new"
	case c.text(i-1) == "." && c.text(i-2) != ".":
		m.Role, m.Receiver = Qualified, c.operand(i-2, 0)
		if c.isType(i) {
			m.Role = AsType
		}
	case c.isType(i) && !c.declaresLocal(i):
		m.Role = AsType
	default:
		declaration, sure := c.local(word, i)
		isOfAttribute := isAssigned && c.is(i-1, "( ,") && c.text(c.parent[max(open, 0)]) == "["
		if declaration < 0 && !isOfAttribute {
			m.Role = Alone
		}
		return declaration < 0 || !sure
	}
	return true
}

// isConstructor is true of a finalizer's name too.
func (c *Code) isConstructor(i int) bool {
	return c.bodies[c.parent[i]] == c.text(i) && c.text(i+1) == "(" && (c.is(i-1, "{ } ; ] ~") || isModifier(c.text(i-1)) && c.text(i-1) != "new")
}

func (c *Code) namesAttribute(i int) bool {
	open := c.parent[i]
	return c.text(open) == "[" && (open == 0 || c.is(open-1, "{ } ; ( , ]")) && c.is(c.typeStart(i)-1, "[ , :") && c.is(i+1, "( , ]")
}

// namesNamespace is true in the name of one that is declared or imported.
func (c *Code) namesNamespace(i int) bool {
	start, end := c.typeStart(i), i+1
	for c.text(end) == "." {
		end += 2
	}
	return c.text(start-1) == "namespace" || c.text(start-1) == "using" && c.is(end, "; =")
}

// isType reports whether only a type, or what qualifies one, can stand where a name does.
func (c *Code) isType(i int) bool {
	start, after := c.typeStart(i), i+1
	for c.text(after) == "<" || c.text(after) == "." && isName(c.text(after+1)) { // the rest of a dotted name
		if c.text(after) == "." {
			after += 2
		} else {
			after = c.closer(after) + 1
		}
	}
	_, inHeading := c.heading[i]
	return inHeading || c.is(start-1, "new as") || c.text(start-1)+c.text(start-2) == "(typeof" || c.text(c.parent[i]) == "<" ||
		c.text(after) == "[" && c.is(after+1, "] ,") ||
		isName(c.text(after)) && !c.is(after, "is as in when and or switch with select where orderby by on equals group into ascending descending let join from")
}

// reservedWords can't be names without an @.
const reservedWords = "abstract as base bool break byte case catch char checked class const continue decimal default delegate do double else enum event " +
	"explicit extern false finally fixed float for foreach goto if implicit in int interface internal is lock long namespace new null object operator " +
	"out override params private protected public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw " +
	"true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while"

// IsIdentifier reports whether a declaration may have a name as it stands.
func IsIdentifier(name string) bool {
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc)) {
			return false
		}
	}
	return name != "" && !slices.Contains(strings.Fields(reservedWords), name)
}

// Namespaces returns where the name of each namespace that the script declares starts and ends.
func (c *Code) Namespaces() (names [][2]int) {
	for i := range c.tokens {
		if name := c.cursorAt(i + 1); c.text(i) == "namespace" && len(name.name().Parts) > 0 {
			names = append(names, [2]int{c.offsets[i+1], c.offsets[name.pos-1] + len(c.text(name.pos-1))})
		}
	}
	return names
}

// AfterUsings returns the end of the line of the last using directive that is in no namespace and under no #if, or 0.
func (c *Code) AfterUsings() (offset int) {
	for i := range c.tokens {
		if c.text(i) != "using" || c.parent[i] >= 0 || c.endOfItem(i) == len(c.tokens) {
			continue
		}
		end := c.offsets[c.endOfItem(i)]
		if before := c.source[:end]; strings.Count(before, "#if") == strings.Count(before, "#endif") {
			rest, _, _ := strings.Cut(c.source[end:], "\n")
			offset = end + len(rest)
		}
	}
	return offset
}

// Names returns each name in the code, sorted.
func (c *Code) Names() (names []string) {
	for _, t := range c.tokens {
		if isName(t.text) {
			names = append(names, t.text)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
