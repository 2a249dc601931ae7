package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// hidesCommands says why a node may run text as code, or returns "".
// Bash evaluates variables in arithmetic, so x='a[$(rm y)]' makes $((x)) run rm.
func hidesCommands(node syntax.Node) string {
	plain := true
	switch node := node.(type) {
	case *syntax.ArithmExp:
		plain = isConstant(node.X)
	case *syntax.ArithmCmd:
		plain = isConstant(node.X)
	case *syntax.Assign:
		plain = isConstant(node.Index)
	case *syntax.ArrayElem:
		plain = isConstant(node.Index)
	case *syntax.ParamExp:
		plain = isPlainParameter(node)
	case *syntax.UnaryTest:
		plain = node.Op != syntax.TsVarSet && node.Op != syntax.TsRefVar
	case *syntax.BinaryTest:
		switch node.Op {
		case syntax.TsEql, syntax.TsNeq, syntax.TsLeq, syntax.TsGeq, syntax.TsLss, syntax.TsGtr:
			plain = isConstant(node)
		}
	case *syntax.LetClause, *syntax.CStyleLoop:
		plain = false
	case *syntax.ExtGlob:
		return "uses an extended glob"
	case *syntax.CoprocClause:
		return "starts a coprocess"
	}
	if !plain {
		return "evaluates or sets a variable while expanding it"
	}
	return ""
}

func isPlainParameter(p *syntax.ParamExp) bool {
	if p.Exp != nil {
		switch p.Exp.Op {
		case syntax.OtherParamOps, syntax.AssignUnset, syntax.AssignUnsetOrNull:
			return false
		}
	}
	return !p.Excl && isConstant(p.Index) && (p.Slice == nil || isConstant(p.Slice.Offset) && isConstant(p.Slice.Length))
}

// isConstant reports whether arithmetic has only numbers in it, or is the index of a whole array.
func isConstant(expr syntax.Node) bool {
	if expr == nil {
		return true
	}
	constant := true
	syntax.Walk(expr, func(node syntax.Node) bool {
		w, isWord := node.(*syntax.Word)
		if isWord && (w.Lit() == "" || strings.Trim(w.Lit(), "0123456789@*") != "") {
			constant = false
		}
		return constant && !isWord
	})
	return constant
}
