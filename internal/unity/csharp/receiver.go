package csharp

import (
	"slices"
	"strings"
)

// receiverType returns the class of the last link of a chain, where the script itself tells it.
func (s *argumentSearch) receiverType(chain string) string {
	link := chain[strings.LastIndexByte(chain, '.')+1:]
	if method, argument, isGeneric := strings.Cut(link, "<"); isGeneric && strings.Contains(method, "Component") {
		class, _, _ := strings.Cut(argument, ">")
		return class
	}
	name, isItem := strings.CutSuffix(link, "[]")
	class, isList := strings.CutSuffix(s.declared(name), "[]")
	if isList && !isItem {
		return class + "[]"
	}
	return class
}

// declared returns the type that the script gives to its variables, fields and properties of a name, with [] for a list.
// It is "" if there are none, or they differ.
func (s *argumentSearch) declared(name string) string {
	if s.declarations == nil {
		s.declarations = map[string]string{}
		for i, t := range s.tokens {
			if !slices.Contains([]string{";", "=", ",", ")", "{", "in"}, s.text(i+1)) || !isName(t.text) {
				continue
			}
			if class, ok := s.typeBefore(i); ok {
				if earlier, repeated := s.declarations[t.text]; repeated && earlier != class {
					class = ""
				}
				s.declarations[t.text] = class
			}
		}
	}
	return s.declarations[name]
}

// beforeExpression are the keywords after which a name is no declaration of a variable.
var beforeExpression = strings.Fields("return new else in is as out ref await throw do case using namespace class struct enum interface goto not")

// typeBefore is false unless the name at i is being declared.
func (s *argumentSearch) typeBefore(i int) (class string, declares bool) {
	at := i - 1
	if s.text(at) == "?" {
		at--
	}
	switch before := s.text(at); {
	case before == "]" && s.text(at-1) == "[":
		return s.text(at-2) + "[]", true
	case before == ">" && s.text(at-2) == "<":
		return s.text(at-1) + "[]", true
	case before == "var":
		return s.initialiserType(i + 2), true
	default:
		return before, isName(before) && !slices.Contains(beforeExpression, before)
	}
}

// initialiserType knows "new T" and an expression that ends in GetComponent<T>().
func (s *argumentSearch) initialiserType(i int) string {
	if s.text(i) == "new" {
		return s.text(i + 1)
	}
	for s.text(i) != ";" && s.text(i) != "" {
		i++
	}
	if s.text(i-3) == ">" && s.text(i-5) == "<" && strings.Contains(s.text(i-6), "Component") && !strings.Contains(s.text(i-6), "Components") {
		return s.text(i - 4)
	}
	return ""
}
