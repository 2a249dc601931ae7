package patch

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"cc4u/internal/unity/yaml"
)

// Splice is a change of a file's text that needs no draft, since it adds and removes no object.
type Splice struct {
	yaml.Span
	Text string
}

// Spliced applies splices in any order. One that is repeated counts once, and one inside a part that is removed not at all.
func Spliced(text string, splices []Splice) (string, error) {
	splices = slices.Compact(slices.SortedStableFunc(slices.Values(splices), func(a, b Splice) int { return cmp.Or(a.Start-b.Start, b.End-a.End) }))
	var out strings.Builder
	var last Splice
	for _, s := range splices {
		switch {
		case s.Start < last.End && s.End <= last.End && last.Text == "":
			continue
		case s.Start < last.End || s.End > len(text):
			return "", errors.New("internal error: two changes overlap")
		}
		out.WriteString(text[last.End:s.Start])
		out.WriteString(s.Text)
		last = s
	}
	return out.String() + text[last.End:], nil
}

// Respell gives a scalar another text. Where it can, it keeps the quotes and line breaks that Unity chose.
func Respell(n yaml.Node, text string) Splice {
	old, raw, spelt := n.Text(), n.Raw(), spell(text)
	same := 0 // bytes at the end
	for same < min(len(old), len(text)) && old[len(old)-1-same] == text[len(text)-1-same] {
		same++
	}
	head, quote := old[:len(old)-same], len(raw)-len(strings.TrimPrefix(raw, "'"))
	if spelt == text && !strings.HasPrefix(raw, `"`) && !strings.Contains(old+text, "'") && strings.HasPrefix(raw[quote:], head) && same > 0 {
		start := n.Span().Start + quote
		return Splice{yaml.Span{Start: start, End: start + len(head)}, text[:len(text)-same]}
	}
	if raw == "" {
		spelt = " " + spelt
		return Splice{yaml.Span{Start: n.KeySpan().End + len(":"), End: n.Span().End}, spelt}
	}
	return Splice{n.Span(), spelt}
}

// Rekey gives a node another key.
func Rekey(n yaml.Node, key string) Splice { return Splice{n.KeySpan(), spell(key)} }

// Drop removes an item of a list, or a field, together with its lines. Its parent must be no flow, and keep another child.
func Drop(parent, n yaml.Node) Splice {
	children := slices.Collect(parent.Children())
	if i := slices.Index(children, n); i > 0 {
		doc := n.Document()
		return Splice{Span: yaml.Span{Start: lineEnd(doc, children[i-1].Span().End), End: lineEnd(doc, n.Span().End)}}
	}
	return Splice{Span: yaml.Span{Start: n.EntrySpan().Start, End: children[1].EntrySpan().Start}}
}

// spell writes a short text on one line.
func spell(text string) string {
	w := &writer{style: style{newline: "\n", quotesIndexes: func() bool { return false }}, column: math.MinInt32}
	w.scalar(text, 0)
	return w.out.String()
}
