package model

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"sync"
)

// CodeUse is a line of a script that may use a name.
type CodeUse struct {
	Literal      // has only its place and text if the string merely stands there
	Sure    bool // nothing else can be meant
}

// LabelInCode returns the lines that may name a tag, layer or sorting layer. The error is the context's.
func (s *Snapshot) LabelInCode(ctx context.Context, kind NameKind, name string) ([]CodeUse, error) {
	return s.NameInCode(ctx, name, func(l Literal) (means, sure bool) {
		return l.Kind == kind, s.NamesLabel(l)
	})
}

// NameInCode returns the literals with a text that judge accepts, and the other lines that have it in quotes and give it to
// no member of Unity's: a constant may be used in another script. They are sorted. The error is the context's.
func (s *Snapshot) NameInCode(ctx context.Context, text string, judge func(Literal) (means, sure bool)) (uses []CodeUse, err error) {
	var mu sync.Mutex
	quoted := []byte(`"` + text + `"`)
	err = s.EachScript(ctx, func(path string, data []byte) {
		if found := nameInScript(path, data, quoted, judge); len(found) > 0 {
			mu.Lock()
			defer mu.Unlock()
			uses = append(uses, found...)
		}
	})
	slices.SortStableFunc(uses, func(a, b CodeUse) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return uses, err
}

func nameInScript(path string, data, quoted []byte, judge func(Literal) (means, sure bool)) (uses []CodeUse) {
	text := string(quoted[1 : len(quoted)-1])
	isASCII := !bytes.ContainsFunc(quoted, func(r rune) bool { return r > '~' }) // else the script's encoding matters
	if isASCII && !bytes.Contains(data, quoted) {
		return nil
	}
	hasOther := map[int]bool{} // by line: a literal there means something else
	for _, l := range literalsIn(path, data) {
		if l.Text != text || l.Prefix {
			continue
		}
		means, sure := judge(l)
		if hasOther[l.Line] = hasOther[l.Line] || !means; means {
			uses = append(uses, CodeUse{l, sure})
		}
	}
	for i := range uses {
		uses[i].Sure = uses[i].Sure && !hasOther[uses[i].Line]
	}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if _, judged := hasOther[number]; !judged && bytes.Contains(line, quoted) && !bytes.HasPrefix(bytes.TrimSpace(line), []byte("//")) {
			use := CodeUse{}
			use.File, use.Line, use.Text = path, number, text
			uses = append(uses, use)
		}
	}
	return uses
}
