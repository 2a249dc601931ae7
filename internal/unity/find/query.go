package find

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// The limits are far above what a person or a model writes.
const (
	MaxQueryBytes = 4000
	maxClauses    = 256
)

// word is one term as it was typed, such as mass>10.
type word struct {
	key, op, value string
	quoted         bool // the value is text, even if it reads null
}

func (w word) String() string {
	if w.quoted {
		return w.key + w.op + quote(w.value)
	}
	return w.key + w.op + w.value
}

func quote(value string) string {
	if strings.Contains(value, `"`) {
		return "'" + value + "'"
	}
	return `"` + value + `"`
}

// literal is a word that must hold, or must not.
type literal struct {
	word
	negated bool
}

// alternatives is a query multiplied out: all the literals of any one list must hold.
type alternatives [][]literal

var errTooManyClauses = fmt.Errorf("the query multiplies out to more than the limit of %d alternatives; use fewer of or", maxClauses)

func (a alternatives) and(b alternatives) (both alternatives, err error) {
	if len(a)*len(b) > maxClauses {
		return nil, errTooManyClauses
	}
	for _, left := range a {
		for _, right := range b {
			both = append(both, slices.Concat(left, right))
		}
	}
	return both, nil
}

func (a alternatives) not() (opposite alternatives, err error) {
	opposite = alternatives{nil}
	for _, all := range a {
		var some alternatives
		for _, l := range all {
			some = append(some, []literal{{l.word, !l.negated}})
		}
		if opposite, err = opposite.and(some); err != nil {
			return nil, err
		}
	}
	return opposite, nil
}

// parser reads a query from left to right. Or binds more tightly than standing together does.
type parser struct{ rest string }

func parse(query string) (alternatives, error) {
	if len(query) > MaxQueryBytes {
		return nil, fmt.Errorf("the query is longer than the limit of %d bytes", MaxQueryBytes)
	}
	p := &parser{strings.TrimPrefix(query, "\uFEFF")}
	all, err := p.terms()
	if err == nil && p.rest != "" {
		err = errors.New("the query has a ) too many")
	}
	return all, err
}

// terms reads up to the end, or to a closing parenthesis.
func (p *parser) terms() (all alternatives, err error) {
	for p.skipSpace(); p.rest != "" && p.rest[0] != ')'; p.skipSpace() {
		next, err := p.joined(all)
		if err == nil && all != nil {
			next, err = all.and(next)
		}
		if err != nil {
			return nil, err
		}
		all = next
		p.keyword("and")
	}
	if all == nil {
		return nil, errors.New("a term is missing; write for instance " + example)
	}
	return all, nil
}

const example = "t:Rigidbody mass>10"

// joined reads one term, or several with or between them.
func (p *parser) joined(before alternatives) (alternatives, error) {
	some, err := p.term()
	for err == nil && p.keyword("or") {
		var other alternatives
		if other, err = p.term(); err != nil {
			break
		}
		// Whoever writes t:A x=1 or t:B x=2 hardly means t:A (x=1 or t:B) x=2.
		if before.namesType() && other.namesType() && !some.namesType() {
			return nil, errors.New("or joins only the two terms beside it; use parentheses, as in (t:Light range>5) or (t:Camera depth>0)")
		}
		if some = append(some, other...); len(some) > maxClauses {
			err = errTooManyClauses
		}
	}
	return some, err
}

func (a alternatives) namesType() bool {
	return slices.ContainsFunc(slices.Concat(a...), func(l literal) bool { return !l.negated && strings.EqualFold(l.key, "t") })
}

func (p *parser) term() (alternatives, error) {
	switch {
	case p.skip("-"), p.skip("!"), p.keyword("not"):
		inner, err := p.term()
		if err != nil {
			return nil, err
		}
		return inner.not()
	case p.skip("("):
		inner, err := p.terms()
		if err == nil && !p.skip(")") {
			err = errors.New("the query lacks a )")
		}
		return inner, err
	}
	l, err := p.literal()
	return alternatives{{l}}, err
}

// keyAndOperator allows spaces around the operator, since PowerShell may pass -is:active as two words.
var keyAndOperator = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^("[^"]+"|(?:<\w+>k__BackingField|[^\s:：=!<>()"])+)\s*(!=|<=|>=|==|[:：=<>])\s*`)
})

func (p *parser) literal() (l literal, err error) {
	parts := keyAndOperator().FindStringSubmatch(p.rest)
	if parts == nil {
		return l, errNoTerm(p.plainValue())
	}
	p.rest, l.key, l.op = p.rest[len(parts[0]):], strings.Trim(parts[1], `"`), parts[2]
	switch l.op {
	case "!=", "==":
		l.op, l.negated = "=", l.op == "!="
	case "：":
		l.op = ":"
	}
	for open, closing := range map[string]string{`"`: `"`, "'": "'", "“": "”"} {
		if p.skip(open) {
			if l.value, p.rest, l.quoted = strings.Cut(p.rest, closing); !l.quoted {
				return l, fmt.Errorf("the value of %s lacks its closing %s", l.key, closing)
			}
			return l, nil
		}
	}
	spaced := strings.TrimRightFunc(parts[0], unicode.IsSpace) != parts[0]
	if spaced && keyAndOperator().MatchString(p.rest) || p.rest == "" || p.rest[0] == ')' {
		return l, fmt.Errorf(`%s%s lacks its value; an empty text is ""`, l.key, parts[2])
	}
	l.value = p.plainValue()
	return l, nil
}

// plainValue reads up to a space or a closing parenthesis, but takes brackets with all that is in them.
func (p *parser) plainValue() (value string) {
	depth := 0
	end := strings.IndexFunc(p.rest+" ", func(r rune) bool {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case depth > 0 && strings.ContainsRune(")]}", r):
			depth--
		default:
			return depth == 0 && (r == ')' || unicode.IsSpace(r))
		}
		return false
	})
	if end < 0 { // a bracket is never closed, so it is part of a name
		end = strings.IndexFunc(p.rest+" ", unicode.IsSpace)
	}
	value, p.rest = p.rest[:end], p.rest[end:]
	return value
}

func errNoTerm(bare string) error {
	if bare == "" || strings.EqualFold(bare, "or") {
		return errors.New("a term is missing beside - or or")
	}
	return fmt.Errorf(`%q is no term; write t:%[1]s, name:*%[1]s*, text:%[1]s, %[1]s=VALUE or show:%[1]s. `+
		`A value with spaces needs quotes, as in name:"Main Camera", and in a shell so does a query with < or >`, bare)
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace) }

func (p *parser) skip(prefix string) (found bool) {
	p.skipSpace()
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) keyword(name string) bool {
	p.skipSpace()
	end := strings.IndexFunc(p.rest+" ", func(r rune) bool { return r == '(' || unicode.IsSpace(r) })
	if !strings.EqualFold(p.rest[:end], name) {
		return false
	}
	p.rest = p.rest[end:]
	return true
}

// Join makes one query of a command's arguments. It puts back the quotes that a shell has taken from name:"Main Camera".
func Join(args []string) string {
	terms := slices.Clone(args)
	for i, arg := range args {
		term := strings.TrimLeft(arg, " -")
		sign := arg[:len(arg)-len(term)]
		parts := keyAndOperator().FindStringSubmatch(term)
		if _, err := parse(arg); err == nil || parts == nil || strings.EqualFold(parts[1], "t") {
			continue
		}
		if value := term[len(parts[0]):]; value != "" && !strings.ContainsAny(value, `:=<>"`) {
			terms[i] = sign + parts[0] + quote(value)
		}
	}
	return strings.Join(terms, " ")
}
