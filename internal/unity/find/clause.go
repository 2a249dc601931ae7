package find

import "slices"

// verdict is what a term says of a part. Only yes satisfies the term, and only no its negation.
type verdict uint8

// Of several verdicts on the items of a list or the parts of a subject, the greatest counts.
const (
	inapplicable verdict = iota // as a layer is to a material, or a mass to a Light
	no
	unknown // the value can't be worked out
	yes
)

func verdictOf(holds bool) verdict {
	if holds {
		return yes
	}
	return no
}

// condition is a term as one clause has it.
type condition struct {
	*term
	negated bool
}

func (c condition) isMet(v verdict) bool { return v == verdictOf(!c.negated) }

// clause is one of a query's alternatives, with its conditions sorted by what they are about.
type clause struct {
	ofSubject []condition
	types     []*term // each is that of some part; the parts of the first are what matches
	ofPart    []condition
	shown     []*term
}

func (c *clause) add(t *term, negated bool) {
	switch {
	case t.level == showOnly:
		c.shown = append(c.shown, t)
	case t.level == ofType && !negated:
		c.types = append(c.types, t)
	case t.level == ofProperty || t.level == ofContent:
		c.ofPart = append(c.ofPart, condition{t, negated})
	default:
		c.ofSubject = append(c.ofSubject, condition{t, negated})
	}
}

// required returns the terms that must hold.
func (c *clause) required() []*term {
	terms := slices.Clone(c.types)
	for _, cond := range slices.Concat(c.ofSubject, c.ofPart) {
		if !cond.negated {
			terms = append(terms, cond.term)
		}
	}
	return terms
}

// match calls found for each part of the subject that satisfies the clause, with the values that the clause names.
// It reports whether a part was left out only because a value is unknown.
func (c *clause) match(s *subject, found func(*part, Values)) (doubtful bool) {
	for _, cond := range c.ofSubject {
		if !cond.isMet(s.judge(cond.term)) {
			return false
		}
	}
	if len(c.types) > 1 && slices.ContainsFunc(c.types, func(t *term) bool { return s.judge(t) != yes }) {
		return false
	}
	// With no type, the first condition that a part can meet by itself picks the parts.
	anchor := slices.IndexFunc(c.ofPart, func(cond condition) bool { return len(c.types) == 0 && (cond.level == ofProperty || !cond.negated) })
	for i := range s.parts {
		p := &s.parts[i]
		if len(c.types) > 0 && !c.types[0].holds(p) || len(c.types) == 0 && anchor < 0 && i > 0 {
			continue
		}
		switch v, values := c.judgePart(p, anchor); v {
		case yes:
			found(p, values)
		case unknown:
			doubtful = true
		}
	}
	return doubtful
}

// judge applies a term that is about the subject, or about the type of any of its parts.
func (s *subject) judge(t *term) verdict {
	if t.level != ofType {
		v, _ := t.test(&s.parts[0])
		return v
	}
	for i := range s.parts {
		if t.holds(&s.parts[i]) {
			return yes
		}
	}
	return no
}

func (c *clause) judgePart(p *part, anchor int) (all verdict, values Values) {
	all = yes
	for i, cond := range c.ofPart {
		v, named := cond.test(p)
		if i != anchor && (v == inapplicable || v == no && cond.level == ofContent) {
			if beside, values := c.judgeBeside(p, cond.term); beside > v {
				v, named = beside, values
			}
		}
		if v == unknown {
			all = unknown
		} else if !cond.isMet(v) {
			return no, nil
		}
		values = values.with(named)
	}
	for _, t := range c.shown {
		v, named := t.test(p)
		if v == inapplicable {
			_, named = c.judgeBeside(p, t)
		}
		values = values.with(named)
	}
	return all, values
}

// judgeBeside applies a term to the subject's other parts. A clause with types keeps to those, and to the GameObject's own properties.
func (c *clause) judgeBeside(p *part, t *term) (best verdict, values Values) {
	for i := range p.subject.parts {
		other := &p.subject.parts[i]
		isInReach := len(c.types) == 0 ||
			!c.types[0].holds(other) && slices.ContainsFunc(c.types, func(t *term) bool { return t.holds(other) }) ||
			t.property != nil && (other.IsObject() || t.property.startsWithTypeOf(other))
		if other == p || !isInReach {
			continue
		}
		if v, named := t.test(other); v > best {
			best, values = v, named
			for j := range values {
				if !other.IsObject() {
					values[j].Property = other.Label() + "." + values[j].Property
				}
			}
		}
	}
	return best, values
}
