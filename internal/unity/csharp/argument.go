package csharp

import (
	"slices"
	"strconv"
	"strings"
)

// StringArgument is a text that the code passes to a method, or compares with or assigns to a property.
type StringArgument struct {
	Receiver     string     // as written before the member, with () for any arguments: transform.parent, GetComponent<Animator>()
	ReceiverType string     // its class, if the script itself declares that
	Shadowed     bool       // the script declares a variable, field or property that is named like the member
	Member       string     // the method or property
	TypeArgs     []TypeName // the method's
	Position     int        // among the method's arguments, from 0
	Property     bool
	Text         string
	Prefix       bool   // the running program appends more
	Optional     bool   // the code takes the result, and next asks whether there is one
	Class        string // the outermost one around the code
	Line         int    // where the text is spelt, which for a constant is its declaration
}

// StringArguments finds what a script gives to the wanted members as a literal, as nameof, or as a constant of its own.
func StringArguments(src []byte, wanted func(member string) bool) []StringArgument {
	tokens := tokenBuffers.Get().(*[]token)
	defer tokenBuffers.Put(tokens)
	*tokens = appendTokens((*tokens)[:0], decode(src), nil)
	s := argumentSearch{tokens: *tokens}
	depth, classDepth := 0, -1 // of braces; that at which the class was declared
	for i, t := range s.tokens {
		switch {
		case t.text == "{":
			depth++
		case t.text == "}":
			if depth--; depth <= classDepth {
				classDepth = -1
			}
		case (t.text == "class" || t.text == "struct") && classDepth < 0:
			s.class, classDepth = s.text(i+1), depth
		case wanted(t.text):
			s.atMember(i)
		}
	}
	return s.found
}

type argumentSearch struct {
	tokens       []token
	class        string
	constants    map[string]int    // the index of each one's value, or -1 if several have the name; nil until needed
	declarations map[string]string // nil until needed
	found        []StringArgument
}

func (s *argumentSearch) text(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].text
}

func (s *argumentSearch) atMember(i int) {
	receiver, start := s.receiver(i)
	c := cursor{tokens: s.tokens, pos: i + 1}
	use := StringArgument{Receiver: receiver, Member: s.text(i), TypeArgs: c.typeArguments(), Class: s.class}
	if c.peek() == "(" {
		use.Optional = s.text(start-1) == "=" && s.asksNextFor(i, s.text(start-2))
		for args := c.group(")"); args.peek() != ""; use.Position++ {
			s.add(use, args.until(",").tokens)
			args.next()
		}
		return
	}
	use.Property = true
	isComparison := func(at int) bool { return (s.text(at) == "=" || s.text(at) == "!") && s.text(at+1) == "=" }
	switch before := s.text(start - 1); {
	case isComparison(i + 1):
		s.add(use, s.operand(i+3))
	case s.text(i+1) == "=" && (receiver != "" || !isName(before) && before != "{" && before != ","): // not a declaration, nor an initialiser's member
		s.add(use, s.operand(i+2))
	case s.text(i+1) == "." && s.text(i+2) == "Equals":
		s.add(use, s.operand(i+4))
	case start >= 3 && isComparison(start-2) && s.text(start-4) != "+" && s.text(start-4) != ".":
		s.add(use, s.tokens[start-3:start-2])
	}
}

// asksNextFor reports whether the statement after that of token i is if (variable) or if (variable != null).
func (s *argumentSearch) asksNextFor(i int, variable string) bool {
	for s.text(i) != ";" && s.text(i) != "" {
		i++
	}
	return s.text(i+1) == "if" && s.text(i+3) == variable && (s.text(i+4) == ")" || s.text(i+4) == "!")
}

// operand returns the token at i, unless the expression goes on.
func (s *argumentSearch) operand(i int) []token {
	if !slices.Contains([]string{")", ";", "&", "|", "?", ",", "}"}, s.text(i+1)) {
		return nil
	}
	return s.tokens[i : i+1]
}

// receiver returns the chain of names and calls before the member at i, and the index at which that starts.
func (s *argumentSearch) receiver(i int) (chain string, start int) {
	var links []string
	for start = i; s.text(start-1) == "."; {
		at := start - 2
		if s.text(at) == "?" || s.text(at) == "!" {
			at--
		}
		suffix := ""
		for _, pair := range []string{"[]", "()", "<>"} {
			if s.text(at) != pair[1:] {
				continue
			}
			end := at
			if at = s.opener(end, pair) - 1; pair == "<>" {
				pair = "<" + s.text(end-1) + ">"
			}
			suffix = pair + suffix
		}
		if !isName(s.text(at)) { // such as a cast in parentheses
			links = append(links, "()")
			break
		}
		links, start = append(links, s.text(at)+suffix), at
	}
	slices.Reverse(links)
	return strings.Join(links, "."), start
}

// opener returns the index of the partner of the closing bracket at i.
func (s *argumentSearch) opener(i int, pair string) int {
	for depth := 0; i >= 0 && s.text(i) != ";"; i-- {
		switch s.text(i) {
		case pair[1:]:
			depth++
		case pair[:1]:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// add notes an argument if its text, or the start of that, is known.
func (s *argumentSearch) add(use StringArgument, value []token) {
	if len(value) > 2 && value[1].text == ":" { // a named argument
		value = value[2:]
	}
	if len(value) == 0 {
		return
	}
	first, rest := value[0], value[1:]
	if first.text == "nameof" {
		c := cursor{tokens: rest}
		name := c.group(")").tokens
		if len(name) == 0 {
			return
		}
		first, rest = token{text: strconv.Quote(name[len(name)-1].text), line: first.line}, rest[c.pos:]
	} else if at := s.constant(first.text); at > 0 {
		first = s.tokens[at]
	}
	text, whole, ok := StringValue(first.text)
	if ok && (len(rest) == 0 || rest[0].text == "+") {
		use.Text, use.Prefix, use.Line = strings.Clone(text), !whole || len(rest) > 0, int(first.line)
		use.Member, use.Class = strings.Clone(use.Member), strings.Clone(use.Class) // so that the script's text can be freed
		use.ReceiverType, use.Shadowed = strings.Clone(s.receiverType(use.Receiver)), s.declared(use.Member) != ""
		s.found = append(s.found, use)
	}
}

// constant returns the index of the value of a const or readonly string, or a number below 1.
func (s *argumentSearch) constant(name string) int {
	if s.constants == nil {
		s.constants = map[string]int{}
		for i, t := range s.tokens {
			if t.text != "string" || !isName(s.text(i+1)) {
				continue
			}
			_, repeated := s.constants[s.text(i+1)]
			isFixed := s.text(i-1) == "const" || s.text(i-1) == "readonly" || s.text(i-2) == "readonly"
			if s.constants[s.text(i+1)] = -1; isFixed && !repeated && s.text(i+2) == "=" && s.text(i+4) == ";" {
				s.constants[s.text(i+1)] = i + 3
			}
		}
	}
	return s.constants[name]
}
