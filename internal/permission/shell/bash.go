package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Bash returns the steps of a bash command line.
func Bash(command string, env Env) []Step {
	a := newAnalyzer(env)
	a.bash(command, dirs{env.Dir})
	return a.steps
}

// script walks the syntax tree of one piece of source; bash -c and eval each start another.
type script struct {
	*analyzer
	source string
}

func (a *analyzer) bash(source string, in dirs) dirs {
	// The parser takes a carriage return for a space, and bash does not.
	if strings.ContainsAny(source, "\r\x00") {
		a.opaque(source, "contains a carriage return or a NUL")
	}
	stmts, err := parse(source)
	if err != nil {
		a.opaque(source, "does not parse ("+err.Error()+")")
	}
	for _, stmt := range stmts {
		in = script{a, source}.stmt(stmt, in).always
	}
	return in
}

// parse also returns the statements before a syntax error, because bash runs them.
// It reads to the end: a here-document is filled in after its statement has been yielded.
func parse(source string) (stmts []*syntax.Stmt, err error) {
	for stmt, stmtErr := range syntax.NewParser().StmtsSeq(strings.NewReader(source)) {
		if err = cmp.Or(err, stmtErr); err == nil {
			stmts = append(stmts, stmt)
		}
	}
	return stmts, err
}

func (s script) text(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(s.source))
	return s.source[min(int(node.Pos().Offset()), end):end]
}

func (s script) stmt(stmt *syntax.Stmt, in dirs) outcome {
	for _, redirect := range stmt.Redirs {
		s.redirect(redirect, in)
	}
	switch out := s.command(stmt, in); {
	case stmt.Background:
		return stay(in)
	case stmt.Negated:
		return stay(out.always)
	default:
		return out
	}
}

func (s script) command(stmt *syntax.Stmt, in dirs) outcome {
	switch cmd := stmt.Cmd.(type) {
	case nil:
		return stay(in)
	case *syntax.CallExpr:
		return s.call(cmd, stmt.Redirs, in)
	case *syntax.BinaryCmd:
		return s.binary(cmd, in)
	case *syntax.Subshell:
		s.inside(cmd, in)
		return stay(in)
	case *syntax.ForClause, *syntax.WhileClause:
		out := s.inside(cmd, in)
		if !slices.Equal(out, in) {
			s.opaque(s.text(cmd), "changes the working directory in a loop")
		}
		return stay(out)
	case *syntax.FuncDecl:
		s.function(cmd)
	case *syntax.DeclClause:
		s.add(Step{Text: s.text(cmd), Spellings: []string{s.text(cmd)}})
	}
	return stay(s.inside(stmt.Cmd, in))
}

func (s script) binary(cmd *syntax.BinaryCmd, in dirs) outcome {
	left := s.stmt(cmd.X, in)
	switch cmd.Op {
	case syntax.AndStmt:
		right := s.stmt(cmd.Y, left.onSuccess)
		return outcome{right.onSuccess, left.always.or(right.always)}
	case syntax.OrStmt:
		right := s.stmt(cmd.Y, left.always)
		return outcome{left.onSuccess.or(right.onSuccess), left.always.or(right.always)}
	}
	s.connect(cmd, in)
	s.stmt(cmd.Y, in) // each side of a pipe has a shell of its own
	return stay(in)
}

// inside visits the statements and expansions anywhere within root.
func (s script) inside(root syntax.Node, in dirs) dirs {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			if s.descend(s.source) {
				defer s.ascend()
				in = s.stmt(node, in).always
			}
			return false
		case *syntax.WordIter:
			s.loopVariable(node, in)
		default:
			if why := hidesCommands(node); why != "" {
				s.opaque(s.text(node), why)
			}
		}
		return true
	})
	return in
}

func (s script) call(call *syntax.CallExpr, redirects []*syntax.Redirect, in dirs) outcome {
	s.inside(call, in)
	c := invocation{in: in, found: s.piped[call]}
	for _, assign := range call.Assigns {
		if len(call.Args) > 0 || !isScratchVariable(assign.Name.Value) {
			c.assignments = append(c.assignments, s.text(assign))
		}
	}
	for _, redirect := range redirects {
		if redirect.Hdoc != nil {
			c.stdin = s.word(redirect.Hdoc, in).text
		} else if redirect.Op == syntax.WordHdoc {
			c.stdin = s.word(redirect.Word, in).text
		}
	}
	c.words = s.words(call.Args, in)
	return s.run(c)
}

// isScratchVariable tells a script's own variables from those, like PATH, that steer programs.
func isScratchVariable(name string) bool {
	return name == strings.ToLower(name)
}

func (s script) loopVariable(loop *syntax.WordIter, in dirs) {
	step := Step{Kind: ReadOnly, Text: "for " + s.text(loop), Files: s.files(Reads, in, globs(s.words(loop.Items, in))...)}
	if !isScratchVariable(loop.Name.Value) {
		step.Kind = Effectful
	}
	s.add(step)
}

func (s script) function(decl *syntax.FuncDecl) {
	if decl.Name != nil {
		name, body := decl.Name.Value, strings.Join(strings.Fields(s.text(decl.Body)), "")
		if strings.Contains(body, "{"+name+"|"+name+"&") {
			s.add(Step{Kind: Refused, Text: s.text(decl), Why: "is a fork bomb"})
		}
	}
	s.opaque(s.text(decl), "defines a function, which can stand in for any command")
}

func (s script) redirect(r *syntax.Redirect, in dirs) {
	s.inside(r, in)
	if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc || r.Op == syntax.WordHdoc {
		return
	}
	access := Changes
	if r.Op == syntax.RdrIn {
		access = Reads
	}
	descriptor, err := strconv.Atoi(r.Word.Lit())
	duplicates := (r.Op == syntax.DplIn || r.Op == syntax.DplOut) && (err == nil || r.Word.Lit() == "-")
	// {name}> sets a variable, and "1<file >/dev/stdout" reopens the file for writing.
	if r.N != nil && (access == Reads || strings.HasPrefix(r.N.Value, "{")) || duplicates && err == nil && descriptor == 0 {
		s.opaque(s.text(r), "rearranges file descriptors")
	}
	if !duplicates {
		s.add(Step{Kind: Redirection, Text: s.text(r), Files: s.files(access, in, s.words([]*syntax.Word{r.Word}, in)...)})
	}
}
