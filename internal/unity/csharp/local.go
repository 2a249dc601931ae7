package csharp

import "strings"

// keywordsBeforeValues are those after which a name is no new variable.
const keywordsBeforeValues = "return new else in is as out ref await throw do case goto not and or when where select orderby by on equals group " +
	"using namespace class struct enum interface record this params event delegate operator stackalloc"

// isDeclarator reports whether a type stands before the name, which it thereby declares.
func (c *Code) isDeclarator(i int) bool {
	before := i - 1
	switch opener, closes := c.partner[before]; {
	case c.text(before) == "?": // not the middle of a ? b : c
		return c.is(i+1, "= ; , ) { =>") && !c.is(before-1, "?") && !c.is(i+2, "=")
	case closes && c.text(before) == ">":
		return true
	case closes && c.text(before) == "]":
		return c.is(opener+1, "] ,")
	case closes && c.text(before) == ")": // a tuple, and no cast
		return c.is(opener-1, "public private protected internal static readonly override virtual") ||
			c.is(opener-1, "{ } ; ( ,") && c.endOfItem(opener+1) < before
	}
	return isName(c.text(before)) && !c.is(before, keywordsBeforeValues) && !isModifier(c.text(before))
}

// isLaterDeclarator is true of the b in "int a = 1, b;". It needs a statement, which is what ends in a semicolon.
func (c *Code) isLaterDeclarator(i int) bool {
	if c.text(i-1) != "," || !c.is(i+1, "= , ;") {
		return false
	}
	start := i
	for start-1 > c.parent[i] && (c.parent[start-1] != c.parent[i] || c.text(start-1) != ";") {
		start--
	}
	for at := start; at < i; at++ {
		if c.parent[at] == c.parent[i] && isName(c.text(at)) && c.is(at+1, "= ,") && c.isDeclarator(at) {
			return c.isStatement(i)
		}
	}
	return false
}

// isStatement reports whether a semicolon follows a token within its brackets.
func (c *Code) isStatement(i int) bool {
	end := c.endOfItem(i)
	for c.text(end) == "," {
		end = c.endOfItem(end + 1)
	}
	return c.text(end) == ";"
}

// declaresLocal reports whether the name is that of a new variable, parameter or local function.
func (c *Code) declaresLocal(i int) bool {
	open := c.parent[i]
	switch {
	case c.bodies[open] != "" && c.declaresMember(i), c.text(i-1) == ".":
		return false
	case c.isDeclarator(i), c.isLaterDeclarator(i):
		return true
	case c.text(i+1) == "=>": // a lambda's parameter, unless it ends the pattern of an arm
		return !c.isInArm(i) || c.text(i-1) == "=>"
	}
	isListed := c.text(open) == "(" && c.is(i-1, "( ,") && c.is(i+1, ", )")
	return isListed && (c.text(open-1) == "var" || c.text(c.closer(open)+1) == "=>")
}

// isInArm is true directly in the braces of a switch expression.
func (c *Code) isInArm(i int) bool {
	return c.text(c.parent[i]) == "{" && c.text(c.parent[i]-1) == "switch"
}

// declaresMember takes a token directly in a type's braces.
func (c *Code) declaresMember(i int) bool {
	if isListed := c.is(i-1, "{ , ]") && c.is(i+1, "= , } ;"); isListed { // in an enum, or after another field
		return true
	}
	for at := c.memberStart(i); at < i; at++ {
		if c.parent[at] == c.parent[i] && c.is(at, "= =>") {
			return false
		}
	}
	isOfInterface := c.text(i-1) == "." && c.is(i+1, "( { => <")
	return isOfInterface || c.isDeclarator(i) && c.is(i+1, "= ; , ( { => <")
}

// local finds the nearest declaration before a token of a variable that may be in scope there. It is -1 if there is none.
// It is not sure where the scope ends for one that is declared inside an expression, or before a statement with no braces.
func (c *Code) local(name string, i int) (declaration int, sure bool) {
	for at, start := i, c.memberStart(i); at >= start; at-- {
		if strings.TrimPrefix(c.text(at), "@") != name || !c.declaresLocal(at) {
			continue
		}
		if end, sure := c.scopeEnd(at); i <= end {
			return at, sure || at == i
		}
	}
	return -1, true
}

func (c *Code) scopeEnd(declaration int) (end int, sure bool) {
	open := c.parent[declaration]
	after := c.closer(open) + 1
	switch isInParentheses := c.text(open) == "("; {
	case c.text(declaration+1) == "=>" && !c.isDeclarator(declaration), c.isInArm(declaration):
		return c.endOfItem(declaration), true
	case c.text(open) == "{":
		return c.closer(open), true
	case isInParentheses && c.bodies[c.parent[open]] != "": // a member's parameter
		return len(c.tokens), true
	case isInParentheses && c.text(after) == "=>":
		return c.endOfItem(after), true
	case isInParentheses && c.text(after) == "{" && !c.is(open-1, "if switch"):
		return c.closer(after), true
	}
	for open >= 0 && c.text(open) != "{" {
		open = c.parent[open]
	}
	return c.closer(open), false
}

// HasLocal reports whether the member around a mention declares a variable of a name, which may hide a member of that name.
func (c *Code) HasLocal(m Mention, name string) bool {
	start := c.memberStart(m.index)
	body := c.parent[start]
	for at := start; at < len(c.tokens) && (at <= m.index || c.parent[at] != body || !c.is(at, "; }")); at++ {
		if c.text(at) == name && c.declaresLocal(at) {
			return true
		}
	}
	return false
}
