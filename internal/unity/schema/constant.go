package schema

import (
	"slices"

	"cc4u/internal/unity/csharp"
)

// linkEnum works out the members' values. One without a value follows the member before it.
func (r *resolver) linkEnum(t *Type) {
	underlying := r.underlying(t)
	t.Kind, t.Bits, t.Signed, t.Flags = Enum, underlying.Bits, underlying.Signed, t.definition.has("Flags")
	for at, m := range t.members() {
		value := r.constant(at, m)
		if value.typ == nil || len(t.definition.parts) > 1 {
			t.Open = true
		} else {
			t.Members = append(t.Members, EnumMember{m.Name, value.whole})
		}
	}
}

func (r *resolver) underlying(enum *Type) *Type {
	main := enum.definition.main()
	if len(main.Bases) == 0 {
		return intType
	}
	if t := r.resolve(site{part: main, owner: enum, inHeading: true}, main.Bases[0]); t.Kind == Integer {
		return t
	}
	return intType
}

// evaluate works out a constant expression. Anything else is unknown.
func (r *resolver) evaluate(at site, e *csharp.Expr) constant {
	switch e.Kind {
	case csharp.Literal:
		return literal(e.Text)
	case csharp.Name:
		return r.constantNamed(at, e.Type)
	case csharp.Unary:
		return r.evaluate(at, e.Args[0]).unary(e.Text)
	case csharp.Binary:
		return r.evaluate(at, e.Args[0]).binary(e.Text, r.evaluate(at, e.Args[1]))
	case csharp.Cast:
		t := r.resolve(at, e.Type)
		if t.definition != nil && t.definition.main().Keyword == csharp.Enum {
			t = r.underlying(t)
		}
		return r.evaluate(at, e.Args[0]).as(t)
	default:
		return constant{}
	}
}

func (r *resolver) constantNamed(at site, name csharp.TypeName) constant {
	if len(name.Parts) > 1 {
		holder := csharp.TypeName{Parts: name.Parts[:len(name.Parts)-1], Global: name.Global}
		if known, ok := libraryConstant(holder.Last(), name.Last()); ok {
			return known
		}
		value, _ := r.constantIn(r.resolve(at, holder), name.Last())
		return value
	}
	for t := at.owner; t != nil; t = r.outerOf(t) {
		if value, found := r.constantIn(t, name.Last()); found {
			return value
		}
	}
	for scope := at.Scope; scope != nil; scope = scope.Parent {
		s := search{r, at.path, namedFiles}
		for _, u := range filter(s.usingsOf(scope), func(u csharp.Using) bool { return u.Static }) {
			if value, found := r.constantIn(s.target(scope, u.Target, nil), name.Last()); found {
				return value
			}
		}
	}
	return constant{}
}

// constantIn also reports whether the type has a member of that name, of any kind.
func (r *resolver) constantIn(t *Type, name string) (value constant, found bool) {
	for class := t; class != nil; class = r.link(class).Base {
		if class.definition == nil {
			if i := slices.IndexFunc(class.Members, func(m EnumMember) bool { return m.Name == name }); i >= 0 {
				return constant{typ: longType, whole: class.Members[i].Value}, true
			}
			continue
		}
		for at, m := range class.members() {
			switch {
			case m.Name == name && found: // in another branch of an #if
				return constant{}, true
			case m.Name == name:
				value, found = r.constant(at, m), true
			}
		}
		if found {
			break
		}
	}
	return value, found
}

// constant returns the value of an enum's member or of a const.
func (r *resolver) constant(at site, m *csharp.Member) constant {
	if value, ok := r.constants[m]; ok || r.depth > maxRecursion {
		return value
	}
	r.constants[m] = constant{} // one that depends on itself is unknown
	r.depth++
	defer func() { r.depth-- }()
	switch {
	case m.Kind == csharp.EnumMember && m.Value == nil:
		r.constants[m] = r.successor(at, m).as(r.underlying(at.owner))
	case m.Kind == csharp.EnumMember:
		r.constants[m] = r.evaluate(at, m.Value).as(r.underlying(at.owner))
	case m.Is("const") && m.Value != nil:
		r.constants[m] = r.evaluate(at, &csharp.Expr{Kind: csharp.Cast, Type: m.Type, Args: []*csharp.Expr{m.Value}})
	}
	return r.constants[m]
}

// successor counts on from the last member with a value. After one that an #if may leave out, the count is unknown.
func (r *resolver) successor(at site, m *csharp.Member) constant {
	var last *csharp.Member
	count, certain := int64(0), true
	for i := 0; &at.Members[i] != m; i++ {
		if at.Members[i].Value != nil {
			last, count, certain = &at.Members[i], 0, true
		}
		count, certain = count+1, certain && !at.Members[i].Conditional
	}
	switch offset := (constant{typ: longType, whole: count}); {
	case !certain:
		return constant{}
	case last == nil:
		return offset
	default:
		return r.constant(at, last).binary("+", offset)
	}
}
