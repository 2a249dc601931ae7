package csharp

import (
	"slices"
	"strings"
)

// Truth is the value of a symbol or a condition. In this order "and" is min and "or" is max.
type Truth uint8

// The truth values.
const (
	False Truth = iota
	Maybe
	True
)

func (t Truth) not() Truth { return True - t }

// Symbols says whether a symbol is defined in the Editor, or else in a player.
// Code that the Editor certainly doesn't compile is left out of an outline; where that is uncertain, every branch is in.
type Symbols func(symbol string, inEditor bool) Truth

// outcome is a condition's value in the Editor and in a player.
type outcome struct{ editor, player Truth }

// branch is what the #if directives around some code come to.
type branch struct {
	doubts     uint8 // how many of them may be false
	editorOnly bool
}

// condition is an open #if.
type condition struct {
	outer     branch
	earlier   outcome // whether a branch above was taken
	start     int     // the first token of the current branch
	imbalance int     // how many braces an earlier branch left open; negative if it closed some
}

// directive passes a line that starts with #, and any code that it rules out.
func (l *lexer) directive() {
	for ruledOut := l.obey(); ruledOut && l.pos < len(l.src); ruledOut = l.obey() {
		l.skipBranch()
	}
}

// readDirective passes one line.
func (l *lexer) readDirective() (name, rest string) {
	l.skipRun("# \t")
	name = l.skipRun("abcdefghijklmnopqrstuvwxyz")
	start := l.pos
	l.skipLine()
	rest, _, _ = strings.Cut(l.src[start:l.pos], "//")
	return name, strings.TrimSpace(rest)
}

// skipBranch stops at the directive that ends the branch. What it passes need not be C#.
func (l *lexer) skipBranch() {
	for depth := 0; l.pos < len(l.src); l.skipLine() {
		if l.skipRun(" \t\r\n"); !strings.HasPrefix(l.src[l.pos:], "#") {
			continue
		}
		start := l.pos
		switch name, _ := l.readDirective(); {
		case name == "if":
			depth++
		case depth > 0 && name == "endif":
			depth--
		case depth == 0 && (name == "elif" || name == "else" || name == "endif"):
			l.pos = start
			return
		}
	}
}

func (l *lexer) obey() (ruledOut bool) {
	switch name, rest := l.readDirective(); {
	case l.symbols == nil:
	case name == "define":
		l.define(rest, True)
	case name == "undef":
		l.define(rest, False)
	case name == "if":
		l.conditions = append(l.conditions, condition{outer: l.branch, start: len(l.tokens)})
		return l.startBranch(rest)
	case len(l.conditions) == 0:
	case name == "elif":
		l.endBranch()
		return l.startBranch(rest)
	case name == "else":
		l.endBranch()
		return l.startBranch("true")
	case name == "endif":
		l.endBranch()
		l.conditions = l.conditions[:len(l.conditions)-1]
	}
	return false
}

func (l *lexer) define(symbol string, value Truth) {
	if l.branch.doubts > 0 {
		value = Maybe
	}
	if l.defined == nil {
		l.defined = map[string]Truth{}
	}
	l.defined[symbol] = value
}

func (l *lexer) startBranch(test string) (ruledOut bool) {
	c := &l.conditions[len(l.conditions)-1]
	expr := (&cursor{tokens: appendTokens(nil, test, nil)}).wholeExpr()
	holds := outcome{l.evaluate(expr, true), l.evaluate(expr, false)}
	taken := outcome{min(holds.editor, c.earlier.editor.not()), min(holds.player, c.earlier.player.not())}
	c.earlier = outcome{max(holds.editor, c.earlier.editor), max(holds.player, c.earlier.player)}
	l.branch.editorOnly = l.branch.editorOnly || taken.player == False
	if taken.editor == Maybe && l.branch.doubts < maxNesting {
		l.branch.doubts++
	}
	return taken.editor == False
}

func (l *lexer) evaluate(e *Expr, inEditor bool) Truth {
	operand := func(i int) Truth { return l.evaluate(e.Args[i], inEditor) }
	switch {
	case e.Kind == Literal && e.Text == "true":
		return True
	case e.Kind == Literal && e.Text == "false":
		return False
	case e.Kind == Name:
		if value, ok := l.defined[e.Type.Last()]; ok {
			return value
		}
		return l.symbols(e.Type.Last(), inEditor)
	case e.Kind == Unary && e.Text == "!":
		return operand(0).not()
	case e.Kind != Binary:
		return Maybe
	}
	a, b := operand(0), operand(1)
	differ := max(min(a, b.not()), min(a.not(), b))
	switch e.Text {
	case "&&":
		return min(a, b)
	case "||":
		return max(a, b)
	case "==":
		return differ.not()
	case "!=":
		return differ
	}
	return Maybe
}

// endBranch keeps braces paired although several branches are taken: where two
// each open a block, or each close one, only one of them may count.
func (l *lexer) endBranch() {
	c := &l.conditions[len(l.conditions)-1]
	imbalance := 0
	for _, t := range l.tokens[c.start:] {
		imbalance += braceStep(t.text)
	}
	switch {
	case imbalance > 0 && c.imbalance > 0:
		l.tokens = slices.Insert(l.tokens, c.start, slices.Repeat([]token{{text: "}"}}, c.imbalance)...)
	case imbalance < 0 && c.imbalance < 0:
		l.tokens = l.tokens[:c.start]
	}
	if imbalance != 0 {
		c.imbalance = imbalance
	}
	c.start, l.branch = len(l.tokens), c.outer
}

func braceStep(text string) int {
	switch text {
	case "{":
		return 1
	case "}":
		return -1
	}
	return 0
}
