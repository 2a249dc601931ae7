package csharp

// ExprKind says what an Expr is.
type ExprKind uint8

// The kinds of expression.
const (
	Other   ExprKind = iota // a call, a lambda, or anything else that takes running
	Literal                 // Text, as written: a number, a string, a character, true, false, null or default
	Name                    // Type: a constant, or another member
	Unary                   // Text, Args[0]
	Binary                  // Args[0], Text, Args[1]
	Cast                    // (Type) Args[0]
	TypeOf                  // typeof(Type)
	New                     // new Type(Args) { Items }, with no Type where it is implied
	Array                   // new Type[Args] { Items }, new[] { Items }, or bare braces
	Assign                  // Text = Args[0], or the named argument Text: Args[0]
)

// Expr is an initialiser, an enum's value or an attribute's argument.
type Expr struct {
	Kind        ExprKind
	Text        string
	Type        TypeName
	Args, Items []*Expr
}

// precedence is 0 for what is no binary operator.
func precedence(operator string) int {
	switch operator {
	case "||":
		return 1
	case "&&":
		return 2
	case "|":
		return 3
	case "^":
		return 4
	case "&":
		return 5
	case "==", "!=":
		return 6
	case "<<", ">>":
		return 7
	case "+", "-":
		return 8
	case "*", "/", "%":
		return 9
	}
	return 0
}

// exprList reads all that is left, as arguments or the items of an initialiser.
func (c *cursor) exprList() (list []*Expr) {
	for c.peek() != "" {
		list = append(list, c.until(",").assignment())
		c.next()
	}
	return list
}

// assignment is wholeExpr where a name may stand before the value.
func (c *cursor) assignment() *Expr {
	sign, after := c.ahead(1).text, c.ahead(2).text
	if !isName(c.peek()) || sign != "=" && sign != ":" || after == sign {
		return c.wholeExpr()
	}
	target := c.name().Last()
	c.next()
	return &Expr{Kind: Assign, Text: target, Args: []*Expr{c.wholeExpr()}}
}

// wholeExpr reads all that is left as one expression.
func (c *cursor) wholeExpr() *Expr {
	if e := c.binary(1); c.peek() == "" {
		return e
	}
	return &Expr{}
}

func (c *cursor) binary(least int) *Expr {
	left := c.unary()
	if c.peek() == "!" && c.ahead(1).text != "=" { // null! is null
		c.next()
	}
	for range 10 * maxNesting { // each operator makes the tree one deeper
		operator := c.peek()
		if pair := operator + c.ahead(1).text; precedence(pair) > 0 {
			operator = pair
		}
		if precedence(operator) < least {
			break
		}
		c.pos += len(operator)
		left = &Expr{Kind: Binary, Text: operator, Args: []*Expr{left, c.binary(precedence(operator) + 1)}}
	}
	return left
}

func (c *cursor) unary() *Expr {
	c.depth++
	defer func() { c.depth-- }()
	switch text := c.peek(); {
	case text == "" || c.depth > maxNesting:
		return &Expr{}
	case text == "-" || text == "+" || text == "~" || text == "!":
		c.next()
		return &Expr{Kind: Unary, Text: text, Args: []*Expr{c.unary()}}
	case text == "(":
		return c.parenthesis()
	case text == "{":
		return &Expr{Kind: Array, Items: c.group("}").exprList()}
	case text == "new":
		return c.creation()
	case isName(text) && c.ahead(1).text == "(":
		return c.call()
	case isName(text) && text != "true" && text != "false" && text != "null" && text != "default":
		return &Expr{Kind: Name, Type: c.name()}
	}
	return &Expr{Kind: Literal, Text: c.next().text}
}

// parenthesis tells a cast by what follows it. Before a sign, only a keyword is taken for a type, as in C#.
func (c *cursor) parenthesis() *Expr {
	inner := c.group(")")
	typ, after := inner.typeName(), c.peek()
	isOperand := after != "" && precedence(after) == 0 && precedence(after+c.ahead(1).text) == 0
	if len(typ.Parts) > 0 && inner.peek() == "" && (isOperand || (after == "-" || after == "+") && isNumberKeyword(typ.Dotted())) {
		return &Expr{Kind: Cast, Type: typ, Args: []*Expr{c.unary()}}
	}
	inner.pos = 0
	return inner.wholeExpr()
}

func isNumberKeyword(text string) bool {
	switch text {
	case "sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong", "float", "double", "char":
		return true
	}
	return false
}

// call knows the operators that look like calls.
func (c *cursor) call() *Expr {
	switch name, inner := c.next().text, c.group(")"); name {
	case "typeof":
		return &Expr{Kind: TypeOf, Type: inner.typeName()}
	case "nameof":
		return &Expr{Kind: Literal, Text: `"` + inner.name().Last() + `"`}
	case "default":
		return &Expr{Kind: Literal, Text: name}
	case "checked", "unchecked":
		return inner.wholeExpr()
	}
	return &Expr{}
}

func (c *cursor) creation() *Expr {
	c.next()
	e := &Expr{Kind: New}
	if c.peek() != "(" {
		e.Type = c.typeName()
	}
	switch {
	case c.peek() == "[":
		e.Kind, e.Args = Array, c.group("]").exprList()
	case len(e.Type.Suffixes) > 0:
		e.Kind = Array
	case c.peek() == "(":
		e.Args = c.group(")").exprList()
	}
	if c.peek() == "{" {
		e.Items = c.group("}").exprList()
	}
	return e
}
