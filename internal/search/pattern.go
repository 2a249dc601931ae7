package search

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxLiterals is where one pass for each literal stops being quicker than the regular expression.
const maxLiterals = 32

// Pattern is a regular expression for single lines. Go's engine is slow, so it is run only on
// lines that hold the shape and one of the literals without which there can be no match.
type Pattern struct {
	re       *regexp.Regexp
	shape    *shape
	literals [][]byte // may be none
	folded   bool     // the literals are in lower case, and the text must be too
	// namesEscape says that it looks for \u8BBE as Unity saves it, and not for the character.
	namesEscape bool
}

// Compile takes RE2 syntax.
func Compile(expr string, ignoreCase bool) (*Pattern, error) {
	tree, err := syntax.Parse(expr, syntax.Perl)
	if err == nil && ignoreCase {
		expr = "(?i)" + expr
		tree, err = syntax.Parse(expr, syntax.Perl)
	}
	p := &Pattern{namesEscape: regexp.MustCompile(`\\\\[uUx]|u[0-9A-F]{4}`).MatchString(expr)}
	if err == nil {
		p.re, err = regexp.Compile(expr)
	}
	if err != nil {
		return nil, fmt.Errorf(`%w; use RE2 syntax (no lookaround), and put \ before a literal ( [ { . * + ?`, err)
	}
	literals := requiredLiterals(tree)
	if slices.ContainsFunc(literals, func(l literal) bool { return strings.Contains(l.text, "\n") }) {
		return nil, fmt.Errorf("%#q spans lines, but each line is matched by itself; search for one, with context", expr)
	}
	p.shape = requiredShape(tree)
	p.folded = slices.ContainsFunc(literals, func(l literal) bool { return l.folded })
	for _, l := range literals {
		text := []byte(l.text)
		if p.folded {
			text = setCaseBits(nil, text)
		}
		p.literals = append(p.literals, text)
	}
	return p, nil
}

func (p *Pattern) matches(line []byte) bool {
	return (p.shape == nil || p.shape.index(line) < len(line)) && p.re.Match(line)
}

type literal struct {
	text   string
	folded bool
}

// requiredLiterals returns strings of which every match holds at least one, or none if it can't tell.
func requiredLiterals(re *syntax.Regexp) []literal {
	var found []literal
	switch re.Op {
	case syntax.OpLiteral:
		return searchablePart(re)
	case syntax.OpCapture, syntax.OpPlus:
		return requiredLiterals(re.Sub[0])
	case syntax.OpRepeat:
		if re.Min > 0 {
			return requiredLiterals(re.Sub[0])
		}
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			if other := requiredLiterals(sub); shortest(other) > shortest(found) {
				found = other
			}
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			branch := requiredLiterals(sub)
			if found = append(found, branch...); branch == nil || len(found) > maxLiterals {
				return nil
			}
		}
	}
	return found
}

// searchablePart returns the longest run of a literal that a search for bytes can find.
// That misses only the Kelvin sign and the long s, which Unicode folds to k and s.
func searchablePart(re *syntax.Regexp) []literal {
	folded := re.Flags&syntax.FoldCase != 0
	parts := strings.FieldsFunc(string(re.Rune), func(r rune) bool {
		return r == utf8.RuneError || folded && r > unicode.MaxASCII && unicode.SimpleFold(r) != r
	})
	if len(parts) == 0 {
		return nil
	}
	return []literal{{slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) }), folded}}
}

func shortest(literals []literal) int {
	if len(literals) == 0 {
		return 0
	}
	return len(slices.MinFunc(literals, func(a, b literal) int { return len(a.text) - len(b.text) }).text)
}

// prefilter finds the places in a block of text that are worth matching.
type prefilter struct {
	shape    *shape
	literals [][]byte
	text     []byte
	lowered  []byte // a buffer that is kept from block to block
	next     []int  // where each literal occurs next, so that none is searched for twice
}

func (f *prefilter) reset(p *Pattern, text []byte) {
	if p.folded {
		f.lowered = setCaseBits(f.lowered, text)
		text = f.lowered
	}
	f.shape, f.literals, f.text, f.next = p.shape, p.literals, text, f.next[:0]
	for range p.literals {
		f.next = append(f.next, -1)
	}
}

// candidate returns the first such place at or after from, or the length of the text.
func (f *prefilter) candidate(from int) int {
	if len(f.literals) == 0 {
		return from + f.shape.index(f.text[from:])
	}
	for i, l := range f.literals {
		if f.next[i] >= from {
			continue
		}
		f.next[i] = len(f.text)
		if at := bytes.Index(f.text[from:], l); at >= 0 {
			f.next[i] = from + at
		}
	}
	return slices.Min(f.next)
}

// setCaseBits lowers ASCII letters, eight bytes at a time. That also merges some punctuation,
// which does no harm: it is done to both sides, and the regular expression has the last word.
func setCaseBits(buffer, text []byte) []byte {
	buffer = slices.Grow(buffer[:0], len(text))[:len(text)]
	i := 0
	for ; i+8 <= len(text); i += 8 {
		binary.LittleEndian.PutUint64(buffer[i:i+8], binary.LittleEndian.Uint64(text[i:i+8])|0x2020202020202020)
	}
	for ; i < len(text); i++ {
		buffer[i] = text[i] | 0x20
	}
	return buffer
}
