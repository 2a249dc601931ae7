package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// withoutNul turns cmd's 2>nul into 2>/dev/null. Git Bash would make a file of that name, which Explorer and git can't remove.
// Text in quotes stays, as in cmd //c "dir 2>nul".
func withoutNul(script string) string {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return script // for the shell to report
	}
	var targets []*syntax.Word
	for node := range syntax.Preorder(file) {
		r, ok := node.(*syntax.Redirect)
		if ok && r.Op != syntax.Hdoc && r.Op != syntax.DashHdoc && r.Op != syntax.WordHdoc && isNul(script[r.Word.Pos().Offset():r.Word.End().Offset()]) {
			targets = append(targets, r.Word)
		}
	}
	// From the end, so that the other offsets stay true.
	slices.SortFunc(targets, func(a, b *syntax.Word) int { return int(b.Pos().Offset()) - int(a.Pos().Offset()) })
	for _, word := range targets {
		script = script[:word.Pos().Offset()] + "/dev/null" + script[word.End().Offset():]
	}
	return script
}

func isNul(word string) bool {
	return strings.EqualFold(strings.TrimSuffix(strings.Trim(word, `"'`), ":"), "nul")
}
